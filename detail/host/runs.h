// Finding runs of equal keys, and sharing them out among threads.
#pragma once

#include <ramjet/detail/host/team.h>
#include <ramjet/detail/iterator_traits.h>

#include <vector>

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

// Threads call alone(begin, end, first_run) for items that make up whole runs. Then the calling
// thread calls together(begin, end, run) for each run that is too long for that. Every key has been
// read before the first call. Returns the number of runs.
template <class Keys, class Equal, class Alone, class Together>
index_t share_runs(parallel backend, Keys keys, index_t n, Equal equal, Alone alone,
                   Together together) {
  const index_t piece = task_items(n);
  std::vector<run_starts> tasks(static_cast<std::size_t>(ceil_div(n, piece)));
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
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

  const auto ends_long = [&](const run_starts& task) {
    return holds_up_team(task.end - task.last, piece);
  };
  for_each_task(backend, n, piece, [&](index_t number, index_t /*begin*/, index_t /*end*/) {
    const run_starts& task = tasks[number];
    if (task.count > 0) alone(task.first, ends_long(task) ? task.last : task.end, task.runs_before);
  });
  for (const run_starts& task : tasks) {
    if (ends_long(task)) together(task.last, task.end, task.runs_before + task.count - 1);
  }
  return runs;
}

}  // namespace ramjet::detail::host
