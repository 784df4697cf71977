// For an engine that is compiled once for both host back ends, with `seq` as a team of one.
#pragma once

#include <ramjet/detail/host/team.h>

#include <concepts>

namespace ramjet::detail::host {

RAMJET_HOST_DEVICE constexpr parallel one_thread() { return {{}, 1}; }

template <class Call>
RAMJET_HOST_DEVICE parallel threads_of([[maybe_unused]] const Call& call) {
  if constexpr (std::derived_from<Call, parallel>) {
    return call;
  } else {
    return one_thread();
  }
}

// A piece is long, so a call through a pointer costs nothing, and the team is compiled only once.
struct any_task {
  const void* task;
  void (*run)(const void* task, index_t number, index_t begin, index_t end);

  void operator()(index_t number, index_t begin, index_t end) const {
    run(task, number, begin, end);
  }
};

RAMJET_EITHER_SIDE
template <class Task>
RAMJET_HOST_DEVICE void for_each_piece_in_order(index_t n, index_t piece, const Task& task) {
  for (index_t number = 0, begin = 0; begin < n; ++number, begin += piece)
    task(number, begin, lesser(begin + piece, n));
}

[[gnu::noinline]] inline void share_pieces(parallel backend, index_t n, index_t piece,
                                           any_task task) {
  if (backend.threads == 1) {
    host::for_each_piece_in_order(n, piece, task);
  } else {
    host::for_each_task(backend, n, piece, task);
  }
}

// Calls task(number, begin, end) for each piece of [0, n). One thread takes them in order.
RAMJET_EITHER_SIDE
template <class Task>
RAMJET_HOST_DEVICE void for_each_piece([[maybe_unused]] parallel backend, index_t n, index_t piece,
                                       const Task& task) {
#if defined(__CUDA_ARCH__)
  host::for_each_piece_in_order(n, piece, task);
#else
  const auto run = [](const void* own, index_t number, index_t begin, index_t end) {
    (*static_cast<const Task*>(own))(number, begin, end);
  };
  host::share_pieces(backend, n, piece, {&task, run});
#endif
}

}  // namespace ramjet::detail::host
