// The engine for runs of equal keys. It takes n > 0 items and returns the number of runs.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

// A stretch of items: how many runs start in it, and the reduction of the run that is open at its end.
template <class Count, class Acc>
struct stretch {
  Count heads;
  Acc open;
};

// A head is the first item of a run. Each head writes its own key, and the total of the run before
// it. Every place past the end counts as a head: the first of them writes the last run's total, and
// no operator sees what the others hold.
template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Reduction>
struct reduce_by_key_kernel {
  using Key = value_t<Keys>;
  using Acc = held_t<typename Reduction::accumulator>;
  using thread_stretch = stretch<int, Acc>;
  using tile_stretch = stretch<index_t, Acc>;

  // Computed keys take no room, and large ones are read whole sectors at a time as they are.
  static constexpr bool stages_keys = memory_of<Keys> != memory::none && sizeof(Key) <= 32;
  static constexpr shared_tiling tiling = runs_tiling(sizeof(Acc), stages_keys ? sizeof(Key) : 0);
  static constexpr int thread_items = tiling.thread_items;
  static constexpr int tile_items = tiling.tile_items;
  static constexpr int tiles_ahead =
      prefetch_distance_bytes / tile_items / greater_of(1, (leaves_of<Keys> + leaves_of<Values>).total);

  static constexpr int max_threads = tiling.threads;
  struct shared {
    shared_tile<Acc, tile_items> values;
    shared_tile<Key, stages_keys ? tile_items : 1> keys;
    std::uint16_t heads[tile_items];
    block::scan_storage<thread_stretch, max_threads> scan;
    typename carry<tile_stretch>::storage found;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, reduce_by_key takes values of up to 1 KiB");
  static constexpr int min_blocks = clamp<int>((220 << 10) / sizeof(shared), 1, sizeof(Acc) <= 16 ? 1280 / max_threads : 1);

  Keys keys;
  Values values;
  index_t n;
  KeysOut keys_out;
  ValuesOut values_out;
  device_functor<Equal> equal;
  device_reduction<Reduction> op;
  carry<tile_stretch> between_tiles;
  letter<index_t>* run_count;

  RAMJET_DEVICE void operator()(shared& memory) {
    const int tile = hw::block_index();
    const int thread = hw::thread_x();
    const index_t start = index_t{tile} * tile_items;
    const int count = static_cast<int>(lesser<index_t>(n - start, tile_items));
    const bool last = count < tile_items;
    const auto join = [&](auto a, const auto& b) {
      return decltype(a){a.heads + b.heads, b.heads > 0 ? b.open : op(a.open, b.open)};
    };

    const unsigned heads = load(memory, start, count);
    const int first = thread * thread_items;
    thread_stretch own{thread_items, blank<Acc>()};
    if (first < count) own = {hw::count_ones(heads), scan_in_place(&memory.values[first], heads)};
    const auto [before, total] = block::prefix(memory.scan, own, join);
    if (thread == 0) between_tiles.post(tile, {total.heads, total.open});

    if (heads != 0 && first <= count) {
      if (thread > 0) extend(memory.values[first + hw::lowest_one(heads)], heads % 2 == 0, before.open);
      int rank = thread == 0 ? 0 : before.heads;
      for (unsigned rest = heads; rest != 0; rest &= rest - 1) {
        memory.heads[rank++] = static_cast<std::uint16_t>(first + hw::lowest_one(rest));
      }
    }

    const int real_heads = total.heads - (tile_items - count);
    const int writers = real_heads + static_cast<int>(last);
    between_tiles.look_back(memory.found, tile, writers > 0, join);
    hw::sync_block();
    if (thread >= writers) return;

    tile_stretch earlier{0, blank<Acc>()};
    if (tile > 0) earlier = carry<tile_stretch>::prefix(memory.found, tile, join);
    if (tile > 0 && thread == 0) extend(memory.values[memory.heads[0]], memory.heads[0] > 0, earlier.open);
    for (int rank = thread; rank < writers; rank += max_threads) {
      const int at = memory.heads[rank];
      const index_t run = earlier.heads + rank;
      if (rank < real_heads) *(keys_out + run) = key_at(memory, start, at);
      if (run > 0) *(values_out + (run - 1)) = cuda::unheld(memory.values[at]);
    }
    if (last && thread == 0) run_count->post_to_host(earlier.heads + real_heads);
  }

