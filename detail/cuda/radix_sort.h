// The engine for sorts by digits, from the lowest up. It takes n > 1 items, and is one launch.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/digit_carry.h>
#include <ramjet/detail/cuda/digit_tile.h>
#include <ramjet/detail/cuda/phases.h>
#include <ramjet/detail/cuda/spare.h>

namespace ramjet::detail::cuda {

// The pieces are: one that clears the counts; a span of keys for each block to count; the tiles of
// a pass for each digit that is not the same in all keys; and, after an odd number of passes, the
// tiles of a copy back. A single tile needs none of that.
template <class Range, class Order>
struct radix_sort_kernel {
  using Key = value_t<typename Range::key_iterator>;
  using Tile = digit_tile<Key, typename value_of<typename Range::value_iterator>::type, Order>;
  static constexpr int max_threads = Tile::threads;
  static constexpr int digits = Order::digits;

  struct shared {
    union {
      typename Tile::storage tile;
      digit_counter<Order, max_threads> counter;
    };
    block::scan_storage<index_t, max_threads, block::scan_algorithm::warp_shuffles> scan;
    int ticket;
  };
  static constexpr int min_blocks =
      resident_blocks(max_threads, sizeof(shared), 1, sizeof(Tile::own) / 4 + 24);

  double_buffer<Range> buffers;
  index_t n;
  int rounds;
  int tiles;
  int spans;
  digit_counts<digits>* counts;
  std::uint64_t* carry_words;
  tally tickets;
  tally pieces_done;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const bool alone = tiles == 1;
    phases progress(pieces_done);
    int phase_start = 1 + spans;
    int ticket = phase_start;
    unsigned varying = (1U << digits) - 1;
    bool careful = true;
    if (!alone) {
      ticket = count_keys(memory, progress);
      progress.await(phase_start);
      varying = varying_digits();
      careful = Range::has_values || counts->inexact != 0;
    }

    int pass = 0;
    for (; varying != 0; varying &= varying - 1, phase_start += tiles) {
      if (ticket < phase_start + tiles && pass > 0 && !alone) progress.await(phase_start);
      for (; ticket < phase_start + tiles; progress.advance())
        ticket =
            move_tile(memory, ticket - phase_start, pass, hw::lowest_one(varying), careful, ticket);
      ++pass;
      if (!alone) progress.report();
    }
    if (pass % 2 == 0) return;
    if (ticket < phase_start + tiles && !alone) progress.await(phase_start);
    for (; ticket < phase_start + tiles; ticket = take_ticket(tickets, false, memory.ticket)) {
      copy_back(ticket - phase_start);
      if (alone) return;
      hw::sync_block();
    }
  }

  [[nodiscard]] RAMJET_DEVICE index_t start_of(index_t tile) const {
    return lesser(tile * (max_threads * rounds), n);
  }

  // Returns the block's first ticket that is not for this phase.
  RAMJET_DEVICE int count_keys(shared& memory, phases& progress) const {
    int ticket = take_ticket(tickets, true, memory.ticket);
    for (; ticket <= spans; ticket = take_ticket(tickets, false, memory.ticket)) {
      if (ticket == 0) {
        clear(&counts->keys_with[0][0], sizeof(*counts) / 8);
      } else {
        const index_t first = index_t{ticket - 1} * tiles / spans;
        const index_t end = index_t{ticket} * tiles / spans;
        clear(carry_words + first * radix, (end - first) * radix);
        const bool exact = memory.counter.count(buffers.range.keys + start_of(first),
                                                static_cast<int>(start_of(end) - start_of(first)));
        progress.await(1);
        memory.counter.add_to(*counts);
        if (!exact) hw::store_relaxed(&counts->inexact, 1);
      }
      hw::sync_block();
      progress.advance();
      progress.report();
    }
    return ticket;
  }

  RAMJET_DEVICE static void clear(std::uint64_t* words, index_t count) {
    for (index_t i = hw::thread_x(); i < count; i += max_threads) words[i] = 0;
  }

  // A bit for each.
  [[nodiscard]] RAMJET_DEVICE unsigned varying_digits() const {
    unsigned constant = 0;
    RAMJET_UNROLL
    for (int place = 0; place < digits; ++place) {
      if (counts->keys_with[place][hw::thread_x() % radix] == static_cast<std::uint64_t>(n))
        constant |= 1U << place;
    }
    unsigned varying = 0;
    RAMJET_UNROLL
    for (int place = 0; place < digits; ++place) {
      if (!hw::sync_block_any((constant >> place & 1U) != 0)) varying |= 1U << place;
    }
    return varying;
  }

