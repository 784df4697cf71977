// The engine for sorts, which are all stable. It takes n > 1 items.
#pragma once

#include <ramjet/detail/cuda/merge_sort.h>
#include <ramjet/detail/cuda/radix_sort.h>
#include <ramjet/detail/natural_order.h>

namespace ramjet::detail::cuda {
inline namespace RAMJET_ABI {

template <class Range, class Order>
void run_sort(gpu& call, Range range, index_t n, [[maybe_unused]] Order order) {
  if constexpr (radix_order<Order>) {
    cuda::run_radix_sort<Range, Order>(call, range, n);
  } else {
    cuda::run_merge_sort(call, range, n, order);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
