// Finding the runs of equal keys in one tile, and reducing each as far as the tile can tell.
//
// A head is the first item of a run. Every place past the end of the input counts as a head too:
// the first of them closes the last run, and no operator sees what the others hold.
#pragma once

#include <ramjet/block/segmented_scan.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

template <class Keys, class Values, class Equal, class Reduction>
struct run_finder {
  using Key = value_t<Keys>;
  using Acc = held_t<typename Reduction::accumulator>;

  // Computed keys need no room, and large ones are read whole sectors at a time as they are.
  static constexpr bool stages_keys = memory_of<Keys> != memory::none && sizeof(Key) <= 32;
  static constexpr run_tiling tiling = runs_tiling(sizeof(Key), sizeof(Acc), stages_keys);
  static constexpr int threads = tiling.threads;
  static constexpr int thread_items = tiling.thread_items;
  static constexpr int tile_items = threads * thread_items;

  struct storage {
    // In the end each head's place holds the total of the run before it, from the tile's start.
    shared_tile<Acc, tile_items> values;
    shared_tile<Key, stages_keys ? tile_items : 1> keys;
    std::uint16_t heads[tile_items];  // their places, in order
    block::segmented_scan_storage<Acc, threads> scan;
  };

  Keys keys;
  Values values;
  device_functor<Equal> equal;
  device_reduction<Reduction> op;

  // The whole block calls this for `count` items from `start`. Every thread calls announce(stretch)
  // as soon as the tile's stretch is known. `tile` is complete after the next barrier.
  template <class Announce>
  RAMJET_DEVICE void find(storage& tile, index_t start, int count, Announce announce) const {
    const int thread = hw::thread_x();
    const int first = thread * thread_items;
    const unsigned heads = load(tile, start, count);
    stretch<int, Acc> own{thread_items, blank<Acc>()};
    if (first < count) own = {hw::count_ones(heads), scan_in_place(&tile.values[first], heads)};
    const auto [before, total] = block::prefix(tile.scan, own, join_stretches<decltype(op)>{op});
    announce(total);

    if (heads == 0 || first > count) return;
    if (thread > 0) extend(tile.values[first + hw::lowest_one(heads)], heads % 2 == 0, before.open);
    // From the top down, since the highest set bit is the cheaper one to find.
    std::uint16_t* listed = tile.heads + (thread == 0 ? 0 : before.heads) + own.heads;
    for (unsigned rest = heads; rest != 0;) {
      const int k = hw::highest_one(rest);
      *--listed = static_cast<std::uint16_t>(first + k);
      rest ^= 1U << k;
    }
  }

  RAMJET_DEVICE Key key_at(storage& tile, index_t start, int place) const {
    if constexpr (stages_keys) {
      return tile.keys[place];
    } else {
      return *(keys + (start + place));
    }
  }

  // Puts the earlier part of a run in front of the part that is known, if there is one.
  RAMJET_DEVICE void extend(Acc& total, bool known, const Acc& earlier) const {
    total = known ? op(earlier, total) : earlier;
  }

 private:
  // Stages the tile, and returns a bit for each of this thread's items: set if it is a head.
  RAMJET_DEVICE unsigned load(storage& tile, index_t start, int count) const {
    if constexpr (stages_keys) cuda::stage<threads>(keys + start, count, tile.keys);
    cuda::stage<threads>(values + start, count, tile.values);

    const int first = hw::thread_x() * thread_items;
    const bool follows = first < count && start + first > 0;
    Key previous = blank<Key>();
    if (follows && (first == 0 || !stages_keys)) previous = *(keys + (start + first - 1));
    if constexpr (stages_keys) {
      cuda::await_stage();
      if (follows && first > 0) previous = tile.keys[first - 1];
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
      for (int k = 0; k < own; ++k) mark(k, key_at(tile, start, first + k));
    } else if constexpr (stages_keys) {
      for_own_words(&tile.keys[first], [&](int at, auto word) {
        RAMJET_UNROLL
        for (const Key& key : word.item) mark(at++, key);
      });
    } else {
      const Keys own = keys + (start + first);
      RAMJET_UNROLL
      for (int k = 0; k < thread_items; ++k) mark(k, *(own + k));
    }
    // Computed keys were compared while the values were on their way.
    if constexpr (!stages_keys) cuda::await_stage();
    return heads;
  }

  // Replaces each of a thread's values by the total of the run that is open before it, as far as
  // this thread knows, and returns the total that is open after them.
  RAMJET_DEVICE Acc scan_in_place(Acc* own, unsigned heads) const {
    Acc open = blank<Acc>();
    for_own_words(own, [&](const int at, auto word) {
      int k = at;
      RAMJET_UNROLL
      for (Acc& item : word.item) {
        const Acc next = k == 0 || (heads >> k & 1U) != 0 ? item : op(open, item);
        item = open;
        open = next;
        ++k;
      }
      if (heads > 1) detail::write_words(own + at, word);
    });
    return open;
  }

  // Calls f(at, chunk) for a thread's items, as few at a time as fill the widest reads.
  template <class T, class F>
  RAMJET_DEVICE static void for_own_words(const T* own, F f) {
    constexpr int items = word_bytes(thread_items * sizeof(T)) / word_bytes(sizeof(T));
    RAMJET_UNROLL
    for (int at = 0; at < thread_items; at += items)
      f(at, detail::read_words<chunk<T, items>>(own + at));
  }
};

}  // namespace ramjet::detail::cuda
