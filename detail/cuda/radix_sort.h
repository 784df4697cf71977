// The engine for sorts by digits, from the lowest up. It takes n > 0 items.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/copy.h>
#include <ramjet/detail/cuda/digit_carry.h>
#include <ramjet/detail/cuda/digit_tile.h>
#include <ramjet/detail/cuda/spare.h>

#include <tuple>

namespace ramjet::detail::cuda {

// One block sorts one tile, with no scratch.
template <class Tile, class From, class To>
struct radix_tile_kernel {
  using Order = typename Tile::order;
  using shared = typename Tile::storage;
  static constexpr int max_threads = Tile::threads;
  static constexpr int min_blocks = 1;

  From from;
  To to;
  int n;
  int rounds;

  RAMJET_DEVICE void operator()(shared& memory) const {
    Tile tile{memory, n, rounds};
    const auto for_own = [&](auto f) {
      tile.for_rounds([&](int round) { f(round, tile.first() + round * warp_size); });
    };
    // The quick way is checked once, at the end. Padding then has the last keys in any case.
    for (bool careful = From::has_values;; careful = true) {
      tile.load_keys(from.keys);
      if constexpr (From::has_values) tile.load_values(from.values);
      bool exact = true;
      for_own([&](int round, int i) { exact &= i >= n || Order::is_exact(tile.own.keys[round]); });
      careful = careful || hw::sync_block_any(!exact);

      RAMJET_NO_UNROLL
      for (int place = 0; place < Order::digits; ++place) {
        tile.count_digits(place);
        tile.scatter_keys(place, tile.find_places(0, [](int /*count*/) {}), careful);
        hw::sync_block();
        for_own([&](int round, int i) { tile.own.keys[round] = memory.keys[i]; });
        if constexpr (From::has_values) {
          tile.scatter_values();
          for_own([&](int round, int i) { tile.own.values[round] = memory.values[i]; });
        }
      }
      if (careful) break;
      bool fell = false;
      for_own([&](int round, int i) {
        fell |= Order{}(tile.own.keys[round], memory.keys[greater_of(i - 1, 0)]);
      });
      if (!hw::sync_block_any(fell)) break;
    }
    for_own([&](int round, int i) {
      if (i < n) tile.own.write(round, to, i);
    });
  }
};

// The host does not know which digits vary, so it launches a pass for each. Pass p sorts by the
// p-th of those that do. The pass after an odd number of them copies the items back, and later ones
// do nothing.
template <class Tile, class From, class To>
struct radix_pass_kernel {
  using Order = typename Tile::order;
  using Key = typename Tile::Key;
  static constexpr int max_threads = Tile::threads;
  static constexpr int item_bytes = sizeof(Key) + value_bytes<value_of<From>>;

