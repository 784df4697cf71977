// Merging sorted runs that lie side by side in shared memory. Each thread finds where its share of
// the result starts in both, and merges that share into its registers.
#pragma once

#include <ramjet/detail/bisect.h>
#include <ramjet/detail/cuda/keyed_items.h>

namespace ramjet::detail::cuda {

template <class Key, class Value, class Order, thread_tiling Tiling>
struct merge_tile {
  static constexpr int threads = Tiling.threads;
  static constexpr int thread_items = Tiling.thread_items;
  static constexpr int capacity = Tiling.tile_items();

  // A thread that runs out of items reads on, though it compares nothing.
  using storage = keyed_items<Key, Value, capacity + thread_items + 1, 16>;
  static_assert(sizeof(storage) <= shared_most,
                "ramjet: on the GPU, a key and its value may have up to 1,920 bytes");

  // [begin, middle) and [middle, end).
  struct runs {
    int begin;
    int middle;
    int end;
  };

  storage& items;
  Order order;
  keyed_items<Key, Value, thread_items> own{};

  RAMJET_DEVICE auto keys_from(int place) const {
    return [this, place](int i) -> Key& { return items.key(place + i); };
  }

  // Takes the next items from places i and j on. takes_second(k, first, second, has_first,
  // has_second) sees the next key of each run, if it has one.
  template <class Choose>
  RAMJET_DEVICE void walk(const runs& pair, int i, int j, Choose takes_second) {
    keyed_items<Key, no_values, 2> next;
    next.take(0, items, i);
    next.take(1, items, j);
    RAMJET_UNROLL
    for (int k = 0; k < thread_items; ++k) {
      const bool second = takes_second(k, next.key(0), next.key(1), i < pair.middle, j < pair.end);
      const int taken = second ? j : i;
      ::new (&own.keys[k])
          held_t<Key>(second ? held_t<Key>(next.keys[1]) : held_t<Key>(next.keys[0]));
      own.take_value(k, items, taken);
      if (k + 1 == thread_items) break;
      const held_t<Key> following = items.keys[taken + 1];
      i = second ? i : taken + 1;
      j = second ? taken + 1 : j;
      ::new (&next.keys[0]) held_t<Key>(second ? held_t<Key>(next.keys[0]) : following);
      ::new (&next.keys[1]) held_t<Key>(second ? following : held_t<Key>(next.keys[1]));
    }
  }

  // Takes the items that the merge of `pair` puts from `place` on, and returns how many.
  RAMJET_DEVICE int merge(const runs& pair, int place) {
    if (place >= pair.end) return 0;
    const int rank = place - pair.begin;
    const int cut = detail::merge_cut(keys_from(pair.begin), pair.middle - pair.begin,
                                      keys_from(pair.middle), pair.end - pair.middle, rank, order);
    walk(pair, pair.begin + cut, pair.middle + rank - cut,
         [&](int /*k*/, Key& first, Key& second, bool has_first, bool has_second) {
           return has_second && (!has_first || order(second, first));
         });
    return lesser(pair.end - place, int{thread_items});
  }

  RAMJET_DEVICE void put(int place, int count) {
    cuda::for_rounds<thread_items>(count, [&](int k) { items.take(place + k, own, k); });
  }

  // The whole block calls this for the last merge of a tile, and then write().
  RAMJET_DEVICE void merge_last(int middle, int end) {
    const int place = hw::thread_x() * thread_items;
    const int count = merge({0, middle, end}, place);
    hw::sync_block();
    put(place, count);
  }

  template <class Out>
  RAMJET_DEVICE void write(int end, const Out& out) {
    const int first = (hw::thread_x() & -warp_size) * thread_items;
    if (first < end)
      items.unstage(first, lesser(end - first, warp_size * thread_items), out + first);
  }
};

}  // namespace ramjet::detail::cuda
