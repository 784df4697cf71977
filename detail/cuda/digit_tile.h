// Putting one tile in the order of one digit, stably, in shared memory.
//
// Each warp counts its keys' digits, and a scan turns the counts into places. A key then takes the
// next place for its digit. Where several lanes have one digit, the careful way finds them by
// ballots. The quick way leaves their order to the hardware, and so has to be checked.
//
// Values pass through the same memory after the keys, which lets a tile have more of both.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/digit_counts.h>
#include <ramjet/detail/cuda/keyed_items.h>

#include <cuda/std/utility>

namespace ramjet::detail::cuda {

// It passes on how many keys the tiles have with each digit.
using digit_carry = carry<int, row_team<radix>>;

template <class KeyType, class Value, class Order, bool Wide>
struct digit_tile {
  using Key = KeyType;
  using order = Order;
  static constexpr bool has_values = value_bytes<Value> > 0;
  // A large value stays where it is, and the tile has its index instead.
  static constexpr bool points_to_values = sizeof(Value) > 16;
  // Others go as words, since each member of a struct would take a register.
  using Words = chunk<word<word_bytes(sizeof(Value))>, sizeof(Value) / word_bytes(sizeof(Value))>;
  using Carried =
      std::conditional_t<points_to_values, int, std::conditional_t<has_values, Words, Value>>;

  // A value that may lie between two words takes twice the registers to load.
  static constexpr bool straddles =
      !points_to_values && sizeof(Value) % 4 == 0 && alignof(Value) < 4;
  static constexpr thread_tiling tiling =
      radix_tiling(sizeof(Key), value_bytes<Carried>*(straddles ? 2 : 1), Wide);
  static constexpr int threads = tiling.threads;
  static constexpr int warps = threads / warp_size;
  static constexpr int most_rounds = tiling.thread_items;
  static constexpr int capacity = tiling.tile_items();
  // A thread has all its rounds, or a multiple of this many. Their accesses overlap.
  static constexpr int group = 4;
  static_assert(threads % radix == 0 && capacity < 1 << 16);
  static_assert(sizeof(digit_carry::storage) <= sizeof(unsigned[warps - 1][radix]));

  struct storage {
    union {
      shared_tile<Key, capacity> keys;
      uninitialized<Carried, has_values ? capacity : 1> values;
    };
    union {
      alignas(16) unsigned places[warps][radix];
      digit_carry::storage found;                      // after the scatter. It spares digit_ends()
      std::uint8_t digits[has_values ? capacity : 1];  // of the keys, once those are written
    };
    index_t shifts[radix];  // for each digit, from its places in the tile to those in the output
    block::scan_storage<index_t, threads, block::scan_algorithm::warp_shuffles> scan;
  };

  storage& memory;
  int count;
  int rounds;
  int own_rounds = (hw::thread_x() & -warp_size) * rounds < count ? rounds : 0;  // of this warp
  bool is_even = false;  // the tile is full, and its digits are about as common as each other
  keyed_items<Key, Carried, most_rounds> own{};
  unsigned taken[most_rounds / 2 + 1] = {};  // the places of this thread's keys, two to a word

  // Places past the end get keys that stay there.
  template <class Keys>
  RAMJET_DEVICE void load_keys(const Keys& keys) {
    if (count == capacity) {
      // Loads into registers each hold a line of the L1 cache, of which such tiles leave few.
      cuda::stage<threads>(keys, capacity, memory.keys);
      cuda::await_stage();
      RAMJET_UNROLL
      for (int round = 0; round < most_rounds; ++round)
        own.keys.set(round, memory.keys[first() + round * warp_size]);
    } else {
      load(keys, present_rounds(), own.keys, Order::last());
    }
  }

