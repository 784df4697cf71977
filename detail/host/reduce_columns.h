// The engine for columns. Neighbouring columns are reduced together, as one range of wide items, so
// that a cache line is fetched once. A column gets the result that it would as a range.
#pragma once

#include <ramjet/detail/axes.h>
#include <ramjet/detail/host/reduce.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

#include <utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// One accumulator for each index in Columns.
template <class Acc, int... Columns>
struct strip {
  Acc column[sizeof...(Columns)];

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend strip operator+(const strip& a, const strip& b) {
    return {{static_cast<Acc>(a.column[Columns] + b.column[Columns])...}};
  }
};

template <class In, class Reduction, int... Columns>
struct strip_engine {
  using Acc = typename Reduction::accumulator;
  using accumulator = strip<Acc, Columns...>;

  struct read_row {
    In first;
    index_t row_step;

    RAMJET_EITHER_SIDE
    RAMJET_HOST_DEVICE accumulator operator()(index_t row) const {
      const In items = first + row * row_step;
      return {{detail::convert<Acc, value_t<In>>(*(items + Columns))...}};
    }
  };

  struct each_column {
    decltype(Reduction::op) op;

    RAMJET_EITHER_SIDE
    RAMJET_HOST_DEVICE accumulator operator()(accumulator& a, accumulator& b) {
      return {{static_cast<Acc>(op(a.column[Columns], b.column[Columns]))...}};
    }
  };

  struct strip_reduction {
    using accumulator = strip_engine::accumulator;
    static constexpr bool seeded = Reduction::seeded;
    static constexpr bool sums_numbers = Reduction::sums_numbers;

    std::conditional_t<sums_numbers, cstd::plus<accumulator>, each_column> op;
    std::conditional_t<seeded, accumulator, no_seed> seed;
  };

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE static auto widened(const Reduction& reduction) {
    using Op = decltype(strip_reduction::op);
    if constexpr (Reduction::sums_numbers) {
      return strip_reduction{Op{}, seeds(reduction)};
    } else {
      return strip_reduction{Op{reduction.op}, seeds(reduction)};
    }
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE static auto seeds(const Reduction& reduction) {
    if constexpr (Reduction::seeded) {
      return accumulator{{(static_cast<void>(Columns), reduction.seed)...}};
    } else {
      return reduction.seed;
    }
  }
};

// Reduces the columns from `col` up to `end` of the matrix at `at`: as many as it can in strips of
// this width, and the rest in narrower ones.
RAMJET_EITHER_SIDE
template <int... Columns, class Backend, class In, int Rank, class Reduction, class Out>
RAMJET_HOST_DEVICE void reduce_strips(std::integer_sequence<int, Columns...> /*columns*/,
                                      Backend backend, const In& in,
                                      const column_shape<Rank>& shape, place at, index_t col,
                                      index_t end, const Reduction& reduction, const Out& out) {
  using engine = strip_engine<In, Reduction, Columns...>;
  constexpr int width = sizeof...(Columns);
  for (; col + width <= end; col += width) {
    const auto rows = ramjet::make_transform_iterator(
        counting_iterator<index_t>(0),
        typename engine::read_row{in + (at.in + col), shape.row_step});
    const auto totals = run_reduce(backend, rows, shape.rows, engine::widened(reduction));
    for (int i = 0; i < width; ++i)
      *(out + (at.out + (col + i) * shape.result_step)) = totals.column[i];
  }
  if constexpr (width > 1) {
    host::reduce_strips(std::make_integer_sequence<int, width / 4>{}, backend, in, shape, at, col,
                        end, reduction, out);
  }
}

template <class Reduction>
constexpr int widest_strip = sizeof(typename Reduction::accumulator) <= 8    ? 16
                             : sizeof(typename Reduction::accumulator) <= 16 ? 4
                                                                             : 1;

// Reduces columns `begin` up to `end`, which are numbered through all the matrices.
RAMJET_EITHER_SIDE
template <class Backend, class In, int Rank, class Reduction, class Out>
RAMJET_HOST_DEVICE void reduce_some_columns(Backend backend, const In& in,
                                            const column_shape<Rank>& shape, index_t begin,
                                            index_t end, const Reduction& reduction,
                                            const Out& out) {
  for (index_t matrix = begin / shape.cols; matrix * shape.cols < end; ++matrix) {
    const index_t before = matrix * shape.cols;
    host::reduce_strips(std::make_integer_sequence<int, widest_strip<Reduction>>{}, backend, in,
                        shape, shape.matrices[matrix], greater_of(begin - before, index_t{0}),
                        lesser(end - before, shape.cols), reduction, out);
  }
}

RAMJET_EITHER_SIDE
template <class In, int Rank, class Reduction, class Out>
RAMJET_HOST_DEVICE void run_reduce_columns(serial backend, In in, const column_shape<Rank>& shape,
                                           Reduction reduction, Out out) {
  host::reduce_some_columns(backend, in, shape, 0, shape.matrices.size() * shape.cols, reduction,
                            out);
}

template <class In, int Rank, class Reduction, class Out>
void run_reduce_columns(parallel backend, In in, const column_shape<Rank>& shape,
                        Reduction reduction, Out out) {
  const index_t columns = shape.matrices.size() * shape.cols;
  const auto width = lesser<index_t>(shape.cols, widest_strip<Reduction>);
  // Threads share each strip where that makes more tasks than sharing out the strips would.
  if (shape.rows / least_task_items > columns / width) {
    return host::reduce_some_columns(backend, in, shape, 0, columns, reduction, out);
  }
  const index_t piece = ceil_div(task_items(shape.rows * columns), shape.rows * width) * width;
  for_each_task(backend, columns, piece, [&](index_t /*task*/, index_t begin, index_t end) {
    host::reduce_some_columns(serial{}, in, shape, begin, end, reduction, out);
  });
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
