// The engine for set operations. Its two ranges are not both empty. It returns how many items it
// wrote.
#pragma once

#include <ramjet/detail/host/relay.h>
#include <ramjet/detail/host/unbranched.h>
#include <ramjet/detail/merge_cuts.h>

#include <numeric>
#include <span>
#include <utility>
#include <vector>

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

// A place in both ranges.
struct set_place {
  index_t i = 0;
  index_t j = 0;

  [[nodiscard]] bool is_behind(const set_place& other) const { return i < other.i || j < other.j; }
};

// The place after about `rank` items, where no pair is split.
template <class A, class B, class Order>
[[gnu::noinline]] set_place set_place_at(const A& a, const B& b, set_place end, index_t rank,
                                         Order& order) {
  const auto [i, splits_pair] =
      detail::set_cut(item_reader<A>{a}, end.i, item_reader<B>{b}, end.j, rank, order);
  return {i, rank - i + (splits_pair ? 1 : 0)};
}

// Which items of a tile are written. They are numbered through the first range and then the second.
//
// With no branch, each step waits for the one before, so the tile is cut into lanes that step
// together.
class set_picks {
 public:
  static constexpr index_t most_items = 1 << 15;

  explicit set_picks(index_t tile) : picks_(tile + 1) {}

  // Returns how many it picks.
  template <class A, class B, class Order>
  index_t choose(A a, B b, set_place end, Order order, set_rule rule) {
    set_place at[lanes];
    set_place until[lanes];
    std::uint16_t* next[lanes];
    for (int l = 0; l < lanes; ++l) {
      if (l > 0) at[l] = until[l - 1];
      until[l] = host::set_place_at(a, b, end, (end.i + end.j) * (l + 1) / lanes, order);
      if (until[l].is_behind(at[l])) until[l] = at[l];
      first_[l] = next[l] = picks_.data() + at[l].i + at[l].j;
    }
    const bool wanted[] = {rule.pairs, rule.first_alone, rule.second_alone, rule.first_alone};
    const auto step = [&](int l) {
      auto& [i, j] = at[l];
      const index_t first = order(detail::item_of(a + i), detail::item_of(b + j));
      const index_t second = order(detail::item_of(b + j), detail::item_of(a + i)) & ~first;
      *next[l] = static_cast<std::uint16_t>(i + ((end.i + j - i) & -second));
      next[l] += wanted[first + 2 * second];
      i += 1 - second;
      j += 1 - first;
    };
    const auto safe_steps = [&](int l) {
      return lesser(until[l].i - at[l].i, until[l].j - at[l].j);
    };
    for (;;) {
      index_t steps = most_items;
      RAMJET_UNROLL_ON_CPU(3)
      for (int l = 0; l < lanes; ++l) steps = lesser(steps, safe_steps(l));
      if (steps == 0) break;
      for (; steps > 0; --steps) {
        RAMJET_UNROLL_ON_CPU(3)
        for (int l = 0; l < lanes; ++l) step(l);
      }
    }
    index_t count = 0;
    for (int l = 0; l < lanes; ++l) {
      while (safe_steps(l) > 0) step(l);
      last_[l] = next[l];
      if (rule.first_alone) pick_all(l, at[l].i, until[l].i);
      if (rule.second_alone) pick_all(l, end.i + at[l].j, end.i + until[l].j);
      count += last_[l] - first_[l];
    }
    return count;
  }

  template <class A, class B, class Out>
  void write(A a, index_t a_count, B b, Out out) const {
    index_t k = 0;
    for (int l = 0; l < lanes; ++l) {
      for (const index_t pick : std::span(first_[l], last_[l])) {
        const bool second = pick >= a_count;
        host::copy_either(second, a, lesser(pick, a_count), b,
                          greater_of<index_t>(pick - a_count, 0), out, k++);
      }
    }
  }

 private:
  static constexpr int lanes = 3;

  void pick_all(int lane, index_t begin, index_t end) {
    std::iota(last_[lane], last_[lane] + (end - begin), static_cast<std::uint16_t>(begin));
    last_[lane] += end - begin;
  }

  std::vector<std::uint16_t> picks_;
  std::uint16_t* first_[lanes] = {};
  std::uint16_t* last_[lanes] = {};
};

template <class A, class B, class Out, class Order>
index_t set_in_tiles(parallel backend, const A& a, index_t a_count, const B& b, index_t b_count,
                     const Out& out, const Order& order, set_rule rule) {
  struct progress {
    set_place read;
    index_t written = 0;
  };
  const index_t n = a_count + b_count;
  const index_t tile = lesser(piece_items(n, most_branched_items, 64), set_picks::most_items);
  relay<progress> tiles(n, tile, {});
  const auto work = [&] {
    auto own = host::unbranched(order);
    set_picks picks(tile);
    tiles.take_tiles([&](index_t begin, index_t end) {
      const set_place from = host::set_place_at(a.keys, b.keys, {a_count, b_count}, begin, own);
      set_place until = host::set_place_at(a.keys, b.keys, {a_count, b_count}, end, own);
      if (until.is_behind(from)) until = from;
      const set_place size{until.i - from.i, until.j - from.j};
      const index_t count = picks.choose(a.keys + from.i, b.keys + from.j, size, own, rule);
      const index_t place = tiles.in_turn(begin, [&](progress& state) -> index_t {
        // Tiles of ranges that are not sorted may overlap, and would then overrun the output.
        if (from.is_behind(state.read)) return -1;
        return std::exchange(state, {until, state.written + count}).written;
      });
      if (place >= 0) picks.write(a + from.i, size.i, b + from.j, out + place);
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
