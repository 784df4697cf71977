// Reading an item for a comparison: by reference if the iterator gives a real one, else by value.
#pragma once

#include <ramjet/detail/dispatch.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class It>
using item_t =
    std::conditional_t<std::is_lvalue_reference_v<reference_t<It>>, reference_t<It>, value_t<It>>;

RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE item_t<It> item_of(const It& it) {
  return *it;
}

RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE item_t<It> item_at(const It& first, index_t i) {
  return *detail::advanced(first, i);
}

// For the cuts in merge_cuts.h.
template <class It>
struct item_reader {
  It first;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE item_t<It> operator()(index_t i) const { return detail::item_at(first, i); }
};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
