// One thread's part of a set operation. It picks the items to write before it knows where they go.
#pragma once

#include <ramjet/detail/host/rhythm.h>
#include <ramjet/detail/host/unbranched.h>
#include <ramjet/detail/merge_cuts.h>

#include <algorithm>
#include <span>
#include <utility>

namespace ramjet::detail::host {

// A pick numbers an item through the tile's first range and then its second, in 16 bits.
constexpr index_t most_set_tile_items = 1 << 15;

// A place in both ranges.
struct set_place {
  index_t i = 0;
  index_t j = 0;

  [[nodiscard]] bool is_behind(const set_place& other) const { return i < other.i || j < other.j; }
};

// The place after `rank` items, or one more where that would split a pair.
template <class A, class B, class Order>
[[gnu::noinline]] set_place set_place_at(const A& a, const B& b, set_place end, index_t rank,
                                         Order& order) {
  const auto [i, splits_pair] =
      detail::set_cut(item_reader<A>{a}, end.i, item_reader<B>{b}, end.j, rank, order);
  return {i, rank - i + (splits_pair ? 1 : 0)};
}

struct set_lane {
  set_place at;
  set_place until;
  std::uint16_t* first;  // of its picks
  std::uint16_t* next;
  rhythm pace;

  void pick_run(bool wanted, index_t item, index_t count) {
    if (!wanted) return;
    for (index_t k = 0; k < count; ++k) next[k] = static_cast<std::uint16_t>(item + k);
    next += count;
  }
};

// With no branch, each step waits for the one before, so it is cut into lanes that step together.
template <class A, class B, class Order>
class set_tile {
 public:
  set_tile(const A& a, const B& b, set_place end, const Order& order, set_rule rule)
      : a_(a), b_(b), end_(end), order_(order), rule_(rule) {}

  // `picks` has room for every item. Returns how many are picked.
  index_t pick(std::uint16_t* picks) {
    set_place at;
    for (int l = 0; l < 3; ++l) {
      set_place until =
          host::set_place_at(a_.keys, b_.keys, end_, (end_.i + end_.j) * (l + 1) / 3, order_);
      if (until.is_behind(at)) until = at;
      lanes_[l] = {at, until, picks + at.i + at.j, picks + at.i + at.j, {}};
      at = until;
    }
    step_together(lanes_[0], lanes_[1], lanes_[2]);
    index_t count = 0;
    for (set_lane& lane : lanes_) {
      step_together(lane);
      lane.pick_run(rule_.first_alone, lane.at.i, lane.until.i - lane.at.i);
      lane.pick_run(rule_.second_alone, end_.i + lane.at.j, lane.until.j - lane.at.j);
      count += lane.next - lane.first;
    }
    return count;
  }

  template <class Out>
  void write(Out out) const {
    const A a = a_;
    const B b = b_;
    const index_t a_count = end_.i;
    index_t k = 0;
    for (const set_lane& lane : lanes_) {
      for (const std::uint16_t* next = lane.first; next != lane.next;) {
        const auto count = lesser<index_t>(lane.next - next, stretch);
        if (count == stretch && is_stretch(next)) {
          if (*next < a_count) {
            host::copy_keyed(a + *next, stretch, out + k);
          } else if constexpr (A::has_values == B::has_values) {
            host::copy_keyed(b + (*next - a_count), stretch, out + k);
          }
          k += stretch;
        } else {
          for (const index_t pick : std::span(next, count)) {
            const index_t i = lesser(pick, a_count);
            host::copy_either<false>(pick >= a_count, a, i, b, pick - i, out, k++);
          }
        }
        next += count;
      }
    }
  }

 private:
  static constexpr int stretch = 16;

