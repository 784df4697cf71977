// The engine for sorts. It takes n > 0 items from `source`, and leaves them in `range`.
#pragma once

#include <ramjet/detail/host/merge_sort.h>
#include <ramjet/detail/host/radix_sort.h>
#include <ramjet/detail/host/spare.h>
#include <ramjet/detail/natural_order.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// These need no heap, of which a kernel has little.
constexpr index_t most_sorted_in_place = 64;

// The radix sort counts keys before it moves them, so a key must read back as it was written.
template <class Reference>
inline constexpr bool stores_exactly = std::is_lvalue_reference_v<Reference>;
template <class... References>
// NOLINTNEXTLINE(misc-redundant-expression): two members may have one type
inline constexpr bool stores_exactly<zip_reference<References...>> =
    (stores_exactly<References> && ...);

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class Source, class Range, class Order>
RAMJET_HOST_DEVICE void run_sort(Call& call, [[maybe_unused]] Source source, Range range, index_t n,
                                 Order order) {
  const parallel backend = host::threads_of(call);
  if constexpr (!std::same_as<Source, in_place>) host::copy_keyed(backend, source, n, range);
  if (n <= most_sorted_in_place) return host::insertion_sort(range, n, order);
  const spare<Call, typename Range::key_iterator> keys(call, range.keys, n);
  const spare<Call, typename Range::value_iterator> values(call, range.values, n);
  const auto other = detail::make_keyed(keys.begin(), values.begin());
  // The radix sort's tables would not fit a kernel's stack.
  if constexpr (radix_order<Order> && stores_exactly<decltype(*range.keys)> && on_cpu) {
    host::radix_sort<Order>(backend, range, n, other);
  } else {
    host::merge_sort(backend, range, n, other, order);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
