// Columns of small matrices, and columns of very few rows. Read straight from memory, these would
// leave a thread too few loads in flight.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/column_plan.h>
#include <ramjet/detail/cuda/fold.h>
#include <ramjet/detail/cuda/lines.h>
#include <ramjet/detail/cuda/stage.h>

#include <numeric>

namespace ramjet::detail::cuda {

// A block copies several whole matrices to shared memory, or else a strip of one matrix's columns.
template <class In, class Reduction, class Out>
struct short_columns_kernel {
  using Acc = typename Reduction::accumulator;
  using Item = value_t<In>;
  static constexpr row_tiling tiling = rows_tiling(sizeof(Item));
  static constexpr int tile_items = tiling.tile_items;

  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks =
      resident_blocks(max_threads, tile_items * sizeof(Item), sizeof(Acc), 40);
  using shared = shared_tile<Item, tile_items>;

  In in;
  index_t row_step;
  index_t cols;
  index_t result_step;
  axis all_matrices;
  int matrices;  // in a tile
  divisor strips;
  divisor width;
  line_plan plan;
  device_reduction<Reduction> op;
  Out out;

  RAMJET_DEVICE void operator()(shared& tile) const {
    const auto [group, strip] = strips.divide(hw::block_index());
    const index_t matrix = index_t{group} * matrices;
    const index_t col = index_t{strip} * width.value();
    const auto own_matrices =
        static_cast<int>(lesser<index_t>(all_matrices.extent - matrix, matrices));
    const auto own_cols = static_cast<int>(lesser<index_t>(cols - col, width.value()));
    const In first = in + (matrix * all_matrices.step.in + col);

    const bool whole = strips.value() == 1;
    const int row_pitch = whole ? static_cast<int>(row_step) : width.value();
    const int matrix_pitch = matrices > 1 ? static_cast<int>(all_matrices.step.in) : 0;
    const int last_row = (own_matrices - 1) * matrix_pitch + (plan.units - 1) * row_pitch;
    RAMJET_NO_UNROLL
    for (int row = 0; row < (whole ? 1 : plan.units); ++row) {
      cuda::stage<max_threads>(first + row * row_step, (whole ? last_row : 0) + own_cols, tile,
                               row * row_pitch);
    }
    cuda::await_stage();

    const Out to = out + (matrix * all_matrices.step.out + col * result_step);
    cuda::reduce_lines<max_threads>(
        plan, own_matrices * own_cols, op,
        [&](int line, int skipped, int count) {
          const auto [member, column] = width.divide(line);
          const Item* item = &tile[member * matrix_pitch + skipped * row_pitch + column];
          Acc total = cuda::fold_staged<1>(op, item);
          RAMJET_NO_UNROLL
          while (--count % 4 != 0) total = op(total, cuda::fold_staged<1>(op, item += row_pitch));
          RAMJET_NO_UNROLL
          for (; count > 0; count -= 4, item += 4 * row_pitch) {
            total = op(total, cuda::fold_chunk<4>(
                                  op, [&](int k) -> auto& { return item[(k + 1) * row_pitch]; }));
          }
          return total;
        },
        [&](int line, Acc total) {
          const auto [member, column] = width.divide(line);
          op.put_seed_before(total);
          *(to + (member * all_matrices.step.out + column * result_step)) = total;
        });
  }
};

inline namespace RAMJET_ABI {

// Returns false, having done nothing, if the shape does not suit it.
template <class In, int Rank, class Reduction, class Out>
bool run_short_columns(gpu& call, In in, const column_shape<Rank>& shape, Reduction reduction,
                       Out out) {
  using kernel = short_columns_kernel<In, Reduction, Out>;
  constexpr index_t tile_items = kernel::tile_items;
  constexpr index_t item_bytes = sizeof(value_t<In>);
  if (shape.matrices.count > 1) return false;
  const axis all = shape.matrices.count == 1 ? shape.matrices.axes[0] : axis{};

  // Gaps are copied too, so they must be small, and no functor may see them.
  const index_t items = shape.rows * shape.cols;
  const index_t extent = (shape.rows - 1) * shape.row_step + shape.cols;
  const index_t pitch = greater_of(extent, all.step.in);
  const bool dense = std::is_pointer_v<In> ? 2 * pitch <= 3 * items : pitch == items;
  const bool few_rows = shape.rows < 4;
  const bool whole = dense && extent <= tile_items && (few_rows || shape.cols * item_bytes < 64);
  const index_t width = whole ? shape.cols : tile_items / shape.rows & -16;
  if (!whole && (!few_rows || width == 0 || shape.cols <= width)) return false;

  auto matrices = static_cast<int>(whole ? greater_of(index_t{1}, tile_items / pitch) : 1);
  if (whole) matrices = aligned_lines(matrices, pitch * item_bytes);
  const index_t strips = ceil_div(shape.cols, width);
  const int blocks = call.grid_size(strips * ceil_div<index_t>(all.extent, matrices));
  const auto rows = static_cast<int>(shape.rows);
  // A few long columns need more lanes to keep the block busy. So do matrices that start in the
  // same banks, which at most four lanes of a warp should want at once.
  const int for_threads =
      lesser(rows / 8, kernel::max_threads / (matrices * static_cast<int>(width)));
  const auto for_banks = static_cast<int>(std::gcd(pitch * item_bytes, 128) /
                                          greater_of<index_t>(width * item_bytes, 4) / 4);
  const int lanes =
      floor_power_of_two(lesser(greater_of(for_threads, for_banks), lesser(rows, 32)));
  call.finish_with(
      kernel{in, shape.row_step, shape.cols, shape.result_step, all, matrices, divisor(strips),
             divisor(width), line_plan(rows, lanes), device_reduction(reduction), out},
      blocks);
  return true;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
