// Putting one tile in the order of one digit, stably, in shared memory.
//
// Each warp counts its keys' digits, and a scan turns the counts into places. A key then takes the
// next place for its digit. Where several lanes have one digit, the careful way finds them by
// ballots. The quick way leaves their order to the hardware, and so has to be checked.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/digit_counts.h>
#include <ramjet/detail/cuda/keyed_items.h>

#include <cuda/std/utility>

namespace ramjet::detail::cuda {

template <class KeyType, class Value, class Order, bool Wide>
struct digit_tile {
  using Key = KeyType;
  using order = Order;
  // A large value stays where it is, and the tile has its index instead.
  static constexpr bool points_to_values = sizeof(Value) > 16;
  using Carried = std::conditional_t<points_to_values, int, Value>;

  static constexpr thread_tiling tiling = radix_tiling(sizeof(Key), value_bytes<Carried>, Wide);
  static constexpr int threads = tiling.threads;
  static constexpr int warps = threads / warp_size;
  static constexpr int most_rounds = tiling.thread_items;
  static constexpr int capacity = tiling.tile_items();
  // A thread has all its rounds, or a multiple of this many. Their accesses overlap.
  static constexpr int group = budget.radix_group;
  static_assert(threads >= radix, "each digit has a thread");

  struct storage {
    keyed_items<Key, Carried, capacity> items;
    alignas(16) unsigned places[warps][radix];
    block::scan_storage<int, threads, block::scan_algorithm::warp_shuffles> scan;
  };

  // Of the digit that has this thread's number.
  struct share {
    int start;
    int count;
  };

  storage& memory;
  int count;
  int rounds;
  keyed_items<Key, Carried, most_rounds> own{};

  // Places past the end get keys that stay there.
  template <class Range>
  RAMJET_DEVICE void load_keys(const Range& range) {
    const auto from = range.keys + first();
    const int left = count - first();
    for_rounds([&](int round) {
      ::new (&own.keys[round]) Key(Order::last());
      if (round * warp_size < left) own.keys[round] = *(from + round * warp_size);
    });
  }

  template <class Range>
  RAMJET_DEVICE void load_values(const Range& range) {
    const auto from = range.values + first();
    const int left = count - first();
    for_rounds([&](int round) {
      if constexpr (points_to_values) {
        own.values[round] = first() + round * warp_size;
      } else if constexpr (Range::has_values) {
        if (round * warp_size < left) ::new (&own.values[round]) Value(*(from + round * warp_size));
      }
    });
  }

  // Takes the items as the last scatter left them.
  RAMJET_DEVICE void reload() {
    for_rounds([&](int round) { own.take(round, memory.items, first() + round * warp_size); });
  }

  // The whole block calls each of the rest. This one ends with a barrier.
  RAMJET_DEVICE void count_digits(int place) {
    unsigned* const counts = warp_places();
    detail::write_words(counts + 4 * hw::lane(), word<16>{});
    detail::write_words(counts + 4 * hw::lane() + radix / 2, word<16>{});
    hw::sync_warp();
    for_rounds([&](int round) { hw::add_one(counts + digit(own.keys[round], place)); });
    hw::sync_block();
  }

  // Calls announce(count) as soon as it can. The places are complete after the next barrier.
  template <class Announce>
  RAMJET_DEVICE share find_places(Announce announce) {
    const int digit = hw::thread_x();
    unsigned total = 0;
    if (has_digit()) {
      RAMJET_UNROLL
      for (int warp = 0; warp < warps; ++warp) total += memory.places[warp][digit];
      announce(static_cast<int>(total));
    }
    int start = static_cast<int>(total);
    block::exclusive_scan(memory.scan, start, 0, cstd::plus<int>{});
    if (has_digit()) {
      auto next = static_cast<unsigned>(start);
      RAMJET_UNROLL
      for (int warp = 0; warp < warps; ++warp)
        next += cstd::exchange(memory.places[warp][digit], next);
    }
    return {start, static_cast<int>(total)};
  }

