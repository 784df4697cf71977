// The engine for runs of equal keys. It takes n > 0 items and returns the number of runs, or hands
// that to `count`.
#pragma once

#include <ramjet/detail/host/reduce.h>
#include <ramjet/detail/host/runs.h>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Reduction>
RAMJET_HOST_DEVICE index_t run_reduce_by_key(serial /*backend*/, Keys keys, index_t n,
                                             Values values, KeysOut keys_out, ValuesOut values_out,
                                             Equal equal, Reduction reduction) {
  index_t runs = 0;
  for (; n > 0; ++runs, ++keys_out, ++values_out) {
    const value_t<Keys> key = *keys;
    const index_t length = host::skip_run(keys, n, equal);
    *keys_out = key;
    *values_out = host::fold(values, length, reduction);
    n -= length;
  }
  return runs;
}

template <indexed_iterator Keys, indexed_iterator Values, indexed_iterator KeysOut,
          indexed_iterator ValuesOut, class Equal, class Reduction>
index_t run_reduce_by_key(parallel backend, Keys keys, index_t n, Values values, KeysOut keys_out,
                          ValuesOut values_out, Equal equal, Reduction reduction) {
  const auto alone = [&](index_t begin, index_t end, index_t run) {
    return run_reduce_by_key(serial{}, keys + begin, end - begin, values + begin, keys_out + run,
                             values_out + run, equal, reduction);
  };
  if (n <= task_items(n)) return alone(0, n, 0);
  return host::share_runs(
      backend, keys, n, equal, alone, [&](index_t begin, index_t end, index_t run) {
        const value_t<Keys> key = keys[begin];
        keys_out[run] = key;
        values_out[run] = run_reduce(backend, values + begin, end - begin, reduction);
      });
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Backend, class Keys, class Values, class KeysOut,
          class ValuesOut, class Equal, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_reduce_by_key(Backend backend, Keys keys, index_t n, Values values,
                                          KeysOut keys_out, ValuesOut values_out, Equal equal,
                                          Reduction reduction, Sink count) {
  count(0, run_reduce_by_key(backend, keys, n, values, keys_out, values_out, equal, reduction));
}

}  // namespace ramjet::detail::host
