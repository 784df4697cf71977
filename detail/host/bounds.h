// The engine for searches in n sorted items, for count > 0 needles.
#pragma once

#include <ramjet/detail/host/team.h>
#include <ramjet/detail/searches.h>

namespace ramjet::detail::host {

// This form moves the output along.
RAMJET_EITHER_SIDE
template <class Items, class Needles, class Out, class Search>
RAMJET_HOST_DEVICE void run_bounds(serial /*backend*/, Items items, index_t n, Needles needles,
                                   index_t count, Out& out, Search search) {
  for (; count > 0; --count, ++needles, ++out) {
    auto&& needle = detail::item_of(needles);
    *out = detail::search_for(items, n, needle, search);
  }
}

template <class Items, indexed_iterator Needles, indexed_iterator Out, class Search>
void run_bounds(parallel backend, Items items, index_t n, Needles needles, index_t count, Out& out,
                Search search) {
  // A search costs as much as many cheap items.
  constexpr index_t cost = 16;
  for_each_task(backend, count, task_items(count) / cost,
                [&](index_t /*task*/, index_t begin, index_t end) {
                  Out to = out + begin;
                  run_bounds(serial{}, items, n, needles + begin, end - begin, to, search);
                });
}

}  // namespace ramjet::detail::host
