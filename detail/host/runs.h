// Finding runs of equal keys, and sharing them out among threads.
//
// A Worker does the work of consecutive runs, and has these members:
//   worker(backend, length)  does the next run
//   worker.lone_items(count) does that many runs of one
//   worker.read_ahead(skip)  is called for each block with heads, which starts `skip` items on
//   worker.from(item, run)   a worker for the runs from that one on
// It may have these too, where it has a quicker way:
//   worker.short_run(length)          does the next run, where most are_short()
//   worker.lone_tile(count, streams)  does a whole tile's runs of one
#pragma once

#include <ramjet/detail/host/fold_segment.h>
#include <ramjet/detail/host/relay.h>

#include <utility>
#include <vector>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Which of the `count` keys after `keys` start a run. It moves `keys` to the last of them.
RAMJET_EITHER_SIDE
template <class Keys, class Equal>
RAMJET_HOST_DEVICE mask heads_after(Keys& keys, index_t count, Equal& equal) {
  using Key = value_t<Keys>;
  if constexpr (light_item<Key> && indexed_iterator<Keys>) {
    if (count >= block_items) {
      host::read_ahead<block_items>(keys);
      block_of<Keys, block_items + 1> block(keys);
      keys += -1;
      return host::mask_where([&](int i) {
        Key before = block[i];
        Key key = block[i + 1];
        return !equal(before, key);
      });
    }
  }
  mask heads = 0;
  Key before = *keys;
  for (int i = 0; i < block_items && i < count; ++i) {
    Key key = *++keys;
    heads |= (equal(before, key) ? mask{0} : mask{1}) << i;
    before = key;
  }
  return heads;
}

// Does the runs that `heads` end, for a block at `at`. The first began at `open`, which moves on.
RAMJET_EITHER_SIDE
template <class Worker>
RAMJET_INLINE RAMJET_HOST_DEVICE void close_runs(mask heads, index_t at, index_t& open,
                                                 Worker& worker) {
  if (heads == 0) return;
  worker.read_ahead(at - open);
  const auto next_length = [&](mask& left) {
    const index_t before = open;
    open = at + cstd::countr_zero(left);
    left &= left - 1;
    return open - before;
  };
  const int count = count_bits(heads);
  if (count >= block_items - 6) {
    // Each longer run costs two wrong guesses at where a loop ends, and the rest next to nothing.
    while (heads != 0) {
      worker(serial{}, next_length(heads));
      const int lone = cstd::countr_one(heads >> (open - at) >> 1);
      worker.lone_items(lone);
      open += lone;
      heads &= ~mask{1} << (open - at);
    }
    return;
  }
  if constexpr (requires { worker.short_run(1); }) {
    if (are_short(count, block_items)) {
      while (heads != 0) worker.short_run(next_length(heads));
    }
  }
  while (heads != 0) worker(serial{}, next_length(heads));
}

// Both forms take n > 0 keys, and return the number of runs. A run is done only after its keys, and
// the next one, have been compared. This form moves the worker along.
RAMJET_EITHER_SIDE
template <class Keys, class Equal, class Worker>
RAMJET_HOST_DEVICE index_t for_each_run(serial backend, Keys keys, index_t n, Equal equal,
                                        Worker& worker) {
  index_t runs = 1;
  index_t open = 0;
  for (index_t at = 1; at < n; at += block_items) {
    const mask heads = host::heads_after(keys, n - at, equal);
    runs += count_bits(heads);
    host::close_runs(heads, at, open, worker);
  }
  worker(backend, n - open);
  return runs;
}

constexpr index_t run_tile_items = tile_items<int>;

struct run_start {
  index_t item = 0;
  index_t number = 0;
};

// A tile does the runs that end in it, since the relay can tell it where the first of those began.
template <indexed_iterator Keys, class Equal, class Worker>
  requires(Worker::indexed)
index_t for_each_run(parallel backend, Keys keys, index_t n, Equal equal, Worker& worker) {
  if (n <= least_task_items) return host::for_each_run(serial{}, keys, n, equal, worker);

  std::vector<std::pair<run_start, index_t>> long_runs;  // each with its end
  long_runs.reserve(static_cast<std::size_t>(n / task_items(n)));
  const auto is_long = [piece = task_items(n)](run_start run, index_t end) {
    return holds_up_team(end - run.item, piece);
  };

  // Key 0 has none before it, so the tile at `begin` has the heads from begin + 1.
  relay<run_start> tiles(n - 1, run_tile_items, {});
  const run_start last_run = tiles.run(backend, [&](int /*member*/) {
    Equal own_equal = equal;
    mask heads[run_tile_items / block_items];
    tiles.take_tiles([&](index_t begin, index_t end) {
      const auto blocks = ceil_div<index_t>(end - begin, block_items);
      const auto start_of = [&](index_t block) { return begin + 1 + block * block_items; };
      index_t count = 0;
      index_t first = 0;
      index_t last = 0;
      Keys next = keys + begin;
      for (index_t block = 0; block < blocks; ++block) {
        const mask found = heads[block] = host::heads_after(next, n - start_of(block), own_equal);
        if (found == 0) continue;
        if (count == 0) first = start_of(block) + std::countr_zero(found);
        last = start_of(block) + (block_items - 1 - std::countl_zero(found));
        count += count_bits(found);
      }

      run_start open = tiles.in_turn(begin, [&](run_start& so_far) {
        if (count == 0) return so_far;
        if (is_long(so_far, first)) long_runs.emplace_back(so_far, first);
        return std::exchange(so_far, {last, so_far.number + count});
      });
      if (count == 0) return;
      if (is_long(open, first)) {
        mask& bits = heads[(first - start_of(0)) / block_items];
        bits &= bits - 1;
        open = {first, open.number + 1};
      }
      Worker own = worker.from(open.item, open.number);
      if constexpr (requires { own.lone_tile(count, true); }) {
        if (count == end - begin && open.item == begin)
          return own.lone_tile(count, outgrows_caches<Keys>(n));
      }
      for (index_t block = 0; block < blocks; ++block)
        host::close_runs(heads[block], start_of(block), open.item, own);
    });
  });

  for (const auto& [run, end] : long_runs)
    worker.from(run.item, run.number)(backend, end - run.item);
  worker.from(last_run.item, last_run.number)(backend, n - last_run.item);
  return last_run.number + 1;
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
