// Merging sorted runs in shared memory. Each thread finds where its share of the result starts in
// both runs, and merges that share into its registers.
#pragma once

#include <ramjet/detail/cuda/keyed_items.h>
#include <ramjet/detail/merge_cuts.h>

namespace ramjet::detail::cuda {

// Where a run is in a tile.
struct tile_run {
  int place;
  int count;
};

// The second lies after the first.
struct run_pair {
  tile_run first;
  tile_run second;

  [[nodiscard]] RAMJET_DEVICE int count() const { return first.count + second.count; }
};

template <class Key, class Value, class Order, thread_tiling Tiling, int MostRuns = 2>
struct merge_tile {
  using Held = held_t<Key>;
  static constexpr int threads = Tiling.threads;
  static constexpr int thread_items = Tiling.thread_items;
  static constexpr int capacity = Tiling.tile_items();

  // A run is staged in step with its source, so that both are aligned to 16 bytes at the same
  // items.
  static constexpr int step = sizeof(Key) + sizeof(Value) <= 64 ? 4 : 1;
  using storage = keyed_items<Key, Value, capacity + MostRuns * step, 16>;
  static_assert(sizeof(storage) <= shared_most,
                "ramjet: on the GPU, a key and its value may have up to 1,792 bytes");

  storage& items;
  Order order;
  keyed_items<Key, Value, thread_items> own{};

  // Where to stage the run that has this number, and `before` items of others before it.
  template <class Keys>
  RAMJET_DEVICE static int place_for(int run, int before, const Keys& source) {
    int skew = 0;
    if constexpr (std::is_pointer_v<Keys>)
      skew = static_cast<int>(reinterpret_cast<std::uintptr_t>(source) / sizeof(*source) % step);
    return before + run * step + ((skew - before) & (step - 1));
  }

  RAMJET_DEVICE auto keys_of(const tile_run& run) const {
    return [keys = &items.keys[run.place]](int i) -> Key& { return cuda::as_key<Key>(keys[i]); };
  }

  // Takes the items that follow the first i of one run and j of the other, which are not all of
  // both. takes_second(k, first, second, has_first, has_second) sees the next key of each. For a
  // run that has ended it sees some other key of the pair, so that it needs no branch. It
  // returns where it has got to in the first run, if it has not run out of both.
  template <class Choose>
  RAMJET_DEVICE int walk(const run_pair& pair, int i, int j, Choose takes_second) {
    const bool may_end = lesser(pair.first.count - i, pair.second.count - j) <= thread_items;
    // Watching for the ends of the runs takes a third of the instructions.
    if constexpr (sizeof(Held) <= 8) {
      if (!hw::any_here(may_end)) return steps<false>(pair, i, j, takes_second);
    }
    return steps<true>(pair, i, j, takes_second);
  }

  template <bool MayEnd, class Choose>
  RAMJET_DEVICE int steps(const run_pair& pair, int i, int j, Choose takes_second) {
    // Offsets in bytes save a multiplication at each step.
    constexpr int size = sizeof(Held);
    const auto key_at = [&](int offset) {
      return *reinterpret_cast<const Held*>(items.keys.bytes + offset);
    };
    int in_first = (pair.first.place + i) * size;
    int in_second = (pair.second.place + j) * size;
    int last_first = (pair.first.place + pair.first.count - 1) * size;
    const int last_second = (pair.second.place + pair.second.count - 1) * size;
    if (pair.first.count == 0) {
      last_first = last_second;
      in_first = last_first + size;
    }

    Held first = key_at(lesser(in_first, last_first));
    Held second = key_at(in_second <= last_second ? in_second : in_first);
    RAMJET_UNROLL
    for (int k = 0; k < thread_items; ++k) {
      const bool takes =
          takes_second(k, cuda::as_key<Key>(first), cuda::as_key<Key>(second),
                       !MayEnd || in_first <= last_first, !MayEnd || in_second <= last_second);
      const int taken = takes ? in_second : in_first;
      const auto within = [&](int offset) {
        return MayEnd ? lesser(offset, takes ? last_second : last_first) : offset;
      };
      own.keys.set(k, cuda::settled(cuda::either(takes, second, first)));
      own.take_value(k, items, static_cast<int>(static_cast<unsigned>(within(taken)) / size));
      const Held following = key_at(within(taken + size));
      in_first = takes ? in_first : taken + size;
      in_second = takes ? taken + size : in_second;
      ::new (&first) Held(cuda::either(takes, first, following));
      ::new (&second) Held(cuda::either(takes, following, second));
    }
    return pair.first.count - 1 - (last_first - in_first) / size;
  }

  // What a thread has taken: `count` items, among them those in [begin, end) of the first run.
  struct share {
    int count = 0;
    int begin = 0;
    int end = 0;
  };

  // Takes the items that the merge of `pair` has from `rank` on.
  RAMJET_DEVICE share merge(const run_pair& pair, int rank) {
    if (rank >= pair.count()) return {};
    const int cut = detail::merge_cut(keys_of(pair.first), pair.first.count, keys_of(pair.second),
                                      pair.second.count, rank, order);
    const int end =
        walk(pair, cut, rank - cut,
             [&](int /*k*/, Key& first, Key& second, bool has_first, bool has_second) -> bool {
               return has_second & (!has_first | order(second, first));
             });
    return {lesser(pair.count() - rank, int{thread_items}), cut, end};
  }

  RAMJET_DEVICE void put(int place, int count) {
    cuda::for_rounds<thread_items>(count, [&](int k) { items.take(place + k, own, k); });
  }

  // The whole block calls this for the last merge of a tile, once no thread reads the runs.
  template <class Out>
  RAMJET_DEVICE void write(const run_pair& pair, int count, const Out& out) {
    put(hw::thread_x() * thread_items, count);
    const int first = (hw::thread_x() & -warp_size) * thread_items;
    if (first < pair.count())
      items.unstage(first, lesser(pair.count() - first, warp_size * thread_items), out + first);
  }
};

}  // namespace ramjet::detail::cuda
