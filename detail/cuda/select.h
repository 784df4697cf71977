// The engine for selections. It takes n > 0 flagged items, and returns how many are chosen.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/stage.h>
#include <ramjet/detail/flagged.h>

namespace ramjet::detail::cuda {

// Each warp packs its chosen items into its own part of shared memory as they arrive, and any
// others from that part's far end. It writes them out once the carry has brought their place.
// Earlier tiles have been read by then, so an output may be the input.
//
// A tile with few chosen items is quick, so that wait would be much of its time. The block keeps
// those in registers instead, and writes them after it has posted its next tile.
template <class In, class Chosen, class Others>
struct select_kernel {
  using Item = held_t<decltype(value_t<In>::item)>;
  using Carry = carry<index_t, warp_team<2>>;
  using add = cstd::plus<index_t>;
  static constexpr bool keeps_others = !std::same_as<Others, no_output>;
  static constexpr int items = chunk_items(leaves_of<In>.widest);
  static constexpr select_tiling tiling = selection_tiling(items, fetched_bytes<In>, sizeof(Item));
  static constexpr int rounds = tiling.step.rounds;
  static constexpr int step_items = tiling.step.warp_items();
  static constexpr int most_steps = tiling.steps;
  static constexpr int tile_items = tiling.tile_items();
  static constexpr int max_threads = tiling.step.threads;
  static constexpr int lane_keeps =
      keeps_others ? 0 : budget.select_kept_bytes / greater_of<int>(4, sizeof(Item));

  struct shared {
    shared_tile<Item, tile_items> slots;
    block::scan_storage<int, max_threads, block::scan_algorithm::warp_shuffles> scan;
    Carry::storage found;
    Carry::storage found_for_kept;
    int ticket;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, a selection takes items of up to 1 KiB");
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), sizeof(Item), 56);

  // A warp's part of the tile.
  struct part {
    Item* slots;
    int count;
    int read = 0;
    int chosen = 0;
  };

  // A warp's chosen items of an earlier tile.
  struct kept_part {
    int tile = 0;  // the first tile is never kept
    int place = 0;
    int count = 0;
    uninitialized<Item, greater_of(1, lane_keeps)> items{};
  };

