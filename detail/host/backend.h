// The two host back ends, and how the parallel one shares out work.
#pragma once

#include <ramjet/detail/config.h>

#include <bit>
#include <exception>

namespace ramjet::detail::host {

struct serial {};

// An engine with no parallel form for some iterators falls to its serial overload.
struct parallel : serial {};

// Waking the team costs about as much as this many cheap items.
constexpr index_t least_task_items = 1 << 15;

// A power of two that depends on n alone, so results do not depend on the number of threads.
inline index_t task_items(index_t n) {
  const auto even_share = std::bit_ceil(static_cast<std::uint64_t>(n / 1024));
  return greater_of(least_task_items, static_cast<index_t>(even_share));
}

// A segment much longer than a task is left for all the threads to share afterwards.
inline bool holds_up_team(index_t length, index_t piece) { return length > 8 * piece; }

// Calls task(number, begin, end) for each piece of [0, n). Rethrows what a task throws, since an
// exception that leaves an OpenMP region ends the program.
template <class Task>
void for_each_task(index_t n, index_t piece, const Task& task) {
  const index_t tasks = ceil_div(n, piece);
  if (tasks == 1) return task(0, 0, n);

  std::exception_ptr failure;
#if defined(_OPENMP)
#pragma omp parallel for schedule(static)
#endif
  for (index_t t = 0; t < tasks; ++t) {
    try {
      task(t, t * piece, t * piece + lesser(piece, n - t * piece));
    } catch (...) {
#if defined(_OPENMP)
#pragma omp critical(ramjet_failure)
#endif
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ramjet::detail::host
