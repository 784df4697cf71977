// The engine for sorts, which are all stable. It takes n > 0 items from `source`, and leaves them
// in `range`.
#pragma once

#include <ramjet/detail/cuda/merge_sort.h>
#include <ramjet/detail/cuda/radix_sort.h>
#include <ramjet/detail/natural_order.h>

namespace ramjet::detail::cuda {
inline namespace RAMJET_ABI {

template <class Source, class Range, class Order>
void run_sort(gpu& call, Source source, Range range, index_t n, [[maybe_unused]] Order order) {
  constexpr bool is_in_place = std::same_as<Source, in_place>;
  const auto from = std::get<is_in_place ? 1 : 0>(std::tuple{source, range});
  if constexpr (radix_order<Order>) {
    cuda::run_radix_sort<Order>(call, from, range, n, is_in_place);
  } else {
    cuda::run_merge_sort(call, from, range, n, order);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
