// Walking a range of keys, and its values if it has any.
#pragma once

#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/pieces.h>
#include <ramjet/detail/item_at.h>
#include <ramjet/detail/keyed.h>

RAMJET_BEGIN_EITHER_SIDE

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

// to[k] = from[i]
RAMJET_EITHER_SIDE
template <class From, class To>
RAMJET_HOST_DEVICE void copy_item(const From& from, index_t i, const To& to, index_t k) {
  *(to.keys + k) = detail::item_of(from.keys + i);
  if constexpr (From::has_values && To::has_values)
    *(to.values + k) = detail::item_of(from.values + i);
}

RAMJET_EITHER_SIDE
template <class From, class To>
RAMJET_HOST_DEVICE void copy_keyed(const From& from, index_t n, const To& to) {
  host::run_copy(serial{}, from.keys, n, to.keys);
  if constexpr (To::has_values) host::run_copy(serial{}, from.values, n, to.values);
}

RAMJET_EITHER_SIDE
template <class From, class To>
RAMJET_HOST_DEVICE void copy_keyed([[maybe_unused]] parallel backend, const From& from, index_t n,
                                   const To& to) {
  if constexpr (indexed_keyed<From>) {
    host::for_each_piece(backend, n, piece_items(n, least_task_items, 256),
                         [&](index_t /*piece*/, index_t begin, index_t end) {
                           host::copy_keyed(from + begin, end - begin, to + begin);
                         });
  } else {
    host::copy_keyed(from, n, to);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