  // Returns the next ticket.
  RAMJET_DEVICE int move_tile(shared& memory, int number, int pass, int place, bool careful,
                              int ticket) const {
    const index_t start = start_of(number);
    Tile tile{memory.tile, static_cast<int>(start_of(number + 1) - start), rounds, place};
    const auto with_ends = [&](auto f) { buffers.use(pass % 2 == 1, f); };
    const bool is_last = number == tiles - 1;
    const digit_carry carry(carry_words, number, pass);
    if (hw::thread_x() == 0)
      with_ends([&](const auto& from, const auto& /*to*/) { prefetch_later_tile(from, start); });

    for (bool again = false;; again = careful = true) {
      with_ends([&](const auto& from, const auto& /*to*/) { tile.load_keys(from.keys + start); });
      index_t before = number == 0 && !is_last && !again ? keys_before_digit(memory, place) : 0;
      tile.count_digits();
      with_ends(
          [&](const auto& from, const auto& /*to*/) { tile.load_values(from.values + start); });
      const auto share = tile.find_places([&](int count) {
        if (again || is_last) return;
        if (number == 0) {
          carry.post_through(before + count);
        } else {
          carry.post_own(count);
        }
      });
      // Lanes with the same digit take their turns one by one, so a common digit makes that slow.
      careful = hw::sync_block_any(share.count > tile.count / 4) || careful || is_last ||
                Range::has_values;
      if (careful) {
        tile.template scatter<true>();
      } else {
        tile.template scatter<false>();
      }

      if (Tile::has_digit() && !again) {
        if (number > 0) before = carry.look_back();
        if (number > 0 && !is_last) carry.post_through(before + share.count);
        memory.tile.shift[hw::thread_x()] = tiles == 1 ? 0 : before - share.start;
      }
      hw::sync_block();
      // Others wait for a tile from the moment it is taken, so this block's own waits come first.
      if (hw::thread_x() == 0 && !again) ticket = tiles == 1 ? ticket + 1 : tickets.take();
      bool sorted = true;
      with_ends([&](const auto& from, const auto& to) {
        sorted = careful ? tile.template write<false>(from + start, to)
                         : tile.template write<true>(from + start, to);
      });
      if (hw::thread_x() == 0) memory.ticket = ticket;
      if (!hw::sync_block_any(!sorted)) return memory.ticket;
    }
  }

  RAMJET_DEVICE index_t keys_before_digit(shared& memory, int place) const {
    auto count = static_cast<index_t>(counts->keys_with[place][hw::thread_x() % radix]);
    block::exclusive_scan(memory.scan, count, 0, cstd::plus<index_t>{});
    return count;
  }

  template <class From>
  RAMJET_DEVICE void prefetch_later_tile(const From& from, index_t start) const {
    constexpr int tile_items = Tile::tiling.tile_items();
    constexpr int ahead = budget.prefetch_bytes / 2 / static_cast<int>(sizeof(memory_items));
    const index_t later = start + index_t{ahead} * tile_items;
    if (ahead > 0 && later + tile_items <= n) cuda::prefetch(from + later, tile_items);
  }
  using memory_items = decltype(Tile::storage::items);

  RAMJET_DEVICE void copy_back(int number) const {
    const index_t start = start_of(number);
    const auto count = static_cast<int>(start_of(number + 1) - start);
    copy(buffers.spare.keys + start, count, buffers.range.keys + start);
    if constexpr (Range::has_values)
      copy(buffers.spare.values + start, count, buffers.range.values + start);
  }

  template <class From, class To>
  RAMJET_DEVICE static void copy(const From& from, int count, const To& to) {
    constexpr int items =
        takes_wide_stores<To, value_t<From>> ? chunk_items(leaves_of<From>.widest) : 1;
    cuda::load_all_chunks<max_threads, items, lesser(4, load_rounds(items * fetched_bytes<From>))>(
        from, count / items,
        [&](int place, auto item) { cuda::write_items<items>(to + place, item); });
    if (const int i = count / items * items + hw::thread_x(); i < count)
      *(to + i) = static_cast<value_t<From>>(*(from + i));
  }
};

inline namespace RAMJET_ABI {

template <class Range, class Order>
void run_radix_sort(gpu& call, Range range, index_t n) {
  using kernel = radix_sort_kernel<Range, Order>;
  using Tile = typename kernel::Tile;
  // A small input is done sooner with fewer items a thread, in one tile or else in a few dozen.
  constexpr index_t group_items = Tile::round_group * Tile::threads;
  const index_t groups =
      ceil_div(n, (n <= Tile::tiling.tile_items() ? 1 : budget.radix_small_tiles) * group_items);
  const auto rounds =
      static_cast<int>(lesser<index_t>(groups * Tile::round_group, Tile::most_rounds));
  const index_t tile_count = ceil_div<index_t>(n, rounds * Tile::threads);
  static_cast<void>(call.in_turns<kernel>(tile_count * (kernel::digits + 2) + 1));
  const auto [tiles, blocks] = call.in_turns<kernel>(tile_count);
  const auto spans = static_cast<int>(greater_of<index_t>(blocks, n >> 30));

  const auto counters = call.scratch_for<int>(tiles > 1 ? 1 : 0);
  call.finish_with(cuda::borrow_all(call,
                                    [&](arena& memory) {
                                      return kernel{
                                          {range, memory.like(range, n)},
                                          n,
                                          rounds,
                                          tiles,
                                          spans,
                                          memory.array<digit_counts<kernel::digits>>(1),
                                          memory.array<std::uint64_t>(index_t{tiles} * radix),
                                          counters.counter(0),
                                          counters.counter(1)};
                                    }),
                   tiles == 1 ? 1 : blocks + (blocks == tiles ? 1 : 0));
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