  // Whether so many picks are neighbours in one range.
  bool is_stretch(const std::uint16_t* picks) const {
    if (picks[stretch - 1] - picks[0] != stretch - 1) return false;
    std::uint16_t strays = 0;
    for (int k = 0; k < stretch; ++k) strays |= static_cast<std::uint16_t>(picks[k] - picks[0] - k);
    return strays == 0 && (picks[0] < end_.i) == (picks[stretch - 1] < end_.i);
  }

  bool first_leads(index_t i, index_t j) {
    return order_(detail::item_of(a_.keys + i), detail::item_of(b_.keys + j));
  }

  bool second_leads(index_t i, index_t j) {
    return order_(detail::item_of(b_.keys + j), detail::item_of(a_.keys + i));
  }

  // Does any rounds that have no pairs, or only pairs of one key, or have a rhythm. Returns how
  // many steps may follow.
  [[gnu::noinline]] index_t ready(set_lane& lane) {
    constexpr index_t round = round_items;
    auto& [i, j] = lane.at;
    for (;;) {
      const index_t a_items = lesser(lane.until.i - i, round);
      const index_t b_items = lesser(lane.until.j - j, round);
      if (a_items == 0 || b_items == 0) return 0;
      host::read_ahead<round>(a_.keys + i);
      host::read_ahead<round>(b_.keys + j);
      const index_t i_far = i + a_items - 1;
      const index_t j_far = j + b_items - 1;
      if (a_items == round && first_leads(i_far, j)) {
        lane.pick_run(rule_.first_alone, std::exchange(i, i + round), round);
      } else if (b_items == round && second_leads(i, j_far)) {
        lane.pick_run(rule_.second_alone, end_.i + std::exchange(j, j + round), round);
      } else if (lesser(a_items, b_items) == round && !first_leads(i, j_far) &&
                 !second_leads(i_far, j)) {
        lane.pick_run(rule_.pairs, std::exchange(i, i + round), round);
        j += round;
      } else if (lane.pace.wants_branches()) {
        lane.pace.observe(branch_until(lane, {i_far + 1, j_far + 1}));
      } else {
        return lesser(lesser(lane.until.i - i, lane.until.j - j), 2 * round);
      }
    }
  }

  turns branch_until(set_lane& lane, set_place until) {
    auto [i, j] = lane.at;
    std::uint16_t* next = lane.next;
    const set_rule rule = rule_;
    turns taken;
    const auto pick = [&](unsigned way, bool wanted, index_t item) {
      taken.add(way);
      *next = static_cast<std::uint16_t>(item);
      next += wanted;
    };
    while (i < until.i && j < until.j) {
      if (first_leads(i, j)) {
        pick(1, rule.first_alone, i++);
      } else if (second_leads(i, j)) {
        pick(2, rule.second_alone, end_.i + j++);
      } else {
        pick(0, rule.pairs, i++);
        ++j;
      }
    }
    lane.at = {i, j};
    lane.next = next;
    return taken;
  }

  // Until one of them comes to the end of a range.
  template <class... Lanes>
  void step_together(Lanes&... lanes) {
    const bool wanted[] = {rule_.pairs, rule_.first_alone, rule_.second_alone};
    const auto step = [&](set_lane& lane) {
      auto& [i, j] = lane.at;
      const index_t first = first_leads(i, j);
      const index_t second = index_t{second_leads(i, j)} & ~first;
      *lane.next = static_cast<std::uint16_t>(i + ((end_.i + j - i) & -second));
      lane.next += wanted[first + 2 * second];
      i += 1 - second;
      j += 1 - first;
    };
    for (;;) {
      const index_t steps = std::min({ready(lanes)...});
      if (steps == 0) return;
      // Copies stay in registers.
      [&](Lanes... own) {
        for (index_t k = 0; k < steps; ++k) (step(own), ...);
        ((lanes = own), ...);
      }(lanes...);
    }
  }

  A a_;
  B b_;
  set_place end_;
  Order order_;
  set_rule rule_;
  set_lane lanes_[3] = {};
};

}  // namespace ramjet::detail::host
