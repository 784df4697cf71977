// Tile sizes, from item sizes. They fix the order of operations, so they are the same on every
// architecture, but for the radix sort's, which fix nothing. The figures are for Hopper.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail::cuda {

struct tile_budget {
  int most_threads = 512;
  int lane_bytes = 128;  // of loads in flight: enough to cover the latency of memory
  int row_tile_bytes = 16 << 10;
  int run_thread_bytes = 288;  // of shared memory, for each thread that looks for runs
  int scan_thread_bytes = 176;
  int segment_thread_bytes = 240;
  int select_thread_bytes = 192;
  int select_threads = 192;
  int select_kept_bytes = 32;  // that a lane holds in registers while it works on another tile
  int tile_offset_bytes = 6 << 10;
  int most_spans = 1 << 13;  // of a segmented reduction
  int radix_tiles = 96;      // over which a small sort is spread
  int radix_launch_tiles = 1 << 15;
  int merge_thread_bytes = 76;
  int sort_thread_bytes = 124;
  int set_thread_bytes = 108;
  int window_bytes = 8 << 10;  // of the items that a tile of needles searches
  int least_windowed_needles = 1 << 21;
  int exact_blocks = 4096;
  int exact_registers = 80;
  // How far ahead a scan or a merge asks for its input. Others ask for less.
  int prefetch_bytes = 6 << 20;
};

// Tests define this as an initialiser, to reach the top of the carry with small inputs.
#if !defined(RAMJET_TILE_BUDGET)
#define RAMJET_TILE_BUDGET \
  {                        \
  }
#endif
constexpr tile_budget budget RAMJET_TILE_BUDGET;

// A kernel has 48 KiB of shared memory without asking for more.
constexpr int shared_limit = 48 << 10;
// It can have this much on every GPU if it asks.
constexpr int shared_most = 64 << 10;

RAMJET_HOST_DEVICE constexpr int floor_power_of_two(int x) {
  int power = 1;
  while (power <= x / 2) power *= 2;
  return power;
}

// Items in a chunk: what fits in one 16-byte load. An iterator with no array beneath it is read an
// item at a time, which coalesces whatever it reads in turn.
RAMJET_HOST_DEVICE constexpr int chunk_items(int widest_leaf_bytes) {
  return widest_leaf_bytes == 0 ? 1 : floor_power_of_two(16 / widest_leaf_bytes);
}

RAMJET_HOST_DEVICE constexpr int load_rounds(int chunk_bytes) {
  return lesser(16, floor_power_of_two(budget.lane_bytes / chunk_bytes));
}

// The blocks that should fit on a multiprocessor: as many as its shared memory holds, while each
// thread still gets its registers. A wide accumulator needs more than were asked for.
constexpr int resident_blocks(int threads, int shared_bytes, int accumulator_bytes,
                              int registers = 64) {
  const int needed = accumulator_bytes <= 16 ? registers : accumulator_bytes <= 64 ? 128 : 255;
  return clamp((228 << 10) / (shared_bytes + 1024), 1, lesser(16, (64 << 10) / needed / threads));
}

// For a kernel that works from registers.
struct warp_tiling {
  int threads;
  int items;   // in a chunk
  int rounds;  // chunks for each lane

  [[nodiscard]] constexpr int warp_items() const { return 32 * items * rounds; }
  [[nodiscard]] constexpr int tile_items() const { return threads * items * rounds; }
};

// Stores do best from many short-lived threads, with about 16 bytes each.
constexpr warp_tiling copy_tiling(int items, int item_bytes) {
  return {lesser(256, budget.most_threads), items,
          lesser(4, floor_power_of_two(16 / (items * item_bytes)))};
}

// An ordered reduction passes each chunk's total through shared memory, which must hold them all.
constexpr warp_tiling reduce_tiling(int items, int item_bytes, int accumulator_bytes,
                                    bool ordered) {
  const int threads = clamp(floor_power_of_two(4096 / accumulator_bytes),
                            lesser(128, budget.most_threads), budget.most_threads);
  const int rounds = load_rounds(items * item_bytes);
  const int room =
      accumulator_bytes > 64 ? 1 : floor_power_of_two((32 << 10) / threads / accumulator_bytes);
  return {threads, items, ordered ? lesser(rounds, room) : rounds};
}

