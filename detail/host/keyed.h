// Walking a range of keys, and its values if it has any.
#pragma once

#include <ramjet/detail/item_at.h>
#include <ramjet/detail/keyed.h>

namespace ramjet::detail::host {

template <class Range>
concept indexed_keyed = indexed_iterator<typename Range::key_iterator> &&
                        (!Range::has_values || indexed_iterator<typename Range::value_iterator>);

template <class Range>
using key_reader = item_reader<typename Range::key_iterator>;

RAMJET_EITHER_SIDE
template <class Range>
RAMJET_HOST_DEVICE void skip_item(Range& range) {
  ++range.keys;
  if constexpr (Range::has_values) ++range.values;
}

// Copies one item, and moves both ranges along.
RAMJET_EITHER_SIDE
template <class From, class To>
RAMJET_HOST_DEVICE void pass_item(From& from, To& to) {
  *to.keys = detail::item_of(from.keys);
  if constexpr (From::has_values && To::has_values) *to.values = detail::item_of(from.values);
  host::skip_item(from);
  host::skip_item(to);
}

RAMJET_EITHER_SIDE
template <class From, class To>
RAMJET_HOST_DEVICE void pass_items(From& from, index_t n, To& to) {
  for (; n > 0; --n) host::pass_item(from, to);
}

}  // namespace ramjet::detail::host
