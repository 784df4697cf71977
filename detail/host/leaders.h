// The engines for extrema and for searches. The range is not empty.
#pragma once

#include <ramjet/detail/host/team.h>
#include <ramjet/detail/iterator_traits.h>
#include <ramjet/detail/leaders.h>

#include <atomic>
#include <vector>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Contest>
RAMJET_HOST_DEVICE places_of<Contest> run_contest(serial /*backend*/, In in, index_t n,
                                                  Contest contest) {
  static_assert(Contest::count <= 2);
  value_t<In> holders[] = {*in, *in};
  places_of<Contest> places{};
  for (index_t i = 1; i < n; ++i) {
    value_t<In> item = *++in;
    for (int rule = 0; rule < Contest::count; ++rule) {
      if (!contest.beats(rule, item, holders[rule])) continue;
      holders[rule] = item;
      places.item[rule] = i;
    }
  }
  return places;
}

template <indexed_iterator In, class Contest>
places_of<Contest> run_contest(parallel backend, In in, index_t n, Contest contest) {
  const index_t piece = task_items(n);
  std::vector<places_of<Contest>> parts(static_cast<std::size_t>(ceil_div(n, piece)));
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    parts[task] = run_contest(serial{}, in + begin, end - begin, contest);
    for (index_t& place : parts[task].item) place += begin;
  });
  places_of<Contest> places = parts.front();
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    for (int rule = 0; rule < Contest::count; ++rule) {
      value_t<In> challenger = *(in + part->item[rule]);
      value_t<In> holder = *(in + places.item[rule]);
      if (contest.beats(rule, challenger, holder)) places.item[rule] = part->item[rule];
    }
  }
  return places;
}

// The place of the first flag that is set, or n.
RAMJET_EITHER_SIDE
template <class Flags>
RAMJET_HOST_DEVICE index_t run_find(serial /*backend*/, Flags flags, index_t n) {
  index_t place = 0;
  for (; place < n && !*flags; ++place) ++flags;
  return place;
}

// Each stretch is twice as long as all before it, so the work is in proportion to the answer.
template <indexed_iterator Flags>
index_t run_find(parallel backend, Flags flags, index_t n) {
  std::atomic<index_t> first = n;
  for (index_t done = 0; done < first;) {
    const index_t length = lesser(n - done, greater_of(2 * done, least_task_items));
    for_each_task(backend, length, task_items(length),
                  [&](index_t /*task*/, index_t begin, index_t end) {
                    index_t known = first.load(std::memory_order_relaxed);
                    if (known < done + begin) return;
                    const index_t place =
                        done + begin + run_find(serial{}, flags + (done + begin), end - begin);
                    while (place < done + end && place < known &&
                           !first.compare_exchange_weak(known, place)) {
                    }
                  });
    done += length;
  }
  return first;
}

}  // namespace ramjet::detail::host
