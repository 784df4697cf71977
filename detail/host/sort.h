// The engine for sorts. It takes n > 0 items from `source`, and leaves them in `range`.
#pragma once

#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/merge_sort.h>
#include <ramjet/detail/host/radix_sort.h>
#include <ramjet/detail/natural_order.h>
#include <ramjet/detail/temporary.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// These need no heap, of which a kernel has little.
constexpr index_t most_sorted_in_place = 64;

RAMJET_EITHER_SIDE
template <class Backend, class From, class To>
RAMJET_HOST_DEVICE void copy_keyed(Backend backend, const From& from, index_t n, const To& to) {
  host::run_copy(backend, from.keys, n, to.keys);
  if constexpr (To::has_values) host::run_copy(backend, from.values, n, to.values);
}

RAMJET_EITHER_SIDE
template <class Backend, class Range, class Spare, class Order>
RAMJET_HOST_DEVICE void sort_with(Backend backend, const Range& range, index_t n,
                                  const Spare& spare, [[maybe_unused]] const Order& order) {
  bool in_spare = false;
  if constexpr (radix_order<Order>) {
    in_spare = host::radix_sort<Order>(backend, range, n, spare);
  } else {
#if defined(__CUDA_ARCH__)
    host::merge_sort(backend, range, n, spare, order, in_spare);
#else
    try {
      host::merge_sort(backend, range, n, spare, order, in_spare);
    } catch (...) {
      if (in_spare) host::copy_keyed(backend, spare, n, range);
      throw;
    }
#endif
  }
  if (in_spare) host::copy_keyed(backend, spare, n, range);
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class Source, class Range, class Order>
RAMJET_HOST_DEVICE void run_sort(Call& call, [[maybe_unused]] Source source, Range range, index_t n,
                                 Order order) {
  const auto backend = host::backend_of(call);
  if constexpr (!std::same_as<Source, in_place>) host::copy_keyed(backend, source, n, range);
  if (n <= most_sorted_in_place) return host::insertion_sort(range, n, order);
  const auto keys = detail::room_for(call, range.keys, n);
  if constexpr (Range::has_values) {
    const auto values = detail::room_for(call, range.values, n);
    host::sort_with(backend, range, n, detail::make_keyed(keys.data(), values.data()), order);
  } else {
    host::sort_with(backend, range, n, detail::make_keyed(keys.data()), order);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
