// The engine for sorts by digits, from the lowest up. It takes n > 0 items.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/copy.h>
#include <ramjet/detail/cuda/digit_output.h>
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
        tile.scatter_keys(place, tile.find_places(0, [](int /*count*/) {}), careful, [] {});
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
      if (i >= n) return;
      cuda::write_item(to.keys + i, tile.own.keys[round]);
      if constexpr (From::has_values)
        cuda::write_item(to.values + i, detail::from_bits<value_of<From>>(tile.own.values[round]));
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
  int launch;      // its number in the sort
  digit_counts<Order::digits>* counts;
  digit_carry between_tiles;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int most = max_threads * rounds;
    const index_t start = index_t{first_tile + hw::block_index()} * most;
    const auto count = static_cast<int>(lesser<index_t>(n - start, most));
    unsigned varying = counts->varying;
    if (pass % 2 == 1 && hw::count_ones(varying) == pass)
      return copy(from + start, count, to + start);
    for (int earlier = 0; earlier < pass; ++earlier) varying &= varying - 1;
    if (varying == 0) return;

    constexpr int ahead = budget.prefetch_bytes / 4 / (Tile::capacity * item_bytes);
    if (hw::thread_x() == 0 && n - start >= index_t{ahead + 1} * most)
      cuda::prefetch(from.keys + (start + ahead * most), most);
    Tile tile{memory, count, rounds};
    const int place = hw::lowest_one(varying);
    order_keys(tile, from.keys + start, place, n - start <= most);
    if constexpr (From::has_values) {
      write_with_values(tile, from.values + start, place);
    } else {
      cuda::write_digits(
          tile, to.keys, [&](int i) -> Key { return memory.keys[i]; },
          [&](int /*i*/, const Key& key) { return Tile::digit(key, place); });
    }
  }

  // It leaves the tile ready to write.
  template <class Keys>
  RAMJET_DEVICE void order_keys(Tile& tile, const Keys& keys, int place, bool is_last) const {
    const int digit = hw::thread_x();
    const int number = hw::block_index();
    const cstd::plus<int> add;
    tile.load_keys(keys);
    const index_t all =
        Tile::has_digit() ? static_cast<index_t>(counts->keys_with[place][digit]) : 0;
    tile.count_digits(place);
    const int with_digit =
        tile.find_places(all, [&](int count) { between_tiles.post_leaf(number, count); });
    // Any sooner, and the keys would spill from their registers. Any later, and other tiles wait.
    const auto post_nodes = [&] {
      if (Tile::has_digit()) between_tiles.post_nodes(number, with_digit, add);
    };
    // The check cannot tell if two keys that tie have changed places, or a key with the padding.
    const bool careful =
        tile.scatter_keys(place, with_digit, is_last || counts->inexact != 0, post_nodes);
    tile.await_scatter(with_digit);

    // A stable pass leaves the keys in the order of this digit and the lower ones. The first has no
    // order to keep.
    const int higher_bits = 8 * (int{sizeof(typename Order::code_type)} - 1 - place);
    const auto falls = [&](const Key& key, const Key& next) {
      return Order::code(next) << higher_bits < Order::code(key) << higher_bits;
    };
    const bool checks = !From::has_values && !careful && pass > 0;
    const bool fell = checks && tile.falls_anywhere(falls);

    between_tiles.look_back(tile.memory.found, number, add);
    hw::sync_block();
    if (Tile::has_digit()) tile.memory.shifts[digit] += in_earlier_tiles(tile, with_digit);
    if (hw::sync_block_any(fell) && checks) tile.mend(falls);
  }

  // How many keys with this thread's digit the pass has before this tile.
  RAMJET_DEVICE index_t in_earlier_tiles(Tile& tile, int count) const {
    const int number = hw::block_index();
    index_t before = first_tile > 0 ? counts->moved[launch % 2][hw::thread_x()] : 0;
    if (number > 0) before += digit_carry::prefix(tile.memory.found, number, cstd::plus<int>{});
    if (between_tiles.is_last(number))
      counts->moved[(launch + 1) % 2][hw::thread_x()] = before + count;
    return before;
  }

  template <class Values>
  RAMJET_DEVICE void write_with_values(Tile& tile, const Values& values, int place) const {
    shared& memory = tile.memory;
    // Any sooner, and the values would have left the cache again.
    if (!Tile::points_to_values && hw::thread_x() == 0) cuda::prefetch(values, tile.count);
    const auto note_digit = [&](int i, const Key& key) {
      return memory.digits[i] = static_cast<std::uint8_t>(Tile::digit(key, place));
    };
    cuda::write_digits(tile, to.keys, [&](int i) -> Key { return memory.keys[i]; }, note_digit);

    tile.load_values(values);
    tile.scatter_values();
    const auto value_at = [&](int i) -> value_t<Values> {
      if constexpr (Tile::points_to_values) {
        return *(values + memory.values[i]);
      } else {
        return detail::from_bits<value_t<Values>>(memory.values[i]);
      }
    };
    cuda::write_digits(tile, to.values, value_at,
                       [&](int i, const auto& /*value*/) { return memory.digits[i]; });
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
  // The carry stays under 5% of the items, or 480 KiB: a pass over small ones takes several
  // launches.
  constexpr int item_bytes = sizeof(key_of<Range>) + value_bytes<value_of<Range>>;
  constexpr int carry_bytes = radix * sizeof(letter<int>) * 9 / 8;  // for each tile
  constexpr int launches = ceil_div(21 * carry_bytes, Tile::capacity * item_bytes);
  static_assert(index_t{budget.radix_launch_tiles} * Tile::capacity <= INT_MAX);
  const int most_blocks = lesser(lesser(tiles, int{budget.radix_launch_tiles}),
                                 greater_of((480 << 10) / carry_bytes, ceil_div(tiles, launches)));
  const auto letters = static_cast<int>(digit_carry::letters_needed(most_blocks));
  const auto [spare, counts, nodes] = cuda::borrow_all(call, [&](arena& memory) {
    return std::tuple{memory.like(range, n), memory.array<digit_counts<Order::digits>>(1),
                      memory.array<letter<int>>(letters)};
  });

  using counter = count_digits_kernel<decltype(source.keys), Order>;
  // Each span starts as well aligned as the first.
  constexpr index_t grain = 2048;
  const auto span = lesser<index_t>(
      ceil_div(n, grain * call.multiprocessors() * counter::min_blocks) * grain, 1 << 30);
  const int spans = call.grid_size(ceil_div(n, span));
  call.launch(counter{source.keys, n, span, !is_in_place, counts, nodes, letters, spans,
                      call.scratch_for<bool>(1)},
              spans);

  constexpr int passes = Order::digits + Order::digits % 2;
  for (int pass = 0, launched = 0; pass < passes; ++pass) {
    const auto launch = [&, counts = counts, nodes = nodes]<class From, class To>(const From& from,
                                                                                  const To& to) {
      for (int first = 0, blocks = 0; first < tiles; first += blocks) {
        blocks = lesser(tiles - first, most_blocks);
        const digit_carry between_tiles(nodes, ++launched, blocks);
        call.launch_or_finish(pass == passes - 1 && first + blocks == tiles,
                              radix_pass_kernel<Tile, From, To>{from, to, n, rounds, pass, first,
                                                                launched, counts, between_tiles},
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
