// The engine for columns.
#pragma once

#include <ramjet/detail/axes.h>
#include <ramjet/detail/host/band.h>
#include <ramjet/detail/host/reduce.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/strided_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// The columns of all the matrices, in bands. An accumulator that does not fit one goes alone.
template <class In, int Rank, class Reduction, class Out>
struct column_job {
  using Acc = typename Reduction::accumulator;
  static constexpr index_t width = fits_band<Acc> ? band_cols<Acc> : 1;

  In in;
  column_shape<Rank> shape;
  Reduction reduction;
  Out out;
  bool of_subtrees = false;

  [[nodiscard]] RAMJET_HOST_DEVICE index_t bands_in_matrix() const {
    return ceil_div(shape.cols, index_t{width});
  }

  [[nodiscard]] RAMJET_HOST_DEVICE index_t bands() const {
    return shape.matrices.size() * bands_in_matrix();
  }

  RAMJET_EITHER_SIDE
  [[nodiscard]] RAMJET_HOST_DEVICE band<In> band_at(index_t matrix, index_t col) const {
    return {in + (shape.matrices[matrix].in + col), shape.rows, shape.row_step,
            static_cast<int>(lesser(shape.cols - col, index_t{width})), of_subtrees};
  }

  // The back end shares out only a column that goes alone.
  RAMJET_EITHER_SIDE
  template <bool AsTree, class Backend>
  RAMJET_HOST_DEVICE void reduce_bands([[maybe_unused]] Backend backend, index_t begin,
                                       index_t end) const {
    Reduction own = reduction;
    for (; begin < end; ++begin) {
      const index_t matrix = begin / bands_in_matrix();
      const index_t col = begin % bands_in_matrix() * width;
      const band<In> items = band_at(matrix, col);
      const store_at<Out> store{out + (shape.matrices[matrix].out + col * shape.result_step)};
      if constexpr (!fits_band<Acc>) {
        store(0, run_reduce(backend, strided_iterator<In>(items.first, items.row_step), items.rows,
                            own));
      } else if constexpr (AsTree) {
        host::fold_band_as_tree<Acc>(items, own.op, [&](int i, const Acc& total) {
          store(i * shape.result_step, host::seeded(own, total));
        });
      } else {
        host::fold_band_left(items, own,
                             [&](int i, const Acc& total) { store(i * shape.result_step, total); });
      }
    }
  }

  // Writes the totals of each `part` rows, in the shape that column_shape::partial gives.
  void reduce_parts(parallel backend, index_t part, Acc* partials) const {
    const index_t parts = ceil_div(shape.rows, part);
    const index_t count = bands() * parts;
    for_each_task(backend, count, piece_of(count), [&](index_t /*task*/, index_t i, index_t end) {
      for (; i < end; ++i) {
        const index_t row = i / bands_in_matrix();
        const index_t col = i % bands_in_matrix() * width;
        band<In> items = band_at(row / parts, col);
        items.first += row % parts * part * shape.row_step;
        items.rows = lesser(part, shape.rows - row % parts * part);
        host::fold_band_as_tree<Acc>(items, reduction.op, [&](int at, const Acc& total) {
          partials[row * shape.cols + col + at] = total;
        });
      }
    });
  }

  [[nodiscard]] index_t items() const { return shape.matrices.size() * shape.cols * shape.rows; }

  // How many make a task, if the items are in `count` even parts.
  [[nodiscard]] index_t piece_of(index_t count) const {
    return ceil_div(task_items(items()), items() / count);
  }
};

RAMJET_EITHER_SIDE
template <class In, int Rank, class Reduction, class Out>
RAMJET_HOST_DEVICE void run_reduce_columns(serial backend, In in, const column_shape<Rank>& shape,
                                           Reduction reduction, Out out) {
  const column_job<In, Rank, Reduction, Out> job{in, shape, reduction, out};
  job.template reduce_bands<reorders<Reduction>>(backend, 0, job.bands());
}

template <class In, int Rank, class Reduction, class Out>
void run_reduce_columns(parallel backend, In in, const column_shape<Rank>& shape,
                        Reduction reduction, Out out, bool of_subtrees = false) {
  using Acc = typename Reduction::accumulator;
  const column_job<In, Rank, Reduction, Out> job{in, shape, reduction, out, of_subtrees};
  const index_t bands = job.bands();
  if (job.items() <= least_task_items) return job.template reduce_bands<true>(serial{}, 0, bands);

  if constexpr (fits_band<Acc>) {
    // With too few bands, threads share the largest subtrees of rows that keep them all busy.
    const index_t enough = ceil_div(index_t{4} * team_size(backend), bands);
    if (enough > 1 && shape.rows > row_branches) {
      index_t part = row_branches;
      while (shape.rows / part / row_branches >= enough) part *= row_branches;
      const column_shape<Rank> upper = shape.partial(ceil_div(shape.rows, part));
      const auto partials = detail::room_for(backend, static_cast<Acc*>(nullptr),
                                             upper.matrices.size() * upper.rows * upper.cols);
      job.reduce_parts(backend, part, partials.data());
      return run_reduce_columns(backend, partials.data(), upper, reduction, out, true);
    }
  } else if (shape.rows / least_task_items > bands) {
    return job.template reduce_bands<true>(backend, 0, bands);
  }
  for_each_task(backend, bands, job.piece_of(bands),
                [&](index_t /*task*/, index_t begin, index_t end) {
                  job.template reduce_bands<true>(serial{}, begin, end);
                });
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
