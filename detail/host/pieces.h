// For an engine that is written once for both host back ends. The serial one has a single piece.
#pragma once

#include <ramjet/detail/host/team.h>

#include <concepts>
#include <type_traits>

namespace ramjet::detail::host {

// Threads can share only ranges that are `Indexed`.
template <bool Indexed = true, class Call>
RAMJET_HOST_DEVICE auto backend_of(const Call& call) {
  return std::conditional_t < Indexed && std::derived_from<Call, parallel>, parallel,
         serial > (call);
}

RAMJET_HOST_DEVICE inline index_t piece_items(serial /*backend*/, index_t n) { return n; }

// Long enough that a table of 2 KiB for each piece is small beside even one-byte items.
inline index_t piece_items(parallel /*backend*/, index_t n) { return 2 * task_items(n); }

RAMJET_EITHER_SIDE
template <class Task>
RAMJET_HOST_DEVICE void for_each_piece(serial /*backend*/, index_t n, const Task& task) {
  task(0, 0, n);
}

template <class Task>
void for_each_piece(parallel backend, index_t n, const Task& task) {
  for_each_task(backend, n, piece_items(backend, n), task);
}

}  // namespace ramjet::detail::host
