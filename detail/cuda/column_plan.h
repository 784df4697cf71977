// How blocks and threads share out the columns of matrices. It depends on the shape and the types
// alone.
#pragma once

#include <ramjet/detail/axes.h>
#include <ramjet/detail/cuda/tuning.h>

#include <bit>

namespace ramjet::detail::cuda {

// Divides numbers under 2^31 with a multiplication and a shift, where `/` takes about 20
// instructions.
class divisor {
 public:
  struct result {
    int quotient;
    int remainder;
  };

  divisor() = default;
  explicit divisor(index_t by)
      : value_(static_cast<int>(by)),
        // NOLINTNEXTLINE(readability-redundant-casting): it is unsigned before GCC 13
        shift_(31 + static_cast<int>(std::bit_width(static_cast<unsigned>(by - 1)))),
        multiplier_(static_cast<std::uint32_t>((std::uint64_t{1} << shift_) / by + 1)) {}

  [[nodiscard]] RAMJET_HOST_DEVICE int value() const { return value_; }

  [[nodiscard]] RAMJET_HOST_DEVICE result divide(int n) const {
    const auto quotient =
        static_cast<int>(std::uint64_t{multiplier_} * static_cast<unsigned>(n) >> shift_);
    return {quotient, n - quotient * value_};
  }

 private:
  int value_ = 1;
  int shift_ = 0;
  std::uint32_t multiplier_ = 1;
};

// From this many rows on, one row of partial results takes at most 1 byte for each 256 that are
// read.
constexpr index_t rows_for_partials(int item_bytes, int partial_bytes) {
  return greater_of(1, 256 * partial_bytes / item_bytes);
}

// A block takes a tile of rows from a strip of columns, in each of a few neighbouring matrices. Its
// threads stand `width` chunks across and `ways` rows down.
struct column_plan {
  int width;
  int ways;
  int matrices;
  index_t strips;
  index_t tiles;
  int tile_rows;
  index_t blocks;

  // `partial_bytes` is the scratch that a tile takes for each column, if there are several tiles.
  template <int Rank>
  column_plan(const column_shape<Rank>& shape, warp_tiling tiling, int item_bytes,
              int partial_bytes) {
    const index_t all_matrices = shape.matrices.size();
    const auto chunks = ceil_div<index_t>(shape.cols, tiling.items);
    // Joining the ways takes time, so where there is work for all, a thread takes more rows.
    const bool plenty = all_matrices * chunks * shape.rows >= index_t{1} << 25;
    const index_t way_rows = plenty ? 4 * tiling.rounds : tiling.rounds;
    const auto useful_ways =
        static_cast<int>(lesser<index_t>(ceil_div(shape.rows, way_rows), tiling.threads));
    strips = ceil_div<index_t>(chunks, greater_of(32, tiling.threads / useful_ways & -32));
    width = static_cast<int>(ceil_div(chunks, strips));
    // No two strips should need the same cache line.
    if (strips > 1) width = ceil_div(width, 8) * 8;
    strips = ceil_div<index_t>(chunks, width);
    ways = lesser(useful_ways, tiling.threads / width);
    matrices = static_cast<int>(lesser<index_t>(tiling.threads / (width * ways), all_matrices));
    const index_t across = strips * ceil_div<index_t>(all_matrices, matrices);

    // A thread takes more rows only while that leaves thousands of blocks. Partial results may
    // always take 256 KiB, and cost a launch, which a few rows a thread are not worth.
    const auto thread_rows =
        clamp<index_t>(shape.rows / ways * across / 4096, greater_of(tiling.rounds, 8), 64);
    const auto for_scratch =
        lesser<index_t>(rows_for_partials(item_bytes, partial_bytes),
                        shape.rows * shape.cols * all_matrices / ((256 << 10) / partial_bytes));
    const index_t least_rows =
        shape.rows <= 32 * ways ? shape.rows : greater_of(ways * thread_rows, for_scratch);
    tile_rows =
        static_cast<int>(ceil_div(shape.rows, greater_of(index_t{1}, shape.rows / least_rows)));
    tiles = ceil_div<index_t>(shape.rows, tile_rows);
    blocks = across * tiles;
  }

  [[nodiscard]] int threads() const { return ceil_div(width * ways * matrices, 32) * 32; }
};

}  // namespace ramjet::detail::cuda
