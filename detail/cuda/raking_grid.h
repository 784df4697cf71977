// A block's values in shared memory, in rows that the lanes of one warp can each walk along.
#pragma once

#include <ramjet/block/shape.h>

namespace ramjet::detail {

template <class T, class Block>
class raking_grid {
 public:
  static constexpr int row_items = Block::warps;

  // The place of a thread's value.
  RAMJET_DEVICE T& operator[](int thread) {
    const auto rank = static_cast<unsigned>(thread);
    return values_[static_cast<int>(rank + rank / row_items * (pitch - row_items))];
  }

  // The rest is for the first warp, given that the first `busy` threads have values.

  RAMJET_DEVICE T* row() { return &values_[Block::rank() * pitch]; }

  template <class Count>
  RAMJET_DEVICE static int row_length(Count busy) {
    return detail::valid_among<row_items>(Block::count(busy), Block::rank() * row_items);
  }

  template <class Count>
  RAMJET_DEVICE static auto busy_rows(Count busy) {
    return detail::groups_of<row_items>(Block::count(busy));
  }

 private:
  // Rows an odd number of words apart start in different banks.
  static constexpr int word_items = greater_of<int>(1, 4 / sizeof(T));
  static constexpr int pitch = (ceil_div(row_items, word_items) | 1) * word_items;

  uninitialized<T, warp_size * pitch> values_;
};

}  // namespace ramjet::detail