// A lane keeps all its terms in registers.
constexpr warp_tiling exact_tiling(int items, int item_bytes, int term_bytes) {
  return {lesser(256, budget.most_threads), items,
          load_rounds(items * greater_of(item_bytes, term_bytes))};
}

struct row_tiling {
  int threads;
  int tile_items;
};

constexpr row_tiling rows_tiling(int item_bytes) {
  return {lesser(128, budget.most_threads), greater_of(1, budget.row_tile_bytes / item_bytes)};
}

struct run_tiling {
  int threads;
  int thread_items;
  int kept_runs;  // that a thread holds in registers while its block works on another tile
  int registers;
};

constexpr run_tiling runs_tiling(int key_bytes, int accumulator_bytes, bool stages_keys) {
  // A thread's items are an odd number of its shared-memory reads, so neighbouring threads start in
  // different banks with no padding. There are at most 32: one for each bit of a mask.
  const int item_bytes = accumulator_bytes + (stages_keys ? key_bytes : 0) + 2;
  const int most = clamp(budget.run_thread_bytes / item_bytes, 1, 32);
  const int read = lesser(floor_power_of_two(most), lesser(4, chunk_items(accumulator_bytes)));
  const int items = ((most / read - 1) | 1) * read;

  // Stored keys leave the job bound by memory, with registers to spare for a whole tile's runs.
  // Computed keys leave it bound by instructions: it needs more threads, and fewer look-backs.
  const bool light = accumulator_bytes <= 4 && items * item_bytes <= 168;
  const int threads = lesser(accumulator_bytes > 128 ? 32 : light ? 256 : 128, budget.most_threads);
  const int kept_bytes = light ? 112 : 240;
  return {threads, items, clamp(kept_bytes / (key_bytes + accumulator_bytes), 1, items),
          light ? 64 : 102};
}

// For a kernel in which each thread takes neighbouring items from shared memory.
struct thread_tiling {
  int threads;
  int items;  // in a chunk
  int thread_items;

  [[nodiscard]] constexpr int tile_items() const { return threads * thread_items; }

  // A small input is done sooner with fewer items a thread, in one tile or else in a few dozen.
  [[nodiscard]] constexpr int thread_items_for(index_t n) const {
    const index_t tiles = n <= tile_items() ? 1 : 64;
    const index_t chunks = ceil_div(n, tiles * threads * items);
    return static_cast<int>(lesser<index_t>((chunks | 1) * items, thread_items));
  }
};

// An odd number of chunks each puts neighbouring threads in different banks with no padding. A tile
// has about the bytes of `usual_threads`, however many it takes. Where a thread's heads are the
// bits of one 64-bit word, it has under 64 items.
constexpr thread_tiling staged_tiling(int item_bytes, int accumulator_bytes, int usual_threads,
                                      int thread_bytes, bool heads_in_word) {
  const int items = chunk_items(item_bytes);
  const int most = clamp(thread_bytes / item_bytes, items, heads_in_word ? 63 : 255);
  const int thread_items = ((most / items - 1) | 1) * items;
  const int threads =
      floor_power_of_two((usual_threads + 4) * thread_bytes / (thread_items * item_bytes));
  const int most_threads = lesser(accumulator_bytes <= 16 ? 256 : 128, budget.most_threads);
  return {clamp(threads, 32, most_threads), items, thread_items};
}

// Large tiles make few waits for the carry.
constexpr thread_tiling scan_tiling(int item_bytes, int accumulator_bytes, bool segmented) {
  return staged_tiling(item_bytes, accumulator_bytes, 256, budget.scan_thread_bytes, segmented);
}

// A tile takes several barriers, which many small blocks hide best.
constexpr thread_tiling segments_tiling(int item_bytes, int accumulator_bytes) {
  return staged_tiling(item_bytes, accumulator_bytes, 128, budget.segment_thread_bytes,
                       item_bytes == accumulator_bytes);
}

