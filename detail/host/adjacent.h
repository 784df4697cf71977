// The engine for a function of each item and the one before, whose output may be its input.
#pragma once

#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/flags.h>

#include <vector>

namespace ramjet::detail::host {

// For n items that follow `before`. Returns the end of the output.
RAMJET_EITHER_SIDE
template <class In, class Out, class F>
RAMJET_HOST_DEVICE Out write_adjacent(value_t<In> before, In in, index_t n, Out out, F f) {
  for (; n > 0; --n, ++in, ++out) {
    value_t<In> item = *in;
    *out = f(before, item);
    before = item;
  }
  return out;
}

// Between two different arrays this is a plain transform. Returns whether it was.
template <class Backend, class In, class Out, class F>
bool transform_adjacent(Backend backend, const In& in, index_t n, const Out& out, F& f) {
  if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out>) {
    if (static_cast<const volatile void*>(in) != out) {
      adjacent_iterator<In, F> results(in, f);
      *out = *results;
      if (n > 1) run_copy(backend, host::past_start(++results), n - 1, out + 1);
      return true;
    }
  }
  return false;
}

RAMJET_EITHER_SIDE
template <class In, class Out, class F>
RAMJET_HOST_DEVICE Out run_adjacent([[maybe_unused]] serial backend, In in, index_t n, Out out,
                                    F f) {
  if constexpr (on_cpu && indexed_iterator<Out>) {
    if (host::transform_adjacent(backend, in, n, out, f)) return out + n;
  }
  const value_t<In> first = *in;
  *out = f.first(first);
  return host::write_adjacent(first, ++in, n - 1, ++out, f);
}

template <indexed_iterator In, indexed_iterator Out, class F>
Out run_adjacent(parallel backend, In in, index_t n, Out out, F f) {
  const index_t piece = task_items(n);
  if (n <= piece) return run_adjacent(serial{}, in, n, out, f);
  if (host::transform_adjacent(backend, in, n, out, f)) return out + n;

  std::vector<value_t<In>> last_items;
  for (index_t end = piece; end < n; end += piece) last_items.push_back(*(in + (end - 1)));
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    if (task == 0) {
      run_adjacent(serial{}, in, end, out, f);
    } else {
      host::write_adjacent(last_items[task - 1], in + begin, end - begin, out + begin, f);
    }
  });
  return out + n;
}

}  // namespace ramjet::detail::host
