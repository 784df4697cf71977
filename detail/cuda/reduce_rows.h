// The engine for rows of equal length. No row is empty.
#pragma once

#include <ramjet/detail/cuda/reduce.h>
#include <ramjet/detail/cuda/stage.h>

#include <numeric>

namespace ramjet::detail::cuda {

// How the lanes of a warp share out short rows. It depends on the width and the type alone, so a
// row's result does not depend on where the row stands.
struct row_plan {
  int cols;
  int rows_per_tile;
  bool in_chunks;  // the unit of reading is a chunk, rather than an item
  int units;       // in a row
  int lane_bits;   // 2^lane_bits lanes have a row between them
  int lane_units;  // each takes this many neighbouring units
  int busy_lanes;  // and these have any

  row_plan(int width, int item_bytes, int tile_items) : cols(width) {
    // Tiles that all start as aligned as the first one can be copied 16 bytes at a time.
    const int row_bytes = cols * item_bytes;
    const int aligned_rows = 16 / word_bytes(static_cast<std::size_t>(row_bytes));
    rows_per_tile = tile_items / cols;
    if (rows_per_tile >= aligned_rows) rows_per_tile -= rows_per_tile % aligned_rows;
    // Where there are many results, no two blocks should write to the same sector.
    if (rows_per_tile >= 256) rows_per_tile -= rows_per_tile % 32;

    const int items = chunk_items(item_bytes);
    in_chunks = cols % items == 0;
    units = in_chunks ? cols / items : cols;
    // About 128 bytes a lane keeps a block busy. Rows whose length is a multiple of 64 bytes start
    // in the same few banks and need more lanes, set an odd number of units apart.
    const int for_banks = in_chunks ? std::gcd(units, 8) / 2 : 1;
    const int lanes = clamp(greater_of(for_banks, floor_power_of_two(row_bytes / 96)), 1, 32);
    lane_bits = std::countr_zero(static_cast<unsigned>(lanes));
    lane_units = ceil_div(units, lanes);
    if (lanes > 1 && lane_units > 2) lane_units |= 1;
    busy_lanes = ceil_div(units, lane_units);
  }
};

// A block copies whole rows to shared memory, and then 1 to 32 lanes reduce each.
template <class In, class Reduction, class Sink>
struct short_rows_kernel {
  using Acc = held_t<typename Reduction::accumulator>;
  using Item = held_t<value_t<In>>;
  static constexpr row_tiling tiling = rows_tiling(sizeof(Item));
  static constexpr int tile_items = tiling.tile_items;
  static constexpr int longest_row = tile_items / 4;

  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks =
      resident_blocks(max_threads, tile_items * sizeof(Item), sizeof(Acc));
  using shared = shared_tile<Item, tile_items>;

  In in;
  index_t rows;
  row_plan plan;
  device_reduction<Reduction> op;
  Sink sink;

  RAMJET_DEVICE void operator()(shared& tile) {
    const index_t first_row = index_t{hw::block_index()} * plan.rows_per_tile;
    const int own_rows = static_cast<int>(lesser<index_t>(rows - first_row, plan.rows_per_tile));
    cuda::stage<max_threads>(in + first_row * plan.cols, own_rows * plan.cols, tile);
    cuda::await_stage();

    constexpr int items = chunk_items(sizeof(Item));
    if (items == 1 || plan.in_chunks) {
      reduce_rows<items>(tile.data(), first_row, own_rows);
    } else if constexpr (items > 1) {
      reduce_rows<1>(tile.data(), first_row, own_rows);
    }
  }

  template <int Items>
  RAMJET_DEVICE void reduce_rows(const Item* tile, index_t first_row, int own_rows) {
    const int thread = hw::thread_x();
    const int step = max_threads >> plan.lane_bits;
    if (plan.lane_bits == 0) {
      for (int row = thread; row < own_rows; row += step) {
        op.finish(sink, first_row + row, fold<Items>(tile + row * plan.cols, plan.units));
      }
      return;
    }

    const int lanes = 1 << plan.lane_bits;
    const int part = thread & (lanes - 1);
    const int skipped = part * plan.lane_units;
    const int own_units = lesser(plan.lane_units, plan.units - skipped);
    const int last_lane = hw::lane() - part + plan.busy_lanes - 1;
    // Shuffles need the whole warp, so it goes on while its first row is a real one.
    const int row_in_warp = hw::lane() >> plan.lane_bits;
    for (int row = thread >> plan.lane_bits; row - row_in_warp < own_rows; row += step) {
      const bool busy = row < own_rows && part < plan.busy_lanes;
      Acc total = blank<Acc>();
      if (busy) total = fold<Items>(tile + row * plan.cols + skipped * Items, own_units);
      total = detail::reduce_within<true, warp_size>(total, op, busy ? last_lane : 0, lanes);
      if (part == 0 && busy) op.finish(sink, first_row + row, total);
    }
  }

  template <int Items>
  RAMJET_DEVICE Acc fold(const Item* first, int units) {
    const auto unit = [&](int i) { return cuda::fold_staged<Items>(op, first + i * Items); };
    Acc total = unit(0);
    int i = 1;
    if constexpr (Items == 1 && sizeof(Item) == 1) i += fold_bytes(total, first + 1, units - 1);
    for (; i < units; ++i) total = op(total, unit(i));
    return total;
  }

  // Shared memory cannot deliver single bytes as fast as they arrive, so they are read four at a
  // time and shifted into place. Returns how many it has joined to `total`.
  RAMJET_DEVICE int fold_bytes(Acc& total, const Item* first, int count) {
    if (count < 8) return 0;
    const auto skew = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(first) % 4);
    const Item* const base = first - skew;
    // The last whole word is left, so that no read goes past the items.
    const int words = (count >> 2) - 1;
    auto low = detail::read_words<unsigned>(base);
    for (int w = 1; w <= words; ++w) {
      const auto high = detail::read_words<unsigned>(base + 4 * w);
      const unsigned bytes = hw::funnel_shift(low, high, 8 * skew);
      total = op(total, cuda::fold_chunk<4>(
                            op, [&](int k) { return detail::from_bits<Item>(bytes >> (8 * k)); }));
      low = high;
    }
    return 4 * words;
  }
};

inline namespace RAMJET_ABI {

template <class In, class Reduction, class Sink>
void run_reduce_rows(gpu& call, In in, index_t rows, index_t cols, Reduction reduction, Sink sink) {
  using kernel = short_rows_kernel<In, Reduction, Sink>;
  if (cols <= kernel::longest_row) {
    const row_plan plan(static_cast<int>(cols), sizeof(value_t<In>), kernel::tile_items);
    call.launch(kernel{in, rows, plan, device_reduction(reduction), sink},
                call.grid_size(ceil_div<index_t>(rows, plan.rows_per_tile)));
  } else {
    cuda::launch_long_rows(call, in, rows, cols, reduction, sink);
  }
  call.wait_unless_async();
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
