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
template <class In, class Chosen, class Others>
struct select_kernel {
  using Item = held_t<decltype(value_t<In>::item)>;
  using Carry = carry<index_t, 2>;
  static constexpr bool keeps_others = !std::same_as<Others, no_output>;
  static constexpr int items = chunk_items(leaves_of<In>.widest);
  static constexpr select_tiling tiling = selection_tiling(items, fetched_bytes<In>, sizeof(Item));
  static constexpr int rounds = tiling.step.rounds;
  static constexpr int step_items = tiling.step.warp_items();
  static constexpr int most_steps = tiling.steps;
  static constexpr int tile_items = tiling.tile_items();
  static constexpr int max_threads = tiling.step.threads;

  struct shared {
    shared_tile<Item, tile_items> slots;
    block::scan_storage<int, max_threads, block::scan_algorithm::warp_shuffles> scan;
    Carry::storage found;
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

  In in;
  index_t n;
  int warp_items;
  Chosen out;
  Others others;
  Carry between_tiles;
  letter<index_t>* all_chosen;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int tile = hw::block_index();
    const int own_items = max_threads / warp_size * warp_items;
    const index_t tile_start = index_t{tile} * own_items;
    const int first = (hw::thread_x() >> 5) * warp_items;
    const index_t start = tile_start + first;
    if (hw::thread_x() == 0) prefetch_later_tile(tile_start);

    part own{hw::keep_address(&memory.slots[first]),
             static_cast<int>(lesser<index_t>(n - start, warp_items))};
    RAMJET_NO_UNROLL
    while (own.count - own.read >= items)
      pack<items, rounds>(own, start, lesser((own.count - own.read) / items, warp_size * rounds));
    if (items > 1 && own.read < own.count) pack<1, 1>(own, start, own.count - own.read);

    // A warp's count goes in its last lane, so that all its lanes get the same prefix.
    const auto [in_tile, total] =
        block::prefix(memory.scan, hw::lane() == warp_size - 1 ? own.chosen : 0, cstd::plus<int>{});
    const cstd::plus<index_t> add;
    if (hw::thread_x() < warp_size) between_tiles.post(tile, total, add);
    index_t before = 0;
    if (tile > 0) {
      between_tiles.look_back(memory.found, tile, add);
      hw::sync_block();
      before = Carry::prefix(memory.found, tile, add);
    }
    if (hw::thread_x() == 0 && n - tile_start <= own_items)
      all_chosen->post_to_host(before + total);
    if (own.count <= 0) return;
    if (first > 0) before += in_tile;

    write(out, before, own.chosen, [&](int i) -> auto& { return own.slots[i]; });
    if constexpr (keeps_others) {
      write(others, start - before, own.count - own.chosen,
            [&](int i) -> auto& { return own.slots[own.count - 1 - i]; });
    }
  }

  // Tiles that wait for the carry load nothing, so memory would be idle for part of the time.
  RAMJET_DEVICE void prefetch_later_tile(index_t start) const {
    constexpr int tiles = greater_of(1, budget.prefetch_bytes / 3 / tile_items / fetched_bytes<In>);
    const index_t later = start + index_t{tiles} * tile_items;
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
        keep(values[round * Items + k], next);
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

  // nvcc 13.0 cannot parse this inside the lambda above, if the item is an aggregate.
  RAMJET_DEVICE static void keep(Item& place, const value_t<In>& next) {
    ::new (&place) Item(next.item);
  }

  // Each lane keeps to its own column of the output, so that a warp's stores fill whole cache
  // lines.
  template <class Out, class Slot>
  RAMJET_DEVICE static void write(const Out& output, index_t place, int count, Slot slot) {
    const Out to = output + place;
    int i = hw::lane() - static_cast<int>(place % warp_size);
    if (i >= 0 && i < count) *(to + i) = cuda::unheld(slot(i));
    while ((i += warp_size) < count) *(to + i) = cuda::unheld(slot(i));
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
  const int tiles = call.grid_size(ceil_div(n, steps * step_items));
  auto* const chosen = call.mailbox<index_t>();
  const auto memory = call.scratch_for<index_t>(kernel::Carry::letters_needed(tiles));
  call.must_wait();
  call.finish_with(kernel{in, n, steps * kernel::step_items, out, others, {memory, tiles}, chosen},
                   tiles);
  return call.await(*chosen);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
