// The elementwise engine: out[i] = in[i].
#pragma once

#include <ramjet/detail/host/memory.h>
#include <ramjet/detail/host/team.h>
#include <ramjet/detail/uninitialized.h>
#include <ramjet/iterator/constant_iterator.h>

#include <utility>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Out>
RAMJET_HOST_DEVICE Out run_copy(serial /*backend*/, In in, index_t n, Out out) {
  if constexpr (std::is_pointer_v<In> && streamable<In, Out> &&
                std::same_as<value_t<In>, value_t<Out>> && on_cpu) {
    // For more bytes glibc may use `rep movsb`, which on Zen 3 is 30 times as slow at some offsets.
    const index_t slice = outgrows_caches<Out>(n) ? n : ceil_div<index_t>(2048, sizeof(*out));
    for (index_t done = 0; done < n; done += slice) {
      std::memmove(static_cast<void*>(out + done), in + done,
                   static_cast<std::size_t>(lesser(slice, n - done)) * sizeof(*out));
    }
    return out + n;
  } else {
    RAMJET_UNROLL_ON_CPU(4)
    for (; n > 0; --n, ++in, ++out) *out = *in;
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
  } else if constexpr (std::is_trivially_destructible_v<In> &&
                       std::is_trivially_destructible_v<Out>) {
    constexpr int step = 128;
    for (; streams && n > step; n -= step, in += step, out += step) {
      host::read_ahead<step>(in);
      host::read_far_ahead<step>(out);
      run_copy(serial{}, in, step, out);
    }
  }
  run_copy(serial{}, in, n, out);
}

// No functor of the user's is behind these, so an item is known to be cheap.
template <class In, class Out>
concept plain_copy = std::is_pointer_v<Out> && std::is_trivially_copyable_v<value_t<Out>> &&
                     (std::is_pointer_v<In> || std::same_as<In, constant_iterator<value_t<In>>>);

template <class In>
concept plain_swap =
    requires(In in) { requires std::remove_cvref_t<decltype(in.functor())>::copies_bytes; };

// About what it takes to wake the team twice.
constexpr index_t task_ticks = 25'000;

// Whether the first item took longer than that, when these iterators were last timed.
template <class In, class Out>
inline std::atomic<bool> had_long_items = false;

struct timed_start {
  index_t done;
  index_t worth_task;  // how many items are, if any are left
};

// Copies items for as long as the rest look too quick to share, by the clock. It looks after the
// first, and again after an eighth, since the first may be much the lightest.
template <class In, class Out>
timed_start copy_while_quick(const In& in, index_t n, const Out& out) {
  index_t start = ticks();
  for (index_t done = 0, step = 1;;) {
    run_copy(serial{}, in + done, step, out + done);
    done += step;
    const index_t left = n - done;
    if (left == 0) return {n, 0};
    const index_t now = ticks();
    const auto spent = greater_of<index_t>(now - std::exchange(start, now), 1);
    if (spent * left <= 2 * task_ticks * step) {
      // It ends on a multiple of 16, so that later vectors are aligned.
      step = done == 1 && n >= 32 ? (n / 8 | 15) : left;
      continue;
    }
    const auto worth_task = greater_of<index_t>(task_ticks * step / spent, 1);
    if (done == 1 && spent > task_ticks) had_long_items<In, Out> = true;
    // A shorter time may be mostly the clock's own, or at first that of a page fault.
    if (spent > (done == 1 ? task_ticks : task_ticks / 16)) return {done, worth_task};
    step = lesser(left, greater_of(worth_task / 8, 2 * step));
  }
}

template <class In, class Out>
RAMJET_OUT_OF_LINE void share_copy(parallel backend, In in, index_t n, Out out, index_t piece) {
  const bool streams = outgrows_caches<Out>(n);
  piece = lesser(piece, ceil_div<index_t>(n, team_size(backend)));
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    const index_t start = ticks();
    host::write_part(in + begin, end - begin, out + begin, streams);
    if (task == 0) had_long_items<In, Out> = ticks() - start > task_ticks * end;
  });
}

template <indexed_iterator In, indexed_iterator Out>
Out run_copy(parallel backend, In in, index_t n, Out out) {
  timed_start start{0, task_items(n)};
  if constexpr (plain_copy<In, Out> || plain_swap<In>) {
    if (n <= 2 * least_task_items) return run_copy(serial{}, in, n, out);
  } else if (had_long_items<In, Out>.load(std::memory_order_relaxed) &&
             n <= 8 * team_size(backend)) {
    // Timing the first of a few long items would keep the others waiting.
    start.worth_task = 1;
  } else if (n < 16 * least_task_items) {
    start = host::copy_while_quick(in, n, out);
  }
  if (start.done < n)
    host::share_copy(backend, in + start.done, n - start.done, out + start.done, start.worth_task);
  return out + n;
}

}  // namespace ramjet::detail::host
