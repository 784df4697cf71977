// The arrays that the contenders share. They come from malloc, as a std::vector's items do, and
// the threads that will use them touch them first.
#pragma once

#include <vector>

#include "../items.h"

namespace bench {

// Random whole numbers from -3 to 3, or 0 to 6 if unsigned. Their sums are exact in any order, even
// as floats, so results can be compared bit for bit. Each `seed` gives other numbers.
template <class T>
const T* addends(index n, int seed = 0);

// Random floats in [0, 1), or integers that use all their bits. Each `copy` has the same numbers.
template <class T>
const T* uniform(index n, int copy = 0);

// Random numbers in [0, limit).
const int* below(index n, index limit);

// Ascending keys, in runs of `mean` on average.
const int* runs(index n, index mean);

// Ascending keys, of which one in 50 is the same as the one before.
const int* nearly_distinct(index n);

// Ascending numbers, one from each `gap`. Those of two seeds have one in `gap` in common.
const int* ascending(index n, int seed, index gap = 4);

// The offsets of segments of 1 to `longest` items.
const std::vector<int>& offsets_up_to(index n, index longest);

// Room for n items of up to eight bytes. Each `slot` is another array.
void* room_for(index n, int slot);

template <class T>
T* room(index n, int slot = 0) {
  static_assert(sizeof(T) <= 8);
  return static_cast<T*>(room_for(n, slot));
}

}  // namespace bench
