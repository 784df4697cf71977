// The engines for extrema and for searches. The range is not empty.
#pragma once

#include <ramjet/detail/host/flags.h>
#include <ramjet/detail/host/team.h>
#include <ramjet/detail/leaders.h>

#include <atomic>
#include <vector>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

template <class T, class Contest>
struct standings {
  static_assert(Contest::count <= 2);
  Contest contest;
  T holders[2];
  places_of<Contest> places;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void enter(T item, index_t place) {
    for (int rule = 0; rule < Contest::count; ++rule) {
      if (!contest.beats(rule, item, holders[rule])) continue;
      holders[rule] = item;
      places.item[rule] = place;
    }
  }

  // Few blocks have a new leader, and the rest are passed over at the speed of vectors.
  template <class In>
  void enter_block(In& in, index_t place) {
    host::read_far_ahead<block_items>(in);
    block_of<In> items(in);
    int challenged = 0;
    for (int rule = 0; rule < Contest::count; ++rule) {
      T holder = holders[rule];
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = 0; i < block_items; ++i) {
        T item = items[i];
        challenged |= contest.beats(rule, item, holder) ? -1 : 0;
      }
    }
    if (challenged == 0) return;
    for (int i = 0; i < block_items; ++i) enter(items[i], place + i);
  }
};

RAMJET_EITHER_SIDE
template <class In, class Contest>
RAMJET_HOST_DEVICE places_of<Contest> run_contest(serial /*backend*/, In in, index_t n,
                                                  Contest contest) {
  const value_t<In> first = *in;
  standings<value_t<In>, Contest> best{contest, {first, first}, {}};
  index_t i = 1;
  ++in;
  if constexpr (light_item<value_t<In>>) {
    for (; n - i >= block_items; i += block_items) best.enter_block(in, i);
  }
  for (; i < n; ++i, ++in) best.enter(*in, i);
  return best.places;
}

template <indexed_iterator In, class Contest>
places_of<Contest> run_contest(parallel backend, In in, index_t n, Contest contest) {
  const index_t piece = task_items(n);
  if (n <= piece) return run_contest(serial{}, in, n, contest);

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

// The place of the first flag that is set in whole blocks from `place`, or the end of those.
template <class Flags>
index_t find_in_blocks(Flags flags, index_t place, index_t end) {
  for (; place < end; place += block_items) {
    host::read_far_ahead<block_items>(flags);
    const mask set = host::mask_where([&](int /*i*/) {
      const bool flag = *flags;
      ++flags;
      return flag;
    });
    if (set != 0) return place + std::countr_zero(set);
  }
  return end;
}

// The place of the first flag that is set, or n. It tests at most twice as many as it must.
RAMJET_EITHER_SIDE
template <class Flags>
RAMJET_HOST_DEVICE index_t run_find(serial /*backend*/, Flags flags, index_t n) {
  const index_t singly = on_cpu && n >= 2 * block_items ? block_items + n % block_items : n;
  for (index_t place = 0; place < singly; ++place, ++flags) {
    if (*flags) return place;
  }
  if constexpr (on_cpu) {
    if (singly < n) return host::find_in_blocks(host::past_start(flags), singly, n);
  }
  return n;
}

// Each stretch is many times as long as all before it, so there are few, and the work is still in
// proportion to the answer. The first takes less time than waking the team would.
template <indexed_iterator Flags>
index_t run_find(parallel backend, Flags flags, index_t n) {
  index_t done = n <= least_task_items ? n : least_task_items / 8;
  const index_t early = run_find(serial{}, flags, done);
  if (early < done || done == n) return early;

  std::atomic<index_t> first = n;
  while (done < first) {
    const index_t length = lesser(n - done, 256 * done);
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

RAMJET_END_EITHER_SIDE