constexpr warp_tiling leaders_tiling(int items, int item_bytes, int leader_bytes) {
  return {lesser(leader_bytes <= 256 ? 256 : 64, budget.most_threads), items,
          load_rounds(items * item_bytes)};
}

// A lane takes several steps of `rounds` chunks, and has at most 16 items in each.
struct select_tiling {
  warp_tiling step;
  int steps;

  [[nodiscard]] constexpr int tile_items() const { return step.tile_items() * steps; }
};

constexpr select_tiling selection_tiling(int items, int fetched_bytes, int item_bytes) {
  const int rounds =
      lesser(lesser(4, 16 / items), load_rounds(2 * items * greater_of(fetched_bytes, item_bytes)));
  const int step_bytes = items * rounds * item_bytes;
  // A stencil needs more loads in flight for each item that is kept.
  const int thread_bytes = budget.select_thread_bytes * (fetched_bytes > item_bytes ? 2 : 3) / 3;
  const int steps = clamp(thread_bytes / step_bytes, 1, 6);
  const int warps = budget.select_threads * budget.select_thread_bytes / (steps * step_bytes) / 32;
  return {{clamp(32 * warps, 32, lesser(256, budget.most_threads)), items, rounds}, steps};
}

inline namespace RAMJET_ABI {

// Whether every GPU of this build lets a block have 99 KiB, as all do from sm_80 on.
#if defined(__CUDA_ARCH_LIST__)
constexpr bool has_wide_blocks = [](int lowest, auto...) {
  return lowest >= 800;
}(__CUDA_ARCH_LIST__);
#else
constexpr bool has_wide_blocks = true;
#endif

}  // namespace RAMJET_ABI

// A larger tile writes longer runs of each digit, and there are fewer to look back at. A thread has
// an odd number of items, so that sorted keys scatter to different banks.
constexpr thread_tiling radix_tiling(int key_bytes, int value_bytes, bool wide) {
  const int widest = greater_of(4, greater_of(key_bytes, value_bytes));
  const int most = 156 / widest;
  // A thread with values also keeps their places.
  const int items = value_bytes == 0 ? most : lesser(most, widest == 4 ? 31 : 124 / widest + 2);
  return {wide ? 512 : 256, 1, (items - 1) | 1};
}

// A thread merges an odd number of items, for the same reason, and has a bit of a word for each.
constexpr thread_tiling merge_tiling(int item_bytes, int usual_threads, int thread_bytes) {
  const int items = (clamp(thread_bytes / item_bytes, 1, 31) - 1) | 1;
  const int threads = floor_power_of_two((40 << 10) / (items * item_bytes));
  return {clamp(threads, 32, lesser(usual_threads, budget.most_threads)), 1, items};
}

constexpr int merging_blocks(int threads, int shared_bytes, int thread_items, int item_bytes) {
  return resident_blocks(threads, shared_bytes, item_bytes,
                         (thread_items + 2) * ceil_div(item_bytes, 4) + 20);
}

struct group_tiling {
  int threads;
  int capacity;  // of different keys
  int rounds;
};

// Each warp has a total for each key, and they all fit in 32 KiB.
constexpr group_tiling groups_tiling(int key_bytes, int accumulator_bytes) {
  const int capacity = lesser(1024, floor_power_of_two((16 << 10) / accumulator_bytes));
  const int warps = floor_power_of_two((32 << 10) / capacity / accumulator_bytes);
  return {lesser(32 * lesser(warps, 8), budget.most_threads), capacity,
          lesser(8, load_rounds(key_bytes + accumulator_bytes))};
}

// A thread keeps a total for each column of its chunk, and passes them on through shared memory.
constexpr warp_tiling columns_tiling(int items, int item_bytes, int accumulator_bytes) {
  const int threads = floor_power_of_two((32 << 10) / (items * accumulator_bytes));
  return {clamp(threads, 32, lesser(256, budget.most_threads)), items,
          accumulator_bytes > 64 ? 1 : load_rounds(items * item_bytes)};
}

}  // namespace ramjet::detail::cuda
