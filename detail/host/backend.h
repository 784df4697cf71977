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

// A power of two that depends on n alone, so results do not depend on the number of threads.
inline index_t task_items(index_t n) {
  const auto even_share = std::bit_ceil(static_cast<std::uint64_t>(n / 1024));
  return greater_of(least_task_items, static_cast<index_t>(even_share));
}

// What a single-pass engine reads and then writes, while it stays in a core's own cache.
template <class T>
constexpr index_t tile_items =
    greater_of<index_t>(64, (1 << 16) / std::bit_ceil(greater_of(sizeof(T), sizeof(int))));

// A segment much longer than a task is left for all the threads to share afterwards.
inline bool holds_up_team(index_t length, index_t piece) { return length > 8 * piece; }

}  // namespace ramjet::detail::host
