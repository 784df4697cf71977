// The engines for one range and for rows of equal length. No range or row is empty.
#pragma once

#include <ramjet/detail/host/fold.h>
#include <ramjet/detail/host/team.h>

#include <optional>
#include <vector>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Reduction>
RAMJET_HOST_DEVICE auto run_reduce(serial /*backend*/, In in, index_t n, Reduction reduction) {
  return host::fold(in, n, reduction);
}

// The total of each piece of n > 0 items, leaving the seed out.
template <class In, class Reduction, class Acc = typename Reduction::accumulator>
std::vector<std::optional<Acc>> fold_tasks(parallel backend, In in, index_t n, index_t piece,
                                           const Reduction& reduction) {
  std::vector<std::optional<Acc>> parts(static_cast<std::size_t>(ceil_div(n, piece)));
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    In it = in + begin;
    Reduction own = reduction;
    parts[task].emplace(host::fold_items(it, end - begin, own));
  });
  return parts;
}

template <indexed_iterator In, class Reduction>
auto run_reduce(parallel backend, In in, index_t n, Reduction reduction) {
  using Acc = typename Reduction::accumulator;
  const index_t piece = task_items(n);
  if (n <= piece) return host::fold(in, n, reduction);

  auto parts = host::fold_tasks(backend, in, n, piece, reduction);
  // NOLINTBEGIN(bugprone-unchecked-optional-access): every task has run
  Acc total = *parts.front();
  if constexpr (Reduction::sums_numbers) {
    pairwise_sum<Acc> sum;
    for (auto& part : parts) sum.add(*part);
    total = sum.total();
  } else {
    for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
      total = static_cast<Acc>(reduction.op(total, **part));
    }
  }
  // NOLINTEND(bugprone-unchecked-optional-access)
  if constexpr (Reduction::seeded) total = static_cast<Acc>(reduction.op(reduction.seed, total));
  return total;
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Backend, class In, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_reduce_into(Backend backend, In in, index_t n, Reduction reduction,
                                        Sink sink) {
  sink(0, run_reduce(backend, in, n, reduction));
}

RAMJET_EITHER_SIDE
template <class In, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_reduce_rows(serial /*backend*/, In in, index_t rows, index_t cols,
                                        Reduction reduction, Sink sink, index_t first_row = 0) {
  for (index_t row = 0; row < rows; ++row) sink(first_row + row, host::fold(in, cols, reduction));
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
