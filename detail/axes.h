// Where the items of a reduction along an axis lie, and where its results go.
#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/utility>

namespace ramjet::detail {

// An index into the items, and one into the results.
struct place {
  index_t in = 0;
  index_t out = 0;
};

struct axis {
  index_t extent = 1;
  place step;
};

// The axes that a reduction keeps: at most Rank, with the one that is closest in memory first.
template <int Rank>
struct kept_axes {
  axis axes[Rank];
  int count = 0;

  // Axes that follow one another among both the items and the results become one.
  RAMJET_HOST_DEVICE void add(const axis& next) {
    if (next.extent == 1) return;
    for (int i = 0; i < count; ++i) {
      const auto [extent, step] = axes[i];
      if (next.step.in == extent * step.in && next.step.out == extent * step.out) {
        axes[i].extent *= next.extent;
        return;
      }
    }
    axis moving = next;
    for (int i = 0; i < Rank && i <= count; ++i) {
      if (i == count || axes[i].step.in > moving.step.in) moving = cstd::exchange(axes[i], moving);
    }
    ++count;
  }

  [[nodiscard]] RAMJET_HOST_DEVICE index_t size() const {
    index_t product = 1;
    for (int i = 0; i < count; ++i) product *= axes[i].extent;
    return product;
  }

  // The same axes, if neighbours in their order were `length` items apart.
  [[nodiscard]] RAMJET_HOST_DEVICE kept_axes packed(index_t length) const {
    kept_axes result = *this;
    for (int i = 0; i < count; length *= axes[i++].extent) result.axes[i].step.in = length;
    return result;
  }

  [[nodiscard]] RAMJET_HOST_DEVICE bool is_packed(index_t length) const {
    const kept_axes dense = packed(length);
    for (int i = 0; i < count; ++i) {
      if (axes[i].step.in != dense.axes[i].step.in) return false;
    }
    return true;
  }

  // The place of the `rank`-th combination of indices, with the first axis counting fastest.
  RAMJET_HOST_DEVICE place operator[](index_t rank) const {
    place at;
    RAMJET_UNROLL
    for (int i = 0; i < Rank; ++i) {
      if (i == count) break;
      const index_t rest = i + 1 == Rank || i + 1 == count ? 0 : rank / axes[i].extent;
      const index_t index = rank - rest * axes[i].extent;
      at = {at.in + index * axes[i].step.in, at.out + index * axes[i].step.out};
      rank = rest;
    }
    return at;
  }
};

// Matrices whose columns are to be reduced. The items of a row are neighbours. Any reduction along
// an axis has this form, if need be with one column in each matrix.
template <int Rank>
struct column_shape {
  index_t rows;
  index_t row_step;
  index_t cols = 1;
  index_t result_step = 1;  // from one column's to the next one's
  kept_axes<Rank> matrices;

  RAMJET_HOST_DEVICE column_shape(index_t length, index_t step, const kept_axes<Rank>& kept)
      : rows(length), row_step(step), matrices(kept) {
    if (kept.count == 0 || kept.axes[0].step.in != 1) return;
    cols = kept.axes[0].extent;
    result_step = kept.axes[0].step.out;
    --matrices.count;
    for (int i = 1; i < Rank; ++i) matrices.axes[i - 1] = kept.axes[i];
  }

  // The shape of `count` packed rows of partial results for each matrix.
  [[nodiscard]] column_shape partial(index_t count) const {
    column_shape result = *this;
    result.rows = count;
    result.row_step = cols;
    result.matrices = matrices.packed(count * cols);
    return result;
  }
};

}  // namespace ramjet::detail
