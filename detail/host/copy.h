// The elementwise engine: out[i] = in[i].
#pragma once

#include <ramjet/detail/host/memory.h>
#include <ramjet/detail/host/team.h>
#include <ramjet/detail/uninitialized.h>
#include <ramjet/iterator/constant_iterator.h>

namespace ramjet::detail::host {

// Moves both iterators along, so a functor's state lasts from one stretch to the next.
RAMJET_EITHER_SIDE
template <class In, class Out>
RAMJET_HOST_DEVICE void copy_along(In& in, index_t n, Out& out) {
  RAMJET_UNROLL_ON_CPU(4)
  for (; n > 0; --n, ++in, ++out) *out = *in;
}

RAMJET_EITHER_SIDE
template <class In, class Out>
RAMJET_HOST_DEVICE Out run_copy(serial /*backend*/, In in, index_t n, Out out) {
  if constexpr (std::is_pointer_v<In> && streamable<In, Out> &&
                std::same_as<value_t<In>, value_t<Out>> && on_cpu) {
    if (n > 0)
      std::memmove(static_cast<void*>(out), in, static_cast<std::size_t>(n) * sizeof(*out));
    return out + n;
  } else {
    host::copy_along(in, n, out);
    return out;
  }
}

// One thread's part of an output. It `streams` if the whole outgrows the caches.
template <class In, class Out>
void write_part(In in, index_t n, Out out, [[maybe_unused]] bool streams) {
  if constexpr (streamable<In, Out>) {
    using T = value_t<Out>;
    constexpr int line_items = line_bytes / sizeof(T);
    const auto to_line = (0 - reinterpret_cast<std::uintptr_t>(out)) % line_bytes;
    if (streams && n > 2 * line_items && to_line % sizeof(T) == 0) {
      const auto head = static_cast<index_t>(to_line / sizeof(T));
      for (int i = 0; i < head; ++i, ++in) *out++ = *in;
      for (n -= head; n >= line_items; n -= line_items, out += line_items) {
        host::read_ahead<line_items>(in);
        uninitialized<T, line_items, line_bytes> line;
        for (int i = 0; i < line_items; ++i, ++in) line[i] = *in;
        host::stream_line(out, line.data());
      }
      host::finish_streaming();
    }
  }
  run_copy(serial{}, in, n, out);
}

// No functor of the user's is behind these, so an item is known to be cheap.
template <class In, class Out>
concept plain_copy = std::is_pointer_v<Out> && std::is_trivially_copyable_v<value_t<Out>> &&
                     (std::is_pointer_v<In> || std::same_as<In, constant_iterator<value_t<In>>>);

// About what it takes to wake the team twice.
constexpr index_t task_ticks = 25'000;

// Copies items for as long as the rest look too quick to share, by the clock. Takes those off `n`,
// and returns how many are worth a task.
template <class In, class Out>
index_t copy_while_quick(In& in, index_t& n, Out& out) {
  index_t start = ticks();
  for (index_t step = 1;;) {
    host::copy_along(in, step, out);
    n -= step;
    if (n == 0) return 0;
    const index_t now = ticks();
    const index_t spent = greater_of<index_t>(now - start, 1);
    start = now;
    if (spent * n <= 2 * task_ticks * step) {
      step = n;
      continue;
    }
    const index_t worth_task = greater_of<index_t>(task_ticks * step / spent, 1);
    // A shorter time may be mostly the clock's own, or that of a cache miss.
    if (spent > task_ticks / 16) return worth_task;
    step = lesser(n, greater_of<index_t>(worth_task / 8, 2 * step));
  }
}

template <indexed_iterator In, indexed_iterator Out>
Out run_copy(parallel backend, In in, index_t n, Out out) {
  index_t piece = task_items(n);
  if constexpr (plain_copy<In, Out>) {
    if (n <= 2 * piece) return run_copy(serial{}, in, n, out);
  } else if (n < 16 * piece) {
    piece = host::copy_while_quick(in, n, out);
    if (n == 0) return out;
  }
  const bool streams = outgrows_caches<Out>(n);
  piece = lesser(piece, ceil_div<index_t>(n, team_size(backend)));
  for_each_task(backend, n, piece, [&](index_t /*task*/, index_t begin, index_t end) {
    host::write_part(in + begin, end - begin, out + begin, streams);
  });
  return out + n;
}

}  // namespace ramjet::detail::host
