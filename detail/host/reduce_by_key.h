// The engine for runs of equal keys. It takes n > 0 items and returns the number of runs.
#pragma once

#include <ramjet/detail/host/reduce.h>

namespace ramjet::detail::host {

// Moves `keys` past the run that it starts, which is at most `limit` long, and returns the length.
RAMJET_EITHER_SIDE
template <class Keys, class Equal>
RAMJET_HOST_DEVICE index_t skip_run(Keys& keys, index_t limit, Equal& equal) {
  value_t<Keys> previous = *keys;
  index_t length = 1;
  for (++keys; length < limit; ++length, ++keys) {
    value_t<Keys> key = *keys;
    if (!equal(previous, key)) break;
    previous = key;
  }
  return length;
}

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

// The runs that start in one task's items.
struct run_starts {
  index_t count = 0;
  index_t first = 0;
  index_t last = 0;
  index_t runs_before = 0;
  index_t end = 0;  // of the last one, which may lie many tasks further on
};

template <class Keys, class Equal>
run_starts find_run_starts(Keys keys, index_t begin, index_t end, Equal equal) {
  run_starts starts;
  index_t i = greater_of(begin - 1, index_t{0});
  keys += i;
  if (begin > 0) i += host::skip_run(keys, end - i, equal);
  for (starts.first = i; i < end; i += host::skip_run(keys, end - i, equal)) {
    starts.last = i;
    ++starts.count;
  }
  return starts;
}

template <indexed_iterator Keys, indexed_iterator Values, indexed_iterator KeysOut,
          indexed_iterator ValuesOut, class Equal, class Reduction>
index_t run_reduce_by_key(parallel backend, Keys keys, index_t n, Values values, KeysOut keys_out,
                          ValuesOut values_out, Equal equal, Reduction reduction) {
  const auto reduce_serially = [&](index_t begin, index_t end, index_t run) {
    return run_reduce_by_key(serial{}, keys + begin, end - begin, values + begin, keys_out + run,
                             values_out + run, equal, reduction);
  };
  const index_t piece = task_items(n);
  if (n <= piece) return reduce_serially(0, n, 0);

  std::vector<run_starts> tasks(static_cast<std::size_t>(ceil_div(n, piece)));
  for_each_task(n, piece, [&](index_t task, index_t begin, index_t end) {
    tasks[task] = host::find_run_starts(keys, begin, end, equal);
  });

  index_t runs = 0;
  run_starts* open = nullptr;
  for (run_starts& task : tasks) {
    if (task.count == 0) continue;
    if (open != nullptr) open->end = task.first;
    task.runs_before = runs;
    task.end = n;
    runs += task.count;
    open = &task;
  }

  // A run much longer than a task would hold up the team, so the team shares it afterwards.
  const auto ends_long = [&](const run_starts& task) { return task.end - task.last > 8 * piece; };
  for_each_task(n, piece, [&](index_t number, index_t /*begin*/, index_t /*end*/) {
    const run_starts& task = tasks[number];
    if (task.count == 0) return;
    reduce_serially(task.first, ends_long(task) ? task.last : task.end, task.runs_before);
  });
  for (const run_starts& task : tasks) {
    if (!ends_long(task)) continue;
    const index_t run = task.runs_before + task.count - 1;
    const value_t<Keys> key = keys[task.last];
    keys_out[run] = key;
    values_out[run] = run_reduce(backend, values + task.last, task.end - task.last, reduction);
  }
  return runs;
}

}  // namespace ramjet::detail::host