  template <class Values>
  RAMJET_DEVICE void load_values(const Values& values) {
    if constexpr (points_to_values) {
      for_rounds([&](int round) { own.values[round] = first() + round * warp_size; });
    } else if (count == capacity) {
      load(values, most_rounds, own.values, blank<Carried>());
    } else {
      load(values, present_rounds(), own.values, blank<Carried>());
    }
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

  // Returns the count of this thread's digit, and calls announce(count) as soon as it can. The
  // places are complete after the next barrier, and the shifts are as if no tile came before. `all`
  // is the digit's count in the whole range, which shares the scan.
  template <class Announce>
  RAMJET_DEVICE int find_places(index_t all, Announce announce) {
    const int digit = hw::thread_x();
    unsigned total = 0;
    if (has_digit()) {
      RAMJET_UNROLL
      for (int warp = 0; warp < warps; ++warp) total += memory.places[warp][digit];
      announce(static_cast<int>(total));
    }
    const auto scanned =
        block::prefix(memory.scan, (all << 16) + total, cstd::plus<index_t>{}, radix);
    if (!has_digit()) return 0;

    const index_t before = digit == 0 ? 0 : scanned.prefix;
    const auto start = static_cast<unsigned>(before & 0xffff);
    unsigned next = start;
    RAMJET_UNROLL
    for (int warp = 0; warp < warps; ++warp)
      next += cstd::exchange(memory.places[warp][digit], next);
    memory.shifts[digit] = (before >> 16) - start;
    return static_cast<int>(total);
  }

  // It starts with a barrier, and returns whether it has been careful. Lanes with the same digit
  // take their turns one by one, so a common digit makes the quick way the slower. It calls
  // midway() once half the keys have left their registers.
  template <class Midway>
  RAMJET_DEVICE bool scatter_keys(int place, int with_digit, bool careful, Midway midway) {
    constexpr int half = lesser(most_rounds, (most_rounds / 2 / group + 1) * group);
    careful = hw::sync_block_any(with_digit > count / 4) || has_values || careful;
    careful ? scatter<true, 0, half>(place) : scatter<false, 0, half>(place);
    midway();
    careful ? scatter<true, half, most_rounds>(place) : scatter<false, half, most_rounds>(place);
    return careful;
  }

  template <bool Careful, int Begin, int End>
  RAMJET_DEVICE void scatter(int place) {
    unsigned* const places = warp_places();
    for_groups<Begin, End>([&](auto for_group) {
      unsigned to[group];
      for_group([&](int round, int k) {
        const int mine = digit(own.keys[round], place);
        if constexpr (Careful) {
          const unsigned peers = hw::peers_of<8>(static_cast<unsigned>(mine));
          to[k] = places[mine] + static_cast<unsigned>(hw::count_ones(peers & hw::lanes_below()));
          hw::sync_warp();
          if (peers >> hw::lane() == 1) places[mine] = to[k] + 1;
          hw::sync_warp();
        } else {
          to[k] = hw::take_turn(places + mine);
        }
      });
      for_group([&](int round, int k) {
        memory.keys.set(static_cast<int>(to[k]), own.keys[round]);
        if constexpr (has_values)
          taken[round / 2] =
              round % 2 == 0 ? to[k] : hw::in_one_register(to[k] << 16 | taken[round / 2]);
      });
    });
  }

  // It waits until the block has done with the keys, and ends with a barrier.
  RAMJET_DEVICE void scatter_values() {
    hw::sync_block();
    for_rounds([&](int round) {
      memory.values.set(static_cast<int>(taken[round / 2] >> round % 2 * 16 & 0xffff),
                        own.values[round]);
    });
    hw::sync_block();
  }

  // The barrier after the scatter.
  RAMJET_DEVICE void await_scatter(int with_digit) {
    is_even = !hw::sync_block_any(with_digit > capacity / 32) && count == capacity;
  }

  // Whether falls(key, the next key) holds anywhere in this thread's part of the tile, which has a
  // key for each thread at least. The parts are of odd length, and so start in different banks.
  template <class Falls>
  RAMJET_DEVICE bool falls_anywhere(Falls falls) const {
    constexpr int pairs = 13;
    bool fell = false;
    RAMJET_NO_UNROLL
    for (int i = hw::thread_x() * pairs; i < count; i += threads * pairs) {
      const Key* const keys = &memory.keys[lesser(i, count - 1 - pairs)];
      RAMJET_UNROLL
      for (int k = 0; k < pairs; ++k) fell |= falls(keys[k], keys[k + 1]);
    }
    return fell;
  }

  // Only keys that took their turns together can be out of order, so a few sweeps put them right.
  template <class Falls>
  RAMJET_DEVICE void mend(Falls falls) {
    auto& keys = memory.keys;
    for (bool swapped = true; swapped;) {
      swapped = false;
      for (int parity = 0; parity < 2; ++parity) {
        RAMJET_NO_UNROLL
        for (int i = 2 * hw::thread_x() + parity; i + 1 < count; i += 2 * threads) {
          const bool swaps = falls(keys[i], keys[i + 1]);
          cuda::swap_if(swaps, keys[i], keys[i + 1]);
          swapped |= swaps;
        }
        swapped = hw::sync_block_any(swapped);
      }
    }
  }

  // Where each digit's run ends, once a full tile has been scattered.
  [[nodiscard]] RAMJET_DEVICE const unsigned* digit_ends() const {
    return memory.places[warps - 1];
  }

  RAMJET_DEVICE static bool has_digit() { return threads == radix || hw::thread_x() < radix; }

  RAMJET_DEVICE static int digit(const Key& key, int place) {
    return hw::byte_of(Order::code(key), place);
  }

  // The place of this thread's item in round 0. Each later round's is a warp further on.
  [[nodiscard]] RAMJET_DEVICE int first() const {
    return (hw::thread_x() & -warp_size) * rounds + hw::lane();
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

  // The rounds in which this thread has an item. A number under 1 means none.
  [[nodiscard]] RAMJET_DEVICE int present_rounds() const {
    return lesser(rounds, (count - first() + warp_size - 1) >> 5);
  }

  template <class It, class Items, class T>
  RAMJET_DEVICE void load(const It& tile, int present, Items& items, const T& padding) const {
    lane_chunks<It, 1, most_rounds> loaded(tile + first(), present, index_t{warp_size});
    RAMJET_UNROLL
    for (int round = 0; round < most_rounds; ++round) {
      items.set(round, padding);
      if (round < present) items.set(round, detail::from_bits<T>(loaded.item(round, 0)));
    }
  }

  [[nodiscard]] RAMJET_DEVICE unsigned* warp_places() const {
    return hw::keep_address(memory.places[hw::thread_x() >> 5]);
  }

  // Calls f(for_group), where for_group(g) calls g(round, its number in the group).
  template <int Begin = 0, int End = most_rounds, class F>
  RAMJET_DEVICE void for_groups(F f) const {
    RAMJET_UNROLL
    for (int start = Begin; start < End; start += group) {
      if (start >= own_rounds) return;
      f([&](auto g) {
        RAMJET_UNROLL
        for (int k = 0; k < group; ++k) {
          if (start + k < most_rounds) g(start + k, k);
        }
      });
    }
  }
};

}  // namespace ramjet::detail::cuda