  // Stages the tile, and returns a bit for each of this thread's items: set if it is a head.
  RAMJET_DEVICE unsigned load(shared& memory, index_t start, int count) {
    if constexpr (stages_keys) cuda::stage<max_threads>(keys + start, count, memory.keys);
    cuda::stage<max_threads>(values + start, count, memory.values);
    const index_t ahead = start + index_t{tiles_ahead} * tile_items;
    if (tiles_ahead > 0 && hw::thread_x() == 0 && ahead + tile_items <= n) {
      cuda::prefetch(keys + ahead, tile_items);
      cuda::prefetch(values + ahead, tile_items);
    }

    const int first = hw::thread_x() * thread_items;
    const bool follows = first < count && start + first > 0;
    Key previous = blank<Key>();
    if (follows && (first == 0 || !stages_keys)) previous = *(keys + (start + first - 1));
    if constexpr (stages_keys) {
      cuda::await_stage();
      if (follows && first > 0) previous = memory.keys[first - 1];
    }

    unsigned heads = 0;
    const auto mark = [&](int k, Key key) {
      if ((k == 0 && !follows) || !equal(previous, key)) heads |= 1U << k;
      previous = key;
    };
    if (count - first < thread_items) {
      const int own = greater_of(count - first, 0);
      heads = (~0U >> (32 - thread_items)) >> own << own;
      RAMJET_NO_UNROLL
      for (int k = 0; k < own; ++k) mark(k, key_at(memory, start, first + k));
    } else if constexpr (stages_keys) {
      const auto own = detail::read_words<chunk<Key, thread_items>>(&memory.keys[first]);
      RAMJET_UNROLL
      for (int k = 0; k < thread_items; ++k) mark(k, own.item[k]);
    } else {
      const Keys own = keys + (start + first);
      RAMJET_UNROLL
      for (int k = 0; k < thread_items; ++k) mark(k, *(own + k));
    }
    // Computed keys were compared while the values were on their way.
    if constexpr (!stages_keys) cuda::await_stage();
    return heads;
  }

  RAMJET_DEVICE Key key_at(shared& memory, index_t start, int at) {
    if constexpr (stages_keys) {
      return memory.keys[at];
    } else {
      return *(keys + (start + at));
    }
  }

  // Replaces each of a thread's values by the total of the run that is open before it, as far as
  // this thread knows, and returns the total that is open after them.
  RAMJET_DEVICE Acc scan_in_place(Acc* own, unsigned heads) {
    auto items = detail::read_words<chunk<Acc, thread_items>>(own);
    Acc open = items.item[0];
    RAMJET_UNROLL
    for (int k = 1; k < thread_items; ++k) {
      Acc next = items.item[k];
      if ((heads >> k & 1U) == 0) next = op(open, next);
      items.item[k] = open;
      open = next;
    }
    if (heads > 1) detail::write_words(own, items);
    return open;
  }

  // Puts what came earlier in a run in front of the part that is known, if there is one.
  RAMJET_DEVICE void extend(Acc& total, bool known, const Acc& earlier) {
    total = known ? op(earlier, total) : earlier;
  }
};

inline namespace RAMJET_ABI {

template <class Keys, class Values, class KeysOut, class ValuesOut, class Equal, class Reduction>
index_t run_reduce_by_key(gpu& call, Keys keys, index_t n, Values values, KeysOut keys_out,
                          ValuesOut values_out, Equal equal, Reduction reduction) {
  using kernel = reduce_by_key_kernel<Keys, Values, KeysOut, ValuesOut, Equal, Reduction>;
  const int tiles = call.grid_size(n / kernel::tile_items + 1);
  letter<index_t>* const run_count = call.mailbox<index_t>();
  call.launch(kernel{keys, values, n, keys_out, values_out, {equal}, device_reduction(reduction),
                     {call, tiles}, run_count},
              tiles);
  // The count can arrive before other tiles have written their runs.
  call.wait();
  return call.await(*run_count);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
