// The engine for selections. It takes n > 0 flagged items, and returns how many are chosen.
#pragma once

#include <ramjet/detail/flagged.h>
#include <ramjet/detail/host/copy.h>

#include <iterator>
#include <vector>

namespace ramjet::detail::host {

template <class Out>
concept indexed_output = indexed_iterator<Out> || std::same_as<Out, no_output>;

// This form moves the outputs along.
RAMJET_EITHER_SIDE
template <class In, class Chosen, class Others>
RAMJET_HOST_DEVICE index_t run_select(serial /*backend*/, In in, index_t n, Chosen& out,
                                      [[maybe_unused]] Others& others) {
  index_t chosen = 0;
  for (; n > 0; --n, ++in) {
    const value_t<In> next = *in;
    if (next.chosen) {
      *out = next.item;
      ++out;
      ++chosen;
    } else if constexpr (!std::same_as<Others, no_output>) {
      *others = next.item;
      ++others;
    }
  }
  return chosen;
}

// A few dozen tasks at a time set their items aside, and then write them. All that they write over
// has been read by then.
template <indexed_iterator In, indexed_iterator Chosen, indexed_output Others>
index_t run_select(parallel backend, In in, index_t n, Chosen& out, Others& others) {
  constexpr index_t piece = least_task_items;
  constexpr index_t tasks = 64;
  constexpr bool keeps_others = !std::same_as<Others, no_output>;
  if (n <= piece) return run_select(serial{}, in, n, out, others);

  using items = std::vector<decltype(value_t<In>::item)>;
  struct alignas(64) part {
    items chosen;
    items others;
    index_t chosen_before;
  };
  std::vector<part> parts(tasks);
  index_t chosen = 0;
  for (index_t done = 0; done < n; done += tasks * piece) {
    const index_t length = lesser(n - done, tasks * piece);
    for_each_task(backend, length, piece, [&](index_t task, index_t begin, index_t end) {
      part& own = parts[task];
      own.chosen.clear();
      own.others.clear();
      auto to_chosen = std::back_inserter(own.chosen);
      auto to_others = [&] {
        if constexpr (keeps_others) {
          return std::back_inserter(own.others);
        } else {
          return no_output{};
        }
      }();
      run_select(serial{}, in + (done + begin), end - begin, to_chosen, to_others);
    });
    for (index_t task = 0; task * piece < length; ++task) {
      parts[task].chosen_before = chosen;
      chosen += std::ssize(parts[task].chosen);
    }
    for_each_task(backend, length, piece, [&](index_t task, index_t begin, index_t /*end*/) {
      const part& own = parts[task];
      run_copy(serial{}, own.chosen.begin(), std::ssize(own.chosen), out + own.chosen_before);
      if constexpr (keeps_others) {
        run_copy(serial{}, own.others.begin(), std::ssize(own.others),
                 others + (done + begin - own.chosen_before));
      }
    });
  }
  return chosen;
}

}  // namespace ramjet::detail::host
