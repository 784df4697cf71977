// The engine for runs of equal keys. It takes n > 0 items and returns the number of runs, or hands
// that to a sink on the GPU.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/runs.h>

namespace ramjet::detail::cuda {

// Each head writes its own key, and the total of the run before it. Where they go depends on every
// earlier tile, and that news takes about as long to come as a tile takes to load. So a block does
// not wait for it: it keeps the tile's runs in registers, goes on to another tile, and writes them
// after that one has been posted.
template <class Finder, class KeysOut, class ValuesOut, class Sink>
struct reduce_by_key_kernel {
  using Key = typename Finder::Key;
  using Acc = typename Finder::Acc;
  using tile_stretch = stretch<index_t, Acc>;
  static constexpr int max_threads = Finder::threads;
  static constexpr int tile_items = Finder::tile_items;
  static constexpr int thread_runs = Finder::tiling.kept_runs;
  static constexpr int batch_runs = thread_runs * max_threads;

  struct shared {
    typename Finder::storage tile;
    typename carry<tile_stretch>::storage found;
    int next_tile;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, reduce_by_key takes values of up to 1 KiB");
  static constexpr int min_blocks =
      resident_blocks(max_threads, sizeof(shared), sizeof(Acc), Finder::tiling.registers);

  // Some of a tile's heads, dealt round the threads. A tile with very short runs makes several.
  struct batch {
    int tile = 0;
    int first_rank = 0;
    int count = 0;
    int real_count = 0;        // without the head past the end
    bool first_known = false;  // some of the run before the tile's first head lies in the tile
    uninitialized<Key, thread_runs> keys;
    uninitialized<Acc, thread_runs> totals;

    [[nodiscard]] RAMJET_DEVICE bool needs_prefix() const {
      return count > 0 && first_rank == 0 && tile > 0;
    }
  };

  Finder finder;
  index_t n;
  int tiles;
  bool takes_turns;  // there are more tiles than blocks
  KeysOut keys_out;
  ValuesOut values_out;
  carry<tile_stretch> between_tiles;
  tally tiles_taken;
  Sink run_count;

  RAMJET_DEVICE void operator()(shared& memory) {
    const bool leads = hw::thread_x() == 0;
    int tile = takes_turns ? first_ticket(tiles_taken, memory.next_tile) : hw::block_index();

    batch kept;
    index_t runs_before = 0;  // how many start before the kept batch's tile
    for (; tile < tiles; tile = memory.next_tile) {
      const index_t start = index_t{tile} * tile_items;
      const int count = static_cast<int>(lesser<index_t>(n - start, tile_items));
      int real_heads = 0;
      finder.find(memory.tile, start, count, [&](const auto& total) {
        real_heads = total.heads - (tile_items - count);
        if (hw::thread_x() < warp_size) between_tiles.post(tile, {total.heads, total.open}, join());
      });
      const int heads = real_heads + static_cast<int>(count < tile_items);

      int rank = 0;
      do {
        look_back(memory, kept);
        // Others wait for a tile from the moment it is taken, so this block's own waits come first.
        const int next =
            leads && takes_turns && rank + batch_runs >= heads ? tiles_taken.take() : tiles;
        write(memory, kept, runs_before);
        keep(memory, kept, tile, rank, heads, real_heads);
        if (leads) memory.next_tile = next;
        hw::sync_block();
      } while ((rank += batch_runs) < heads);
    }
    look_back(memory, kept);
    write(memory, kept, runs_before);

    if (leads && kept.count > 0 && kept.tile == tiles - 1) {
      run_count(0, runs_before + kept.first_rank + kept.real_count);
    }
  }

  RAMJET_DEVICE auto join() const { return join_stretches<decltype(finder.op)>{finder.op}; }

  RAMJET_DEVICE void keep(shared& memory, batch& kept, int tile, int rank, int heads,
                          int real_heads) {
    kept.tile = tile;
    kept.first_rank = rank;
    kept.count = lesser(heads - rank, int{batch_runs});
    kept.real_count = lesser(real_heads - rank, int{batch_runs});
    for_own_runs(kept, [&](int slot, int i) {
      const int place = memory.tile.heads[rank + i];
      if (slot == 0) kept.first_known = place > 0;
      if (Finder::stages_keys || i < kept.real_count) {
        kept.keys.set(slot, finder.key_at(memory.tile, index_t{tile} * tile_items, place));
      }
      kept.totals[slot] = memory.tile.values[place];
    });
  }

  // It has a barrier, whatever the batch.
  RAMJET_DEVICE void look_back(shared& memory, const batch& kept) {
    if (kept.needs_prefix()) between_tiles.look_back(memory.found, kept.tile, join());
    hw::sync_block();
  }

  RAMJET_DEVICE void write(shared& memory, batch& kept, index_t& runs_before) {
    if (hw::thread_x() >= kept.count) return;
    if (kept.needs_prefix()) {
      const tile_stretch earlier = carry<tile_stretch>::prefix(memory.found, kept.tile, join());
      runs_before = earlier.heads;
      if (hw::thread_x() == 0) finder.extend(kept.totals[0], kept.first_known, earlier.open);
    }

    const index_t run = runs_before + kept.first_rank + hw::thread_x();
    const KeysOut keys = keys_out + run;
    const ValuesOut totals = values_out + run;
    for_own_runs(kept, [&](int slot, int i) {
      if (i < kept.real_count) *(keys + slot * max_threads) = kept.keys[slot];
      if (slot > 0 || run > 0)
        *(totals + (slot * max_threads - 1)) = cuda::unheld(kept.totals[slot]);
    });
  }

  template <class F>
  RAMJET_DEVICE static void for_own_runs(const batch& kept, F f) {
    RAMJET_UNROLL
    for (int slot = 0; slot < thread_runs; ++slot) {
      // Leaving only now and then lets several runs' loads overlap.
      if (slot % 4 == 1 && slot * max_threads >= kept.count) return;
      const int i = slot * max_threads + hw::thread_x();
      if (i < kept.count) f(slot, i);
    }
  }
};

inline namespace RAMJET_ABI {

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Reduction,
          class Sink>
void run_reduce_by_key(gpu& call, Keys keys, index_t n, Values values, KeysOut keys_out,
                       ValuesOut values_out, Equal equal, Reduction reduction, Sink count) {
  using kernel =
      reduce_by_key_kernel<run_finder<Keys, Values, Equal, Reduction>, KeysOut, ValuesOut, Sink>;
  using total = typename kernel::tile_stretch;
  const auto [tiles, blocks] = call.in_turns<kernel>(n / kernel::tile_items + 1);
  const auto memory = call.scratch_for<total>(carry<total>::letters_needed(tiles));
  call.finish_with(kernel{{keys, values, {equal}, device_reduction(reduction)},
                          n,
                          tiles,
                          blocks < tiles,
                          keys_out,
                          values_out,
                          {memory, tiles},
                          memory.counter(0),
                          count},
                   blocks);
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Reduction>
index_t run_reduce_by_key(gpu& call, Keys keys, index_t n, Values values, KeysOut keys_out,
                          ValuesOut values_out, Equal equal, Reduction reduction) {
  auto* const run_count = call.mailbox<index_t>();
  call.must_wait();
  cuda::run_reduce_by_key(call, keys, n, values, keys_out, values_out, equal, reduction,
                          post_to_host<index_t>{run_count});
  return call.await(*run_count);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