  using shared = typename Tile::storage;
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), 1);

  From from;
  To to;
  index_t n;
  int rounds;
  int pass;
  int first_tile;  // of this launch
  int last_block;
  int launch;  // its number among those that share the carry
  digit_counts<Order::digits>* counts;
  unsigned* carry_words;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int most = max_threads * rounds;
    const index_t start = index_t{first_tile + hw::block_index()} * most;
    const auto count = static_cast<int>(lesser<index_t>(n - start, most));
    unsigned varying = counts->varying;
    if (pass % 2 == 1 && hw::count_ones(varying) == pass)
      return copy(from + start, count, to + start);
    for (int earlier = 0; earlier < pass; ++earlier) varying &= varying - 1;
    if (varying == 0) return;

    constexpr int ahead = budget.prefetch_bytes / 2 / (Tile::capacity * item_bytes);
    if (hw::thread_x() == 0 && n - start >= index_t{ahead + 1} * most)
      cuda::prefetch(from.keys + (start + ahead * most), most);
    Tile tile{memory, count, rounds};
    const int place = hw::lowest_one(varying);
    const bool careful = order_keys(tile, from.keys + start, place, n - start <= most);
    if constexpr (From::has_values) {
      write_with_values(tile, from.values + start, place);
    } else {
      // The first pass has no order to keep.
      write_keys(tile, place, !careful && pass > 0);
    }
  }

  // Returns whether it has been careful.
  template <class Keys>
  RAMJET_DEVICE bool order_keys(Tile& tile, const Keys& keys, int place, bool is_last) const {
    const int digit = hw::thread_x();
    const digit_carry carry(carry_words, hw::block_index(), launch);
    tile.load_keys(keys);
    const index_t all =
        Tile::has_digit() ? static_cast<index_t>(counts->keys_with[place][digit]) : 0;
    tile.count_digits(place);
    const auto share = tile.find_places(all, [&](int count) {
      hw::block_index() == 0 ? carry.post_through(count) : carry.post_own(count);
    });
    // The check cannot tell if two keys that tie have changed places, or a key with the padding.
    const bool careful = tile.scatter_keys(place, share, is_last || counts->inexact != 0);
    tile.prepare_to_write(
        share, Tile::has_digit() ? share.shift + in_earlier_tiles(carry, share.count) : 0);
    return careful;
  }

  RAMJET_DEVICE void write_keys(Tile& tile, int place, bool checks) const {
    const auto key_at = [&](int i) -> Key { return tile.memory.keys[i]; };
    const auto digit_of = [&](int /*i*/, const Key& key) { return Tile::digit(key, place); };
    if (!checks) return tile.write(to.keys, key_at, digit_of, [](int /*i*/, const Key& /*key*/) {});

    // A stable pass leaves the keys in the order of this digit and the lower ones.
    const int higher_bits = 8 * (int{sizeof(typename Order::code_type)} - 1 - place);
    const auto falls = [&](const Key& key, const Key& next) {
      return Order::code(next) << higher_bits < Order::code(key) << higher_bits;
    };
    for (;; mend(tile, falls)) {
      bool fell = false;
      tile.write(to.keys, key_at, digit_of,
                 [&](int i, const Key& key) { fell |= falls(key_at(greater_of(i - 1, 0)), key); });
      if (!hw::sync_block_any(fell)) return;
    }
  }

  // How many keys with this thread's digit the pass has before this tile.
  RAMJET_DEVICE index_t in_earlier_tiles(const digit_carry& carry, int count) const {
    const index_t moved = first_tile > 0 ? counts->moved[launch % 2][hw::thread_x()] : 0;
    const int before = carry.look_back();
    carry.post_through(before + count);
    if (hw::block_index() == last_block)
      counts->moved[(launch + 1) % 2][hw::thread_x()] = moved + before + count;
    return moved + before;
  }

  template <class Values>
  RAMJET_DEVICE void write_with_values(Tile& tile, const Values& values, int place) const {
    shared& memory = tile.memory;
    const auto ignore = [](int /*i*/, const auto& /*item*/) {};
    // Any sooner, and the values would have left the cache again.
    if (!Tile::points_to_values && hw::thread_x() == 0) cuda::prefetch(values, tile.count);
    const auto note_digit = [&](int i, const Key& key) {
      return memory.digits[i] = static_cast<std::uint8_t>(Tile::digit(key, place));
    };
    tile.write(to.keys, [&](int i) -> Key { return memory.keys[i]; }, note_digit, ignore);

    tile.load_values(values);
    tile.scatter_values();
    const auto value_at = [&](int i) -> value_t<Values> {
      if constexpr (Tile::points_to_values) {
        return *(values + memory.values[i]);
      } else {
        return memory.values[i];
      }
    };
    tile.write(
        to.values, value_at, [&](int i, const auto& /*value*/) { return memory.digits[i]; },
        ignore);
  }

  // Only keys that took their turns together can be out of order, so a few sweeps put them right.
  template <class Falls>
  RAMJET_DEVICE static void mend(Tile& tile, Falls falls) {
    auto& keys = tile.memory.keys;
    for (bool swapped = true; swapped;) {
      swapped = false;
      for (int parity = 0; parity < 2; ++parity) {
        RAMJET_NO_UNROLL
        for (int i = 2 * hw::thread_x() + parity; i + 1 < tile.count; i += 2 * max_threads) {
          const bool swaps = falls(keys[i], keys[i + 1]);
          cuda::swap_if(swaps, keys[i], keys[i + 1]);
          swapped |= swaps;
        }
        swapped = hw::sync_block_any(swapped);
      }
    }
  }

  RAMJET_DEVICE static void copy(const From& source, int count, const To& target) {
    cuda::copy_in_block<max_threads>(source.keys, count, target.keys);
    if constexpr (From::has_values)
      cuda::copy_in_block<max_threads>(source.values, count, target.values);
  }
};

