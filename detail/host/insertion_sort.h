// A stable sort of a few items, in place.
#pragma once

#include <ramjet/detail/host/keyed.h>

#include <cuda/std/utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Moves the item at `from` back to `to`, and those between up by one.
RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE void move_back(const It& first, index_t from, index_t to) {
  value_t<It> item = cstd::move(*(first + from));
  for (; from > to; --from) *(first + from) = cstd::move(*(first + (from - 1)));
  *(first + to) = cstd::move(item);
}

RAMJET_EITHER_SIDE
template <class Range, class Order>
RAMJET_HOST_DEVICE void insertion_sort(const Range& range, index_t n, Order order) {
  for (index_t i = 1; i < n; ++i) {
    auto&& key = detail::item_at(range.keys, i);
    index_t place = i;
    while (place > 0 && order(key, detail::item_at(range.keys, place - 1))) --place;
    if (place == i) continue;
    host::move_back(range.keys, i, place);
    if constexpr (Range::has_values) host::move_back(range.values, i, place);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
