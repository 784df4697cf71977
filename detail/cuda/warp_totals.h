// A warp's running total for each of some numbered keys, in shared memory.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// A whole warp calls each member but join_to(). The order of operations depends on which lanes have
// equal numbers, and not on the numbers themselves.
template <class Acc, int Capacity, bool IsSum>
class warp_totals {
 public:
  // The number of a lane that has no item.
  static constexpr int absent = -2;

  RAMJET_DEVICE void clear() {
    for (int number = hw::lane(); number < Capacity; number += warp_size) {
      if constexpr (IsSum) {
        totals_[number] = detail::no_addend<Acc>();  // nobody can tell that a sum started from zero
      } else {
        started_[number] = false;
      }
    }
    hw::sync_warp();
  }

  // While there are only so many numbers, each lane has room for totals of its own.
  static constexpr int most_apart = IsSum ? Capacity / warp_size : 0;

  template <class Op>
  RAMJET_DEVICE void add_apart(int number, const Acc& value, const Op& op) {
    if (number == absent) return;
    Acc& total = totals_[number * warp_size + hw::lane()];
    total = op(total, value);
  }

  // It comes after any add_apart(), and before all else.
  template <class Op>
  RAMJET_DEVICE void join_lanes(const Op& op) {
    Acc own = detail::no_addend<Acc>();
    RAMJET_NO_UNROLL
    for (int number = 0; number < most_apart; ++number) {
      const Acc total =
          warp::shuffle_index(warp::reduce(totals_[number * warp_size + hw::lane()], op), 0);
      if (number == hw::lane()) own = total;
    }
    clear();
    totals_[hw::lane()] = own;
    hw::sync_warp();
  }

  // Each lane joins its value with those of ever more of the earlier lanes that have its number.
  // The last of them then has them all. Numbers are under `known`.
  template <class Op>
  RAMJET_DEVICE void add(int number, Acc value, const Op& op, int known) {
    Acc& total = totals_[greater_of(number, 0)];
    if constexpr (IsSum && std::integral<Acc> && sizeof(Acc) == 4) {
      if (number != absent)
        hw::fetch_add(reinterpret_cast<unsigned*>(&total), static_cast<unsigned>(value));
    } else {
      const Acc so_far = total;
      const unsigned peers = peers_of(number, known);
      int before = hw::highest_one(peers & hw::lanes_below());
      while (hw::ballot(~0U, before >= 0) != 0) {
        const Acc earlier = warp::shuffle_index(value, before, warp::whole);
        const int further = warp::shuffle_index(before, before, warp::whole);
        if (before < 0) continue;
        value = op(earlier, value);
        before = further;
      }
      if (peers >> hw::lane() == 1) {
        total = has(number) ? op(so_far, value) : value;
        if constexpr (!IsSum) started_[number] = true;
      }
      hw::sync_warp();
    }
  }

  // Puts a number's total after `total`, which is not there unless `started`.
  template <class Op>
  RAMJET_DEVICE void join_to(Acc& total, bool& started, int number, const Op& op) {
    if (!has(number)) return;
    total = started ? op(total, totals_[number]) : totals_[number];
    started = true;
  }

 private:
  static_assert(Capacity <= 1 << 10);

  // The lanes that have this one's number. Each flips its own bit in the first word of its total,
  // which spoils that until the last of them writes it. A total with no whole word takes ballots.
  RAMJET_DEVICE unsigned peers_of(int number, [[maybe_unused]] int known) {
    const bool present = number != absent;
    if constexpr (alignof(Acc) >= 4) {
      auto* const word = reinterpret_cast<unsigned*>(&totals_[greater_of(number, 0)]);
      const unsigned unspoilt = *word;
      hw::sync_warp();
      if (present) hw::flip_bits(word, 1U << hw::lane());
      hw::sync_warp();
      const unsigned peers = present ? *word ^ unspoilt : 0;
      hw::sync_warp();
      return peers;
    } else {
      hw::sync_warp();
      const auto bits = static_cast<unsigned>(number);
      unsigned peers = hw::peers_of<6>(bits, hw::ballot(~0U, present) & (present ? ~0U : 0));
      if (known > 1 << 6) peers = hw::peers_of<2>(bits >> 6, peers);
      if (known > 1 << 8) peers = hw::peers_of<2>(bits >> 8, peers);
      return peers;
    }
  }

  [[nodiscard]] RAMJET_DEVICE bool has(int number) const {
    return IsSum || started_[IsSum ? 0 : number];
  }

  uninitialized<Acc, Capacity> totals_;
  bool started_[IsSum ? 1 : Capacity];
};

}  // namespace ramjet::detail::cuda
