// The engine for rows of equal length. No row is empty.
#pragma once

#include <ramjet/detail/cuda/lines.h>
#include <ramjet/detail/cuda/reduce.h>
#include <ramjet/detail/cuda/stage.h>

#include <numeric>

namespace ramjet::detail::cuda {

// How the lanes of a warp share out short rows. It depends on the width and the type alone, so a
// row's result does not depend on where the row stands.
inline line_plan plan_rows(int cols, int item_bytes) {
  const int items = chunk_items(item_bytes);
  const bool in_chunks = cols % items == 0;
  const int units = in_chunks ? cols / items : cols;
  // About 128 bytes a lane keeps a block busy. Rows whose length is a multiple of 64 bytes start in
  // the same few banks, and need more lanes.
  const int for_banks = in_chunks ? std::gcd(units, 8) / 2 : 1;
  return {units, clamp(greater_of(for_banks, floor_power_of_two(cols * item_bytes / 96)), 1, 32)};
}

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
  int cols;
  int rows_per_tile;
  line_plan plan;
  device_reduction<Reduction> op;
  Sink sink;

  RAMJET_DEVICE void operator()(shared& tile) {
    const index_t first_row = index_t{hw::block_index()} * rows_per_tile;
    const int own_rows = static_cast<int>(lesser<index_t>(rows - first_row, rows_per_tile));
    cuda::stage<max_threads>(in + first_row * cols, own_rows * cols, tile);
    cuda::await_stage();

    constexpr int items = chunk_items(sizeof(Item));
    if (items == 1 || plan.units < cols) {
      reduce_rows<items>(tile.data(), first_row, own_rows);
    } else if constexpr (items > 1) {
      reduce_rows<1>(tile.data(), first_row, own_rows);
    }
  }

  template <int Items>
  RAMJET_DEVICE void reduce_rows(const Item* tile, index_t first_row, int own_rows) {
    cuda::reduce_lines<max_threads>(
        plan, own_rows, op,
        [&](int row, int skipped, int units) {
          return fold<Items>(tile + row * cols + skipped * Items, units);
        },
        [&](int row, const Acc& total) { op.finish(sink, first_row + row, total); });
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
  if (cols > kernel::longest_row) {
    cuda::launch_long_rows(call, in, rows, cols, reduction, sink);
    call.wait_unless_async();
    return;
  }
  const auto width = static_cast<int>(cols);
  constexpr int item_bytes = sizeof(value_t<In>);
  const int rows_per_tile = aligned_lines(kernel::tile_items / width, cols * item_bytes);
  call.finish_with(kernel{in, rows, width, rows_per_tile, plan_rows(width, item_bytes),
                          device_reduction(reduction), sink},
                   call.grid_size(ceil_div<index_t>(rows, rows_per_tile)));
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
