// Comparing each item with the next one, straight from the loads.
#pragma once

#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::cuda {

// A block of `Threads` tests `count` items from `first`, each with the item after it, which must
// exist. It calls found(place, bits) where the test holds: bit k is for item place + k, and `place`
// is a multiple of a power of two that is more than any such k, and at most 16.
template <int Threads, int MostRounds = 16, class It, class Test, class Found>
RAMJET_DEVICE void compare_neighbours(const It& first, int count, Test test, Found found) {
  constexpr int items = chunk_items(leaves_of<It>.widest);
  constexpr int rounds = lesser(MostRounds, load_rounds(greater_of(items, 2) * fetched_bytes<It>));
  const int chunks = count / items;
  // Only one item of each chunk of the second range is used, so only that one is loaded.
  cuda::load_all_chunks<Threads, items, rounds>(
      ramjet::make_zip_iterator(first, first + 1), chunks, [&](int place, auto pair) {
        unsigned bits = 0;
        RAMJET_UNROLL
        for (int k = 0; k < items; ++k) {
          value_t<It> item = cstd::get<0>(pair(k));
          value_t<It> next = k + 1 < items ? cstd::get<0>(pair(k + 1)) : cstd::get<1>(pair(k));
          if (test(item, next)) bits |= 1U << k;
        }
        if (bits != 0) found(place, bits);
      });
  if (const int place = chunks * items + hw::thread_x(); items > 1 && place < count) {
    value_t<It> item = *(first + place);
    value_t<It> next = *(first + (place + 1));
    if (test(item, next)) found(place, 1U);
  }
}

// The same, for a caller that wants only f(item, next).
template <int Threads, int MostRounds = 16, class It, class F>
RAMJET_DEVICE void for_neighbours(const It& first, int count, F f) {
  cuda::compare_neighbours<Threads, MostRounds>(
      first, count,
      [&](auto& item, auto& next) {
        f(item, next);
        return false;
      },
      [](int /*place*/, unsigned /*bits*/) {});
}

}  // namespace ramjet::detail::cuda
