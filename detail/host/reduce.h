// The engines for one range and for rows of equal length. No range or row is empty.
#pragma once

#include <ramjet/detail/host/fold.h>
#include <ramjet/detail/host/team.h>

#include <optional>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Reduction>
RAMJET_HOST_DEVICE auto run_reduce(serial /*backend*/, In in, index_t n, Reduction reduction) {
  return host::fold(in, n, reduction);
}

// One thread's total of n > 0 items, leaving the seed out. Outside seq, a user's operator need not
// fold from the left.
template <class In, class Reduction, class Acc = typename Reduction::accumulator>
Acc fold_part(In in, index_t n, Reduction reduction) {
  if constexpr (std::floating_point<Acc> && !reorders<Reduction> && !picks_floats<Reduction>) {
    constexpr int ways = 8;
    // An odd number of cache lines keeps the stretches out of each other's way in the cache.
    const index_t length = ((n / ways / 16 - 1) | 1) * 16;
    if (length >= 128) {
      const auto totals = host::fold_abreast<Acc>(in, length, reduction.op,
                                                  std::make_integer_sequence<int, ways>{});
      const Acc* next = totals.item + 1;
      in += ways * length;
      return host::fold_left(host::fold_left(totals.item[0], next, ways - 1, reduction.op), in,
                             n - ways * length, reduction.op);
    }
  }
  return host::fold_items(in, n, reduction);
}

// The parts are on the stack, since a caller may have written some of its results by now.
template <class In, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_OUT_OF_LINE Acc reduce_in_parts(parallel backend, In in, index_t n, Reduction reduction) {
  constexpr auto most = detail::clamp<index_t>((1 << 14) / sizeof(std::optional<Acc>), 16, 1024);
  const index_t piece = task_items(n, most);
  const index_t count = ceil_div(n, piece);
  std::optional<Acc> parts[most];
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    parts[task].emplace(host::fold_part(in + begin, end - begin, reduction));
  });
  // This is the tree that `pairwise` makes.
  // NOLINTBEGIN(bugprone-unchecked-optional-access): every task has run
  for (index_t step = 1; step < count; step *= 2) {
    for (index_t i = 0; i + step < count; i += 2 * step)
      *parts[i] = static_cast<Acc>(reduction.op(*parts[i], *parts[i + step]));
  }
  return *parts[0];
  // NOLINTEND(bugprone-unchecked-optional-access)
}

template <indexed_iterator In, class Reduction>
auto run_reduce(parallel backend, In in, index_t n, Reduction reduction) {
  if (!reorders<Reduction> && n <= sum_block_items) return host::fold(in, n, reduction);
  return host::seeded(reduction, n <= least_task_items
                                     ? host::fold_part(in, n, reduction)
                                     : host::reduce_in_parts(backend, in, n, reduction));
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Backend, class In, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_reduce_into(const Backend& backend, In in, index_t n,
                                        Reduction reduction, Sink sink) {
  sink(0, run_reduce(backend, in, n, reduction));
}

RAMJET_EITHER_SIDE
template <class In, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_reduce_rows(serial /*backend*/, In in, index_t rows, index_t cols,
                                        Reduction reduction, Sink sink, index_t first_row = 0) {
  index_t row = 0;
  // Rows that are too short to read ahead for themselves do so together.
  [[maybe_unused]] index_t owed = 0;
  const auto read_ahead = [&]([[maybe_unused]] index_t items) {
    if constexpr (indexed_iterator<In>) {
      if (cols >= 4 * block_items) return;
      for (; owed < items; owed += block_items) host::read_far_ahead<block_items>(in + owed);
      owed -= items;
    }
  };
  if constexpr (on_cpu && indexed_iterator<In> && reorders<Reduction>) {
    // Rows too short for lanes of their own each get one.
    constexpr int ways = 8;
    const index_t grouped = cols < sum_lanes ? rows - rows % ways : 0;
    for (; row < grouped; row += ways, in += ways * cols) {
      read_ahead(ways * cols);
      const auto totals = host::fold_abreast<typename Reduction::accumulator>(
          in, cols, reduction.op, std::make_integer_sequence<int, ways>{});
      RAMJET_UNROLL_ON_CPU(8)
      for (int i = 0; i < ways; ++i)
        sink(first_row + row + i, host::seeded(reduction, totals.item[i]));
    }
    // g++ 12 warns of an overflow below unless it sees at once that no row is left.
    row = grouped;
  }
  for (; row < rows; ++row) {
    read_ahead(cols);
    sink(first_row + row, host::fold(in, cols, reduction));
  }
}

template <indexed_iterator In, class Reduction, class Sink>
void run_reduce_rows(parallel backend, In in, index_t rows, index_t cols, Reduction reduction,
                     Sink sink) {
  // Threads share each row where that makes more tasks than sharing out the rows would.
  if (cols / least_task_items > rows) {
    for (index_t row = 0; row < rows; ++row) {
      sink(row, run_reduce(backend, in + row * cols, cols, reduction));
    }
    return;
  }
  for_each_task(backend, rows, ceil_div(task_items(rows * cols), cols),
                [&](index_t /*task*/, index_t begin, index_t end) {
                  run_reduce_rows(serial{}, in + begin * cols, end - begin, cols, reduction, sink,
                                  begin);
                });
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