  In in;
  index_t n;
  int tiles;
  bool takes_turns;  // there are more tiles than blocks
  int warp_items;
  Chosen out;
  Others others;
  Carry between_tiles;
  tally tiles_taken;
  letter<index_t>* all_chosen;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const bool turns = lane_keeps > 0 && takes_turns;
    kept_part kept;
    int tile = turns ? first_ticket(tiles_taken, memory.ticket) : hw::block_index();
    for (; tile < tiles; tile = memory.ticket) {
      select(memory, tile, turns, kept);
      if (!turns) return;
      // Others wait for a tile from the moment it is taken, so that comes last.
      if (hw::thread_x() == 0) memory.ticket = tiles_taken.take();
      hw::sync_block();
    }
    write_kept(memory, kept);
  }

  RAMJET_DEVICE void select(shared& memory, int tile, bool may_keep, kept_part& kept) const {
    const index_t tile_start = index_t{tile} * (max_threads / warp_size * warp_items);
    const int first = (hw::thread_x() >> 5) * warp_items;
    const index_t start = tile_start + first;
    if (hw::thread_x() == 0) prefetch_later_tile(tile_start);

    part own{hw::keep_address(&memory.slots[first]),
             static_cast<int>(lesser<index_t>(n - start, warp_items))};
    RAMJET_NO_UNROLL
    while (own.count - own.read >= items)
      pack<items, rounds>(own, start, lesser((own.count - own.read) / items, warp_size * rounds));
    if (items > 1 && own.read < own.count) pack<1, 1>(own, start, own.count - own.read);

    // A warp's count goes in its last lane, so that all its lanes get the same prefix. The bits
    // above it count the warps that have too many items to keep.
    constexpr int crowded = 1 << 20;
    const int counted = own.chosen + (own.chosen > lane_keeps * warp_size ? crowded : 0);
    const auto sums =
        block::prefix(memory.scan, hw::lane() == warp_size - 1 ? counted : 0, cstd::plus<int>{});
    const int in_tile = first > 0 ? sums.prefix & (crowded - 1) : 0;
    const int total = sums.total & (crowded - 1);
    if (hw::thread_x() < warp_size) between_tiles.post(tile, total, add{});

    write_kept(memory, kept);
    if (may_keep && sums.total < crowded && tile > 0 && tile < tiles - 1) {
      kept.tile = tile;
      kept.place = in_tile;
      kept.count = own.chosen;
      for_kept(kept, [&](int k, int i) { kept.items.set(k, own.slots[i]); });
      return;
    }

    index_t before = tile > 0 ? between_tiles.await_prefix(memory.found, tile, add{}) : 0;
    if (hw::thread_x() == 0 && tile == tiles - 1) all_chosen->post_to_host(before + total);
    if (own.count <= 0) return;
    before += in_tile;
    write(out, before, own.chosen, [&](int i) -> auto& { return own.slots[i]; });
    if constexpr (keeps_others) {
      write(others, start - before, own.count - own.chosen,
            [&](int i) -> auto& { return own.slots[own.count - 1 - i]; });
    }
  }

  RAMJET_DEVICE void write_kept(shared& memory, kept_part& kept) const {
    if (lane_keeps == 0 || kept.tile == 0) return;
    const Chosen to =
        out + (between_tiles.await_prefix(memory.found_for_kept, kept.tile, add{}) + kept.place);
    for_kept(kept, [&](int k, int i) { cuda::write_item(to + i, cuda::unheld(kept.items[k])); });
    kept.tile = 0;
  }

  template <class F>
  RAMJET_DEVICE static void for_kept(const kept_part& kept, F f) {
    RAMJET_UNROLL
    for (int k = 0; k < lane_keeps; ++k) {
      if (const int i = k * warp_size + hw::lane(); i < kept.count) f(k, i);
    }
  }

  // Tiles that wait for the carry load nothing, so memory would be idle for part of the time.
  RAMJET_DEVICE void prefetch_later_tile(index_t start) const {
    constexpr int ahead =
        greater_of(1, budget.prefetch_bytes / 12 / tile_items / fetched_bytes<In>);
    const index_t later = start + index_t{ahead} * tile_items;
    if (later + tile_items <= n) cuda::prefetch(in + later, tile_items);
  }

  // The warp reads its next `chunks`.
  template <int Items, int Rounds>
  RAMJET_DEVICE void pack(part& own, index_t start, int chunks) const {
    // Each round's count has a field of one word, so that one scan serves them all.
    constexpr int field = lesser(16, 32 / Rounds);
    uninitialized<Item, Items * Rounds> values{};
    unsigned flags = 0;
    unsigned counts = 0;
    cuda::load_chunks<Items, Rounds>(in + (start + own.read), chunks, [&](int round, auto item) {
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) {
        const value_t<In>& next = item(k);
        values.set(round * Items + k, next.item);
        if (next.chosen) flags |= 1U << (round * Items + k);
      }
      counts |= static_cast<unsigned>(hw::count_ones(flags >> (round * Items))) << (round * field);
    });
    const unsigned through = warp::inclusive_scan(counts, cstd::plus<unsigned>{});
    const unsigned totals = warp::shuffle_index(through, warp_size - 1);

    RAMJET_UNROLL
    for (int round = 0; round < Rounds; ++round) {
      const auto of_round = [&](unsigned word) {
        return static_cast<int>(word >> (round * field) & ((1U << field) - 1));
      };
      const int chunk = round * warp_size + hw::lane();
      const int before = own.chosen + of_round(through - counts);
      Item* front = own.slots + before;
      [[maybe_unused]] Item* back =
          own.slots + (own.count - 1 - (own.read + chunk * Items - before));
      if (!keeps_others || chunk < chunks) {
        RAMJET_UNROLL
        for (int k = 0; k < Items; ++k) {
          const Item& value = values[round * Items + k];
          if ((flags >> (round * Items + k) & 1U) != 0) {
            ::new (front++) Item(value);
          } else if constexpr (keeps_others) {
            ::new (back--) Item(value);
          }
        }
      }
      own.chosen += of_round(totals);
    }
    own.read += chunks * Items;
  }

  template <class Out, class Slot>
  RAMJET_DEVICE static void write(const Out& output, index_t place, int count, Slot slot) {
    const Out to = output + place;
    cuda::for_aligned_places<warp_size>(
        hw::lane(), place, count, [&](int i) { cuda::write_item(to + i, cuda::unheld(slot(i))); });
  }
};

inline namespace RAMJET_ABI {

template <class In, class Chosen, class Others>
index_t run_select(gpu& call, In in, index_t n, Chosen out, Others others) {
  using kernel = select_kernel<In, Chosen, Others>;
  // A small input is done sooner in more tiles, of fewer steps.
  constexpr index_t step_items = kernel::tiling.step.tile_items();
  const auto steps =
      static_cast<int>(lesser<index_t>(ceil_div(n, 96 * step_items), kernel::most_steps));
  const auto [tiles, resident] = call.in_turns<kernel>(ceil_div(n, steps * step_items));
  const bool takes_turns = kernel::lane_keeps > 0 && resident < tiles;
  auto* const chosen = call.mailbox<index_t>();
  const auto memory = call.scratch_for<index_t>(kernel::Carry::letters_needed(tiles));
  call.must_wait();
  call.finish_with(kernel{in,
                          n,
                          tiles,
                          takes_turns,
                          steps * kernel::step_items,
                          out,
                          others,
                          {memory, tiles},
                          memory.counter(0),
                          chosen},
                   takes_turns ? resident : tiles);
  return call.await(*chosen);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
