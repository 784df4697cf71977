// The two host back ends, and the sizes by which they cut up work.
#pragma once

#include <ramjet/detail/config.h>

#include <bit>

namespace ramjet::detail::host {

struct serial {};

// An engine with no parallel form for some iterators falls to its serial overload.
struct parallel : serial {
  int threads = 0;  // 0 leaves it to OpenMP
};

// Waking the team costs about as much as this many cheap items.
constexpr index_t least_task_items = 1 << 15;

// Cuts n items into at most `most` pieces, of at least `least`. A power of two.
RAMJET_HOST_DEVICE constexpr index_t piece_items(index_t n, index_t least, index_t most) {
  while (least * most < n) least *= 2;
  return least;
}

// It depends on n alone, so results do not depend on the number of threads.
constexpr index_t task_items(index_t n, index_t most_tasks = 1024) {
  return piece_items(n, least_task_items, most_tasks);
}

// What a single-pass engine reads and then writes, while it stays in a core's own cache.
template <class T>
constexpr index_t tile_items =
    greater_of<index_t>(1, (1 << 16) / std::bit_ceil(greater_of(sizeof(T), sizeof(int))));

// A segment much longer than a task is left for all the threads to share afterwards.
inline bool holds_up_team(index_t length, index_t piece) { return length > 8 * piece; }

}  // namespace ramjet::detail::host