  template <bool Careful>
  RAMJET_DEVICE void scatter(int place) {
    unsigned* const places = warp_places();
    const unsigned lanes_below = hw::lanes_below();
    for_groups([&](auto for_group) {
      unsigned to[group];
      for_group([&](int round, int k) {
        const int mine = digit(own.keys[round], place);
        if constexpr (Careful) {
          const unsigned peers = hw::peers_of<8>(static_cast<unsigned>(mine));
          to[k] = places[mine] + static_cast<unsigned>(hw::count_ones(peers & lanes_below));
          hw::sync_warp();
          if (peers >> hw::lane() == 1) places[mine] = to[k] + 1;
          hw::sync_warp();
        } else {
          to[k] = hw::take_turn(places + mine);
        }
      });
      for_group([&](int round, int k) { memory.items.take(static_cast<int>(to[k]), own, round); });
    });
  }

  // Item i goes to `to + i + shift(key)`, and check(i, key) sees it. `range` is as for the loads.
  template <class Range, class To, class Shift, class Check>
  RAMJET_DEVICE void write(const Range& range, const To& to, Shift shift, Check check) {
    const auto write_some = [&]<int Items>(int first, cstd::integral_constant<int, Items>) {
      uninitialized<Key, Items> keys;
      index_t shifts[Items];
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) ::new (&keys[k]) Key(memory.items.keys[first + k * threads]);
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) {
        shifts[k] = shift(keys[k]);
        check(first + k * threads, keys[k]);
      }
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) {
        const int i = first + k * threads;
        const To at = to + (first + shifts[k]) + k * threads;
        *at.keys = keys[k];
        if constexpr (points_to_values) {
          *at.values = static_cast<Value>(*(range.values + memory.items.values[i]));
        } else if constexpr (Range::has_values) {
          *at.values = memory.items.values[i];
        }
      }
    };
    constexpr int items = points_to_values ? 1 : budget.radix_write_group;
    int i = hw::thread_x();
    RAMJET_NO_UNROLL
    for (; i + (items - 1) * threads < count; i += items * threads)
      write_some(i, cstd::integral_constant<int, items>{});
    RAMJET_NO_UNROLL
    for (; items > 1 && i < count; i += threads) write_some(i, cstd::integral_constant<int, 1>{});
  }

  RAMJET_DEVICE static bool has_digit() { return threads == radix || hw::thread_x() < radix; }

  RAMJET_DEVICE static int digit(const Key& key, int place) {
    return hw::byte_of(Order::code(key), place);
  }

  [[nodiscard]] RAMJET_DEVICE int first() const {
    return (hw::thread_x() & -warp_size) * rounds + hw::lane();
  }

  [[nodiscard]] RAMJET_DEVICE unsigned* warp_places() const {
    return hw::keep_address(memory.places[hw::thread_x() >> 5]);
  }

  // Calls f(for_group), where for_group(g) calls g(round, its number in the group).
  template <class F>
  RAMJET_DEVICE void for_groups(F f) const {
    RAMJET_UNROLL
    for (int start = 0; start < most_rounds; start += group) {
      if (start > 0 && start >= rounds) return;
      f([&](auto g) {
        RAMJET_UNROLL
        for (int k = 0; k < group; ++k) {
          if (start + k < most_rounds) g(start + k, k);
        }
      });
    }
  }

  template <class F>
  RAMJET_DEVICE void for_rounds(F f) const {
    for_groups([&](auto for_group) { for_group([&](int round, int /*k*/) { f(round); }); });
  }

  // The rounds that spread n items over `tiles` tiles, or else the most that there can be.
  static int rounds_for(index_t n, index_t tiles) {
    return static_cast<int>(
        lesser<index_t>(ceil_div(n, tiles * group * threads) * group, most_rounds));
  }
};

}  // namespace ramjet::detail::cuda
