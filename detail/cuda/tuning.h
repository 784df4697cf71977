// Tile sizes, from item sizes. They fix the order of operations, so they are the same on every
// architecture, and so are the results. The figures were measured on Hopper.
#pragma once

#include <ramjet/detail/config.h>

#ifndef RJ_ROW_THREADS
#define RJ_ROW_THREADS 128
#endif
#ifndef RJ_ROW_BYTES
#define RJ_ROW_BYTES 16384
#endif
#ifndef RJ_KEY_THREADS
#define RJ_KEY_THREADS 128
#endif
#ifndef RJ_KEY_BYTES
#define RJ_KEY_BYTES 288
#endif
#ifndef RJ_KEPT
#define RJ_KEPT 112
#endif
#ifndef RJ_COPY_DIV
#define RJ_COPY_DIV 2
#endif
#ifndef RJ_COPY_THREADS
#define RJ_COPY_THREADS 256
#endif
#ifndef RJ_RES
#define RJ_RES 1024
#endif

namespace ramjet::detail::cuda {

// A kernel has 48 KiB of shared memory without asking for more.
constexpr int shared_limit = 48 << 10;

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

// Loads that a lane keeps in flight: 32 registers' worth covers the latency of memory.
RAMJET_HOST_DEVICE constexpr int load_rounds(int chunk_bytes) {
  return lesser(16, floor_power_of_two(128 / chunk_bytes));
}

struct warp_tiling {
  int threads;
  int items;   // in a chunk
  int rounds;  // chunks for each lane

  [[nodiscard]] constexpr int warp_items() const { return 32 * items * rounds; }
  [[nodiscard]] constexpr int tile_items() const { return threads * items * rounds; }
};

// Stores do best from many short-lived threads: about 16 bytes each.
constexpr warp_tiling copy_tiling(int items, int item_bytes) {
  return {256, items, lesser(4, floor_power_of_two(16 / (items * item_bytes)))};
}

// An ordered reduction passes each chunk's total through shared memory, which must hold them all.
constexpr warp_tiling reduce_tiling(int items, int item_bytes, int accumulator_bytes, bool ordered) {
  const int threads = accumulator_bytes <= 8 ? 512 : accumulator_bytes <= 16 ? 256 : 128;
  const int rounds = load_rounds(items * item_bytes);
  const int room = floor_power_of_two((32 << 10) / threads / accumulator_bytes);
  return {threads, items, ordered ? lesser(rounds, room) : rounds};
}

struct shared_tiling {
  int threads;
  int thread_items;
  int tile_items;
};

constexpr shared_tiling rows_tiling(int item_bytes) {
  const int tile_items = greater_of(1, RJ_ROW_BYTES / item_bytes);
  return {RJ_ROW_THREADS, ceil_div(tile_items, RJ_ROW_THREADS), tile_items};
}

// A thread's items are an odd number of its shared-memory accesses. Neighbouring threads then start
// in different banks, with no padding. There are at most 32, one for each bit of a mask.
constexpr shared_tiling runs_tiling(int accumulator_bytes, int staged_key_bytes) {
  const int item_bytes = accumulator_bytes + staged_key_bytes + 2;
  const int most = clamp(RJ_KEY_BYTES / item_bytes, 1, 32);
  const int access = lesser(floor_power_of_two(most), lesser(4, chunk_items(accumulator_bytes)));
  const int thread_items = ((most / access - 1) | 1) * access;
  // Larger blocks look back less often, but fewer of them fit to cover each other's waits.
  const int threads = accumulator_bytes > 128 ? 32 : thread_items * item_bytes <= 176 ? 256 : 128;
  return {threads, thread_items, threads * thread_items};
}

// The finished runs that a thread can keep in registers while its block works on another tile.
constexpr int kept_runs(int run_bytes) { return greater_of(1, RJ_KEPT / run_bytes); }

// The blocks that should fit on a multiprocessor: as many as its shared memory holds, while each
// thread still gets 64 registers, or 128 and more for a wide accumulator.
constexpr int resident_blocks(int threads, int shared_bytes, int accumulator_bytes) {
  const int for_registers = (accumulator_bytes <= 16 ? RJ_RES : accumulator_bytes <= 64 ? 512 : 256) / threads;
  return clamp((228 << 10) / (shared_bytes + 1024), 1, for_registers);
}

}  // namespace ramjet::detail::cuda
