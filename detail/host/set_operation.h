// The engine for set operations. Its two ranges are not both empty. It returns how many items it
// wrote.
#pragma once

#include <ramjet/detail/host/relay.h>
#include <ramjet/detail/host/set_tile.h>

#include <memory>
#include <utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Moves the output along.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE index_t set_in_order(A a, index_t a_count, B b, index_t b_count, Out& out,
                                        Order order, set_rule rule) {
  index_t written = 0;
  // Returns whether the range has more.
  const auto take = [&](auto& from, index_t& left, bool wanted) {
    if (wanted) {
      host::pass_item(from, out);
      ++written;
    } else {
      host::skip_item(from);
    }
    return --left > 0;
  };
  for (bool more = a_count > 0 && b_count > 0; more;) {
    if (order(detail::item_of(a.keys), detail::item_of(b.keys))) {
      more = take(a, a_count, rule.first_alone);
    } else if (order(detail::item_of(b.keys), detail::item_of(a.keys))) {
      more = take(b, b_count, rule.second_alone);
    } else {
      take(a, a_count, rule.pairs);
      more = take(b, b_count, false) && a_count > 0;
    }
  }
  if (!rule.first_alone) a_count = 0;
  if (!rule.second_alone) b_count = 0;
  host::pass_items(a, a_count, out);
  host::pass_items(b, b_count, out);
  return written + a_count + b_count;
}

template <class A, class B, class Out, class Order>
index_t set_in_tiles(parallel backend, const A& a, index_t a_count, const B& b, index_t b_count,
                     const Out& out, const Order& order, set_rule rule) {
  struct progress {
    set_place read;
    index_t written = 0;
  };
  const index_t n = a_count + b_count;
  const index_t tile = lesser(piece_items(n, most_branched_items, 64), most_set_tile_items);
  relay<progress> tiles(n, tile, {});
  const index_t room = tile + line_bytes;
  const auto picks = std::make_unique_for_overwrite<std::uint16_t[]>(room * team_size(backend));
  const auto work = [&](int member) {
    auto own = host::unbranched(order);
    tiles.take_tiles([&](index_t begin, index_t end) {
      const set_place from = host::set_place_at(a.keys, b.keys, {a_count, b_count}, begin, own);
      set_place until = host::set_place_at(a.keys, b.keys, {a_count, b_count}, end, own);
      if (until.is_behind(from)) until = from;
      set_tile own_tile(a + from.i, b + from.j, {until.i - from.i, until.j - from.j}, own, rule);
      const index_t count = own_tile.pick(&picks[room * member]);
      const index_t place = tiles.in_turn(begin, [&](progress& state) -> index_t {
        // Tiles of ranges that are not sorted may overlap, and would then overrun the output.
        if (from.is_behind(state.read)) return -1;
        return std::exchange(state, {until, state.written + count}).written;
      });
      if (place >= 0) own_tile.write(out + place);
    });
  };
  return tiles.run(backend, work).written;
}

// An output that is not indexed is moved along.
RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE index_t run_set_operation([[maybe_unused]] const Call& call, A a,
                                             index_t a_count, B b, index_t b_count, Out& out,
                                             Order order, set_rule rule) {
  if constexpr (indexed_keyed<A> && indexed_keyed<B> && indexed_keyed<Out> && on_cpu) {
    if (a_count + b_count > most_branched_items)
      return host::set_in_tiles(host::threads_of(call), a, a_count, b, b_count, out, order, rule);
  }
  return host::set_in_order(a, a_count, b, b_count, out, order, rule);
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
