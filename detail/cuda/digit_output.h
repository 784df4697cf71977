// Writing out a tile that is in the order of a digit. Each digit's run goes where its shift says.
#pragma once

#include <ramjet/detail/cuda/digit_tile.h>

namespace ramjet::detail::cuda {

template <class Tile, class To, class Item, class DigitOf>
RAMJET_DEVICE void write_by_place(const Tile& tile, const To& to, Item item, DigitOf digit_of) {
  using T = decltype(item(0));
  constexpr int threads = Tile::threads;
  const auto write_some = [&]<int Items>(int first, cstd::integral_constant<int, Items>) {
    uninitialized<T, Items> items;
    index_t shifts[Items];
    RAMJET_UNROLL
    for (int k = 0; k < Items; ++k) items.set(k, item(first + k * threads));
    RAMJET_UNROLL
    for (int k = 0; k < Items; ++k)
      shifts[k] = tile.memory.shifts[digit_of(first + k * threads, items[k])];
    RAMJET_UNROLL
    for (int k = 0; k < Items; ++k)
      cuda::write_item(to + (first + shifts[k]) + k * threads, items[k]);
  };
  constexpr int items = sizeof(T) > 16 ? 1 : 5;
  int i = hw::thread_x();
  RAMJET_NO_UNROLL
  for (; i + (items - 1) * threads < tile.count; i += items * threads)
    write_some(i, cstd::integral_constant<int, items>{});
  RAMJET_NO_UNROLL
  for (; items > 1 && i < tile.count; i += threads)
    write_some(i, cstd::integral_constant<int, 1>{});
}

struct digit_run {
  int begin;  // in the tile
  int length;
  index_t start;  // in the output
  int i;          // of this lane's next item
};

// A warp takes two digits at a time, each from a multiple of 8 items in the output. No two of its
// stores for a digit then share a sector, which the L2 cache is slow to write in parts.
template <class Tile, class To, class Item>
RAMJET_DEVICE void write_by_digit(const Tile& tile, const To& to, Item item) {
  constexpr int digits = 2;
  constexpr int items = Tile::capacity >= 60 * radix ? 3 : 2;  // a lane: enough for most runs
  const unsigned* const ends = tile.digit_ends();
  RAMJET_NO_UNROLL
  for (int first = (hw::thread_x() >> 5) * digits; first < radix; first += Tile::warps * digits) {
    digit_run runs[digits];
    RAMJET_UNROLL
    for (int d = 0; d < digits; ++d) {
      const int begin = d == 0 && first == 0 ? 0 : static_cast<int>(ends[first + d - 1]);
      const index_t start = tile.memory.shifts[first + d] + begin;
      runs[d] = {begin, static_cast<int>(ends[first + d]) - begin, start,
                 hw::lane() - static_cast<int>(start & 7)};
    }
    const auto for_within = [&](auto f) {
      RAMJET_UNROLL
      for (int slot = 0; slot < digits * items; ++slot) {
        const digit_run& run = runs[slot / items];
        const int step = slot % items * warp_size;
        if (static_cast<unsigned>(run.i + step) < static_cast<unsigned>(run.length))
          f(slot, run, step);
      }
    };
    for (bool more = true; more;) {
      uninitialized<decltype(item(0)), digits * items> some{};
      for_within([&](int slot, const digit_run& run, int step) {
        some.set(slot, item(run.begin + run.i + step));
      });
      for_within([&](int slot, const digit_run& run, int step) {
        cuda::write_item(to + (run.start + run.i) + step, some[slot]);
      });
      more = false;
      RAMJET_UNROLL
      for (digit_run& run : runs) {
        run.i += items * warp_size;
        more |= run.i < run.length;
      }
    }
  }
}

// The whole block writes item(i) for each place i. If digit_of(i, that item) is needed for the
// keys, it is for the values too.
template <class Tile, class To, class Item, class DigitOf>
RAMJET_DEVICE void write_digits(const Tile& tile, const To& to, Item item, DigitOf digit_of) {
  // Going by digit leaves lanes idle, which costs too much if runs are short.
  if constexpr (Tile::capacity >= 30 * radix && !Tile::points_to_values) {
    if (tile.is_even) return cuda::write_by_digit(tile, to, item);
  }
  cuda::write_by_place(tile, to, item, digit_of);
}

}  // namespace ramjet::detail::cuda
