// The engine for searches in n sorted items, for count > 0 needles.
#pragma once

#include <ramjet/detail/host/unbranched.h>
#include <ramjet/detail/searches.h>
#include <ramjet/detail/uninitialized.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Moves the output along.
RAMJET_EITHER_SIDE
template <class Items, class Needles, class Out, class Search>
RAMJET_HOST_DEVICE void search_in_turn(const Items& items, index_t n, Needles needles,
                                       index_t count, Out& out, Search search) {
  for (; count > 0; --count, ++needles, ++out) {
    auto&& needle = detail::item_of(needles);
    *out = detail::search_for(items, n, needle, search);
  }
}

// Searches that step together have no branch to mispredict, and wait for memory at the same time.
constexpr int search_lanes = 32;

// Sets each lane's position, which is in [low, high]. Returns whether none is at an end of that
// window short of the items' own, where it might belong outside.
template <class Items, class Needle, class Search>
bool search_window(Items items, index_t n, index_t low, index_t high, Needle* needles, int lanes,
                   index_t* positions, Search& search) {
  for (int lane = 0; lane < lanes; ++lane) positions[lane] = low;
  for (index_t choices = high - low + 1; choices > 1; choices -= choices / 2) {
    const index_t step = choices / 2;
    // From an array, since clang would make a branch of any other choice.
    const index_t moves[] = {0, step};
    const Items probes = items + (step - 1);
    RAMJET_UNROLL_ON_CPU(4)
    for (int lane = 0; lane < lanes; ++lane) {
      auto&& item = detail::item_of(probes + positions[lane]);
      positions[lane] += moves[search.passes(item, needles[lane]) ? 1 : 0];
    }
  }
  const index_t first = low == 0 ? -1 : low;
  const index_t last = high == n ? -1 : high;
  bool inside = true;
  for (int lane = 0; lane < lanes; ++lane)
    inside &= positions[lane] != first && positions[lane] != last;
  return inside;
}

// Needles in order land close together, so the search first tries a window about the last ones.
template <class Items, class Needles, class Out, class Search>
void search_abreast(const Items& items, index_t n, Needles needles, index_t count, Out out,
                    Search search) {
  using needle = value_t<Needles>;
  uninitialized<needle, search_lanes> held;
  index_t positions[search_lanes];
  index_t low = 0;
  index_t high = n;
  for (; count > 0; count -= search_lanes) {
    const auto lanes = static_cast<int>(lesser<index_t>(count, search_lanes));
    for (int lane = 0; lane < lanes; ++lane, ++needles) ::new (&held[lane]) needle(*needles);
    while (!host::search_window(items, n, low, high, held.data(), lanes, positions, search)) {
      low = 0;
      high = n;
    }
    index_t least = n;
    index_t greatest = 0;
    for (int lane = 0; lane < lanes; ++lane, ++out) {
      *out = search.result(items, n, positions[lane], held[lane]);
      least = lesser(least, positions[lane]);
      greatest = greater_of(greatest, positions[lane]);
    }
    const index_t span = lesser(greatest - least, n / 4) + 4;
    const bool close = span < n / 16;
    low = close ? greater_of<index_t>(0, least - (positions[0] > least ? 2 * span : 1)) : 0;
    high = close ? lesser(n, greatest + 2 * span) : n;
  }
}

template <class Items, class Needles, class Out, template <class> class Search, class Order>
void search_pieces(parallel backend, const Items& items, index_t n, const Needles& needles,
                   index_t count, const Out& out, const Search<Order>& search) {
  const index_t piece = count <= 1024 ? count : piece_items(count, 512, 1024);
  host::for_each_piece(backend, count, piece, [&](index_t /*piece*/, index_t begin, index_t end) {
    Out to = out + begin;
    using needle = value_t<Needles>;
    if constexpr (indexed_iterator<Items> && std::is_trivially_destructible_v<needle> &&
                  std::is_copy_constructible_v<needle> && sizeof(needle) <= line_bytes) {
      auto order = host::unbranched(search.order);
      host::search_abreast(items, n, needles + begin, end - begin, to,
                           Search<decltype(order)>{{order}});
    } else {
      host::search_in_turn(items, n, needles + begin, end - begin, to, search);
    }
  });
}

// An output that is not indexed is moved along.
RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class Items, class Needles, class Out, class Search>
RAMJET_HOST_DEVICE void run_bounds([[maybe_unused]] const Call& call, Items items, index_t n,
                                   Needles needles, index_t count, Out& out, Search search) {
  if constexpr (indexed_iterator<Needles> && indexed_iterator<Out> && on_cpu) {
    host::search_pieces(host::threads_of(call), items, n, needles, count, out, search);
  } else {
    host::search_in_turn(items, n, needles, count, out, search);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
