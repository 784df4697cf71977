// Putting one tile in the order of one digit, stably, in shared memory.
//
// Each warp counts its keys' digits, and a scan turns the counts into places. A key then takes the
// next place for its digit. Where several lanes have one digit, the careful way finds them by
// ballots. The quick way leaves their order to the hardware, and so has to be checked.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/digit_counts.h>
#include <ramjet/detail/cuda/keyed_items.h>
#include <ramjet/detail/cuda/peers.h>

namespace ramjet::detail::cuda {

template <class Key, class Value, class Order>
struct digit_tile {
  // A large value stays where it is, and the tile has its index instead.
  static constexpr bool points_to_values = sizeof(Value) > 16;
  using Carried = std::conditional_t<points_to_values, int, Value>;
  static constexpr bool has_values = value_bytes<Value> > 0;

  static constexpr thread_tiling tiling = radix_tiling(sizeof(Key), value_bytes<Carried>);
  static constexpr int threads = tiling.threads;
  static constexpr int warps = threads / warp_size;
  static constexpr int most_rounds = tiling.thread_items;
  static_assert(threads >= radix, "each digit has a thread");

  struct storage {
    keyed_items<Key, Carried, tiling.tile_items()> items;
    alignas(16) unsigned places[warps][radix];
    index_t shift[radix];  // from a place in the tile to one in the output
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
  int place;  // of the digit
  keyed_items<Key, Carried, most_rounds> own{};

  // Places past the end get keys that stay there.
  template <class Keys>
  RAMJET_DEVICE void load_keys(const Keys& keys) {
    const Keys from = keys + first();
    const int left = count - first();
    for_rounds([&](int round) {
      own.keys[round] = Order::last();
      if (round * warp_size < left) own.keys[round] = *(from + round * warp_size);
    });
  }

  template <class Values>
  RAMJET_DEVICE void load_values(const Values& values) {
    const Values from = values + first();
    const int left = count - first();
    for_rounds([&](int round) {
      if constexpr (points_to_values) {
        own.values[round] = first() + round * warp_size;
      } else if constexpr (has_values) {
        if (round * warp_size < left) ::new (&own.values[round]) Value(*(from + round * warp_size));
      }
    });
  }

  // The whole block calls each of the rest. This one ends with a barrier.
  RAMJET_DEVICE void count_digits() {
    unsigned* const counts = warp_places();
    detail::write_words(counts + 4 * hw::lane(), word<16>{});
    detail::write_words(counts + 4 * hw::lane() + radix / 2, word<16>{});
    hw::sync_warp();
    for_rounds([&](int round) { hw::add_one(counts + digit(own.keys[round])); });
    hw::sync_block();
  }

  // Calls announce(count) as soon as it can. The places are complete after the next barrier.
  template <class Announce>
  RAMJET_DEVICE share find_places(Announce announce) {
    const int digit = hw::thread_x();
    unsigned before[warps] = {};
    unsigned total = 0;
    if (has_digit()) {
      RAMJET_UNROLL
      for (int warp = 0; warp < warps; ++warp) {
        before[warp] = total;
        total += memory.places[warp][digit];
      }
      announce(static_cast<int>(total));
    }
    int start = static_cast<int>(total);
    block::exclusive_scan(memory.scan, start, 0, cstd::plus<int>{});
    if (has_digit()) {
      RAMJET_UNROLL
      for (int warp = 0; warp < warps; ++warp)
        memory.places[warp][digit] = static_cast<unsigned>(start) + before[warp];
    }
    return {start, static_cast<int>(total)};
  }

  template <bool Careful>
  RAMJET_DEVICE void scatter() {
    unsigned* const places = warp_places();
    for_rounds([&](int round) {
      const int mine = digit(own.keys[round]);
      unsigned to = 0;
      if constexpr (Careful) {
        const unsigned peers = cuda::peers_of<0, 8>(static_cast<unsigned>(mine));
        const auto below = static_cast<unsigned>(hw::count_ones(peers & lanes_below()));
        const int last = hw::highest_one(peers);
        if (hw::lane() == last) to = hw::fetch_add(places + mine, below + 1);
        to = warp::shuffle_index(to, last, warp::whole) + below;
      } else {
        to = hw::take_turn(places + mine);
      }
      memory.items.take(static_cast<int>(to), own, round);
    });
  }

  // With `Checks`, it returns false if this thread finds the tile out of order, as far as this
  // digit and the lower ones go. A checked tile is full.
  template <bool Checks, class From, class To>
  RAMJET_DEVICE bool write(const From& from, const To& to) {
    const int thread = hw::thread_x();
    const To own_to = to + thread;
    const int unsorted_bits = 8 * (static_cast<int>(sizeof(typename Order::code_type)) - 1 - place);
    bool sorted = true;
    for_rounds([&](int round) {
      const int i = round * threads + thread;
      if (!Checks && i >= count) return;
      const Key key = memory.items.keys[i];
      const To at = own_to + memory.shift[digit(key)] + round * threads;
      *at.keys = key;
      if constexpr (points_to_values) {
        *at.values = *(from.values + memory.items.values[i]);
      } else if constexpr (has_values) {
        *at.values = memory.items.values[i];
      }
      if constexpr (Checks) {
        const Key before = memory.items.keys[round == 0 ? greater_of(i - 1, 0) : i - 1];
        sorted &= Order::code(before) << unsorted_bits <= Order::code(key) << unsorted_bits;
      }
    });
    return sorted;
  }

  RAMJET_DEVICE static bool has_digit() { return threads == radix || hw::thread_x() < radix; }

  RAMJET_DEVICE int first() const { return (hw::thread_x() & -warp_size) * rounds + hw::lane(); }

  RAMJET_DEVICE unsigned* warp_places() const {
    return hw::keep_address(memory.places[hw::thread_x() >> 5]);
  }

  RAMJET_DEVICE int digit(const Key& key) const { return cuda::digit_of(Order::code(key), place); }

  // A thread has all its rounds, or a multiple of this many.
  static constexpr int round_group = 4;

  template <class F>
  RAMJET_DEVICE void for_rounds(F f) const {
    RAMJET_UNROLL
    for (int round = 0; round < most_rounds; ++round) {
      if (round > 0 && round % round_group == 0 && round >= rounds) return;
      f(round);
    }
  }
};

}  // namespace ramjet::detail::cuda
