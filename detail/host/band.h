// Reducing a band of neighbouring columns a few rows at a time, so that memory is read along its
// lines and the totals stay in the cache.
#pragma once

#include <ramjet/detail/host/fold.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Rows are joined as a tree with this many branches, so rounding error grows slowly. Threads can
// share its subtrees without changing it.
constexpr index_t row_branches = 64;

template <class Acc>
concept fits_band = std::is_trivially_copyable_v<Acc> && sizeof(Acc) <= 64;

// A kernel's stack is small.
template <class Acc>
constexpr int band_cols = on_cpu ? 4096 / sizeof(Acc) : 1;

template <class In>
struct band {
  In first;
  index_t rows;
  index_t row_step;
  int width;
  bool of_subtrees = false;  // the rows are totals, which must be joined as `levels` are below

  RAMJET_EITHER_SIDE
  template <class Acc>
  RAMJET_HOST_DEVICE void copy_row(index_t row, Acc* totals) const {
    In it = first + row * row_step;
    for (int col = 0; col < width; ++col) totals[col] = host::take<Acc>(it);
  }

  // Takes in Rows rows at a time, while there are that many before `end`. They are joined before
  // they meet the totals, so that narrow ones do not wait for each other.
  RAMJET_EITHER_SIDE
  template <int Rows, class Acc, class Op>
  RAMJET_HOST_DEVICE void add_rows(index_t& row, index_t end, Acc* __restrict totals,
                                   Op& op) const {
    for (; end - row >= Rows; row += Rows) {
      const In top = first + row * row_step;
      const auto add = [&](int col) {
        totals[col] = host::join(op, totals[col], joined<Rows, Acc>(top + col, op));
      };
      const auto read_ahead = [&](int col, int rows_to_line) {
        for (int i = 0; i < Rows; i += rows_to_line)
          host::read_ahead<sum_lanes>(top + (i * row_step + col), Rows * row_step);
      };
      int col = 0;
      for (; width - col >= sum_lanes; col += sum_lanes) {
        read_ahead(col, 1);
        for (int i = 0; i < sum_lanes; ++i) add(col + i);
      }
      if (col < width) read_ahead(col, row_step <= sum_lanes / 4 ? 4 : 1);
      for (; col < width; ++col) add(col);
    }
  }

 private:
  RAMJET_EITHER_SIDE
  template <int Rows, class Acc, class Op>
  RAMJET_HOST_DEVICE Acc joined(const In& top, Op& op) const {
    if constexpr (Rows == 1) {
      return detail::convert<Acc, value_t<In>>(*top);
    } else {
      const Acc upper = joined<Rows / 2, Acc>(top, op);
      return host::join(op, upper, joined<Rows - Rows / 2, Acc>(top + Rows / 2 * row_step, op));
    }
  }
};

// These call write(col, total) for each column.

// The total leaves the seed out.
RAMJET_EITHER_SIDE
template <class Acc, class In, class Op, class Write>
RAMJET_HOST_DEVICE void fold_band_as_tree(const band<In>& items, Op op, const Write& write) {
  // Each level has the totals so far of the subtree that is under way.
  uninitialized<Acc, band_cols<Acc>> levels[11];
  int level = 0;
  for (index_t row = 0; row < items.rows;) {
    index_t branch = row / row_branches;
    const index_t end = lesser(items.rows, row + row_branches);
    items.copy_row(row++, levels[0].data());
    if (!items.of_subtrees) items.template add_rows<7>(row, end, levels[0].data(), op);
    items.template add_rows<1>(row, end, levels[0].data(), op);

    const bool is_last = row == items.rows;
    for (level = 0; !is_last || branch > 0; branch /= row_branches) {
      const band<Acc*> finished{levels[level++].data(), 1, 0, items.width};
      index_t only = 0;
      if (branch % row_branches == 0) {
        finished.copy_row(only, levels[level].data());
      } else {
        finished.template add_rows<1>(only, 1, levels[level].data(), op);
      }
      if (!is_last && branch % row_branches != row_branches - 1) break;
    }
  }
  for (int col = 0; col < items.width; ++col) write(col, levels[level][col]);
}

RAMJET_EITHER_SIDE
template <class In, class Reduction, class Write, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE void fold_band_left(const band<In>& items, Reduction reduction,
                                       const Write& write) {
  uninitialized<Acc, band_cols<Acc>> totals;
  index_t row = 0;
  if constexpr (Reduction::seeded) {
    for (int col = 0; col < items.width; ++col) totals[col] = reduction.seed;
  } else {
    items.copy_row(row++, totals.data());
  }
  items.template add_rows<1>(row, items.rows, totals.data(), reduction.op);
  for (int col = 0; col < items.width; ++col) write(col, totals[col]);
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