inline namespace RAMJET_ABI {

template <class Order, class Source, class Range>
void run_radix_sort(gpu& call, Source source, Range range, index_t n, bool is_in_place) {
  using Tile = digit_tile<key_of<Range>, value_of<Range>, Order, has_wide_blocks>;
  if constexpr (!Tile::points_to_values) {
    if (n <= Tile::capacity) {
      return call.finish_with(
          radix_tile_kernel<Tile, Source, Range>{source, range, static_cast<int>(n),
                                                 Tile::rounds_for(n, 1)},
          1);
    }
  }
  // A small input is done sooner with fewer items a thread.
  const int rounds = Tile::rounds_for(n, budget.radix_tiles);
  const int tiles = call.grid_size(ceil_div<index_t>(n, rounds * Tile::threads));
  // The carry stays under 5% of the items: a pass over small ones takes several launches.
  constexpr int item_bytes = sizeof(key_of<Range>) + value_bytes<value_of<Range>>;
  constexpr int launches =
      ceil_div<int>(21 * radix * sizeof(unsigned), Tile::capacity * item_bytes);
  static_assert(budget.radix_launch_items <= digit_carry::most_items);
  const int most_blocks = lesser(lesser(tiles, budget.radix_launch_items / Tile::capacity),
                                 greater_of(256, ceil_div(tiles, launches)));
  const int carry_count = most_blocks * radix;
  const auto [spare, counts, carry_words] = cuda::borrow_all(call, [&](arena& memory) {
    return std::tuple{memory.like(range, n), memory.array<digit_counts<Order::digits>>(1),
                      memory.array<unsigned>(carry_count)};
  });

  using counter = count_digits_kernel<decltype(source.keys), Order>;
  // Each span starts as well aligned as the first.
  constexpr index_t grain = 2048;
  const auto span = lesser<index_t>(
      ceil_div(n, grain * call.multiprocessors() * counter::min_blocks) * grain, 1 << 30);
  const int spans = call.grid_size(ceil_div(n, span));
  call.launch(counter{source.keys, n, span, !is_in_place, counts, carry_words, carry_count, spans,
                      call.scratch_for<bool>(1)},
              spans);

  constexpr int passes = Order::digits + Order::digits % 2;
  for (int pass = 0, launched = 0; pass < passes; ++pass) {
    const auto launch = [&, counts = counts, carry_words = carry_words]<class From, class To>(
                            const From& from, const To& to) {
      for (int first = 0, blocks = 0; first < tiles; first += blocks) {
        blocks = lesser(tiles - first, most_blocks);
        call.launch_or_finish(
            pass == passes - 1 && first + blocks == tiles,
            radix_pass_kernel<Tile, From, To>{from, to, n, rounds, pass, first, blocks - 1,
                                              launched++, counts, carry_words},
            blocks);
      }
    };
    if (pass == 0) {
      launch(source, spare);
    } else {
      pass % 2 == 0 ? launch(range, spare) : launch(spare, range);
    }
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
