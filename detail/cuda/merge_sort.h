// The engine for sorts by comparison. It takes n > 0 items.
//
// Each block sorts a tile. Then each pass merges groups of several runs, since a merge in shared
// memory costs a third of a trip through global memory.
//
// A comparison that is not an order, such as a plain `<` that meets NaN, can make two threads or
// two tiles take the same items and leave others. The runs are then laid end to end, so nothing is
// lost.
#pragma once

#include <ramjet/block/warp_scan.h>
#include <ramjet/detail/cuda/cuts.h>
#include <ramjet/detail/cuda/merge_tile.h>
#include <ramjet/detail/cuda/spare.h>

namespace ramjet::detail::cuda {

// What the kernels have in common.
template <class Range, class Order>
struct merge_sort_job {
  using Key = key_of<Range>;
  using Value = value_of<Range>;
  static constexpr int item_bytes = sizeof(Key) + value_bytes<Value>;
  static constexpr int ways = sizeof(Key) <= 64 ? 4 : 2;
  using Tile =
      merge_tile<Key, Value, Order, merge_tiling(item_bytes, 256, budget.sort_thread_bytes), ways>;
  // No thread works on two pairs of runs, so each pair may need one more. These leave whole
  // sectors.
  static constexpr int tile_items =
      (Tile::threads - (Tile::threads >= 128 ? 8 : 4)) * Tile::thread_items;

  using Cut = chunk<index_t, ways>;
  struct shared {
    typename Tile::storage items;
    int warp_begins[Tile::threads / warp_size + 1];
  };
  static constexpr int max_threads = Tile::threads;
  static constexpr int min_blocks =
      merging_blocks(max_threads, sizeof(shared), Tile::thread_items, item_bytes);

  index_t n;
  Order order;

  [[nodiscard]] RAMJET_DEVICE int items_of(int tile) const {
    return static_cast<int>(lesser<index_t>(n - index_t{tile} * tile_items, tile_items));
  }

  // The whole block calls this, or the whole warp if no pair reaches `beyond_warp`. It returns how
  // many items the thread has taken, once they have all done so.
  RAMJET_DEVICE static int merge(shared& memory, Tile& tile, const run_pair& pair, int rank,
                                 bool beyond_warp = true) {
    const auto own = tile.merge(pair, rank);
    int next_begin = warp::shuffle_down(own.begin, 1);
    if (beyond_warp) {
      int* const begins = memory.warp_begins + (hw::thread_x() >> 5);
      if (hw::lane() == 0) begins[0] = own.begin;
      hw::sync_block();
      if (hw::lane() == warp_size - 1) next_begin = begins[1];
    }
    const bool strays = rank + Tile::thread_items < pair.count() && own.end != next_begin;
    const auto sync_any = [&](bool flag) {
      if (beyond_warp) return hw::sync_block_any(flag);
      hw::sync_warp();
      return hw::ballot(~0U, flag) != 0;
    };
    if (sync_any(strays)) {
      RAMJET_UNROLL
      for (int k = 0; k < Tile::thread_items; ++k) {
        const int i = rank + k;
        if (k < own.count)
          tile.own.take(k, tile.items,
                        i < pair.first.count ? pair.first.place + i
                                             : pair.second.place + i - pair.first.count);
      }
      sync_any(false);
    }
    return own.count;
  }
};

template <class Job, class From, class To>
struct sort_tiles_kernel : Job {
  using Tile = typename Job::Tile;
  static constexpr int thread_items = Tile::thread_items;

  From from;
  To to;

  RAMJET_DEVICE void operator()(typename Job::shared& memory) const {
    const index_t start = index_t{hw::block_index()} * Job::tile_items;
    const int thread = hw::thread_x();
    const int count = this->items_of(hw::block_index());
    memory.items.template stage<Tile::threads>(0, from + start, count);
    cuda::await_stage();

    Tile tile{*hw::keep_address(&memory.items), this->order};
    const int place = thread * thread_items;
    sort_own(tile, place, count - place);
    int width = 1;  // of a run, in threads
    const auto pair_at = [&](int first) {
      const auto run_at = [&](int at) {
        return tile_run{at, lesser(greater_of(count - at, 0), width * thread_items)};
      };
      return run_pair{run_at(first), run_at(first + width * thread_items)};
    };
    RAMJET_NO_UNROLL
    for (;; width *= 2) {
      const bool beyond_warp = width >= warp_size;
      beyond_warp ? hw::sync_block() : hw::sync_warp();
      const int first = (thread & -2 * width) * thread_items;
      const run_pair pair = pair_at(first);
      const int merged = Job::merge(memory, tile, pair, place - first, beyond_warp);
      if (2 * width * thread_items >= count) return tile.write(pair_at(0), merged, to + start);
      tile.put(place, merged);
    }
  }

  // Only neighbours change places, so it is stable.
  RAMJET_DEVICE static void sort_own(Tile& tile, int place, int count) {
    const auto order_pair = [&](auto& items, int i) {
      const bool falls = tile.order(items.key(i + 1), items.key(i));
      items.swap_if(falls, i, i + 1);
      return falls;
    };
    if (count < thread_items) {
      RAMJET_NO_UNROLL
      for (int next = 1; next < count; ++next) {
        for (int i = next - 1; i >= 0 && order_pair(tile.items, place + i);) --i;
      }
      return;
    }
    RAMJET_UNROLL
    for (int k = 0; k < thread_items; ++k) tile.own.take(k, tile.items, place + k);
    // Unrolled whole, it would be too long for the instruction cache.
    RAMJET_NO_UNROLL
    for (int sweeps = 0; sweeps < thread_items; sweeps += 2) {
      RAMJET_UNROLL
      for (int k = 0; k + 1 < thread_items; k += 2) order_pair(tile.own, k);
      RAMJET_UNROLL
      for (int k = 1; k + 1 < thread_items; k += 2) order_pair(tile.own, k);
    }
    tile.put(place, thread_items);
  }
};

// One pass. A tile's cut says how many items of each run come before that tile's end.
template <class Job, class From, class To>
struct merge_runs_kernel : Job {
  using Tile = typename Job::Tile;
  static constexpr int ways = Job::ways;
  using Cut = typename Job::Cut;

  From from;
  To to;
  int run_shift;  // a run has 2^run_shift tiles
  int levels;     // and a group 2^levels runs
  tally crossed;  // it is spoilt if some cut is behind the one before it
  const letter<Cut>* cuts = nullptr;

  [[nodiscard]] RAMJET_DEVICE int first_of_group(int tile) const {
    return tile >> run_shift >> levels << levels << run_shift;
  }

  [[nodiscard]] RAMJET_DEVICE index_t run_start(int tile, int run) const {
    return lesser(
        (first_of_group(tile) + (index_t{lesser(run, 1 << levels)} << run_shift)) * Job::tile_items,
        this->n);
  }

  RAMJET_DEVICE Cut cut(int tile) {
    Cut starts;
    Cut counts;
    RAMJET_UNROLL
    for (int run = 0; run < ways; ++run) {
      starts.item[run] = run_start(tile, run);
      counts.item[run] = run_start(tile, run + 1) - starts.item[run];
    }
    const auto key_at = [&](int run, index_t i) ->
        typename Job::Key { return *(from.keys + (starts.item[run] + i)); };
    const index_t rank =
        index_t{tile - first_of_group(tile)} * Job::tile_items + this->items_of(tile);
    return cuda::cut_runs<typename Job::Key>(key_at, counts, levels, rank, this->n, this->order);
  }

  RAMJET_DEVICE void check(int tile, const Cut& before, const Cut& own) const {
    RAMJET_UNROLL
    for (int run = 0; run < ways; ++run) {
      if (tile != first_of_group(tile) && own.item[run] < before.item[run]) crossed.spoil();
    }
  }

  // Lane r has what the tile takes of run r. Later lanes take nothing.
  struct piece {
    index_t start;
    int before;
    int count;
  };

  [[nodiscard]] RAMJET_DEVICE piece locate(int tile) const {
    const int run = hw::lane();
    index_t start = 0;
    int count = 0;
    if (run < ways) {
      const auto end_of = [&](int other) {
        return reinterpret_cast<const letter<index_t>*>(cuts + other)[run].contents();
      };
      const index_t taken = tile == first_of_group(tile) ? 0 : end_of(tile - 1);
      start = run_start(tile, run) + taken;
      count = static_cast<int>(end_of(tile) - taken);
      if (crossed.is_spoilt()) {
        start = index_t{tile} * Job::tile_items;
        count = run == 0 ? this->items_of(tile) : 0;
      }
    }
    return {start, warp::inclusive_scan<ways>(count, cstd::plus<int>{}) - count, count};
  }

  RAMJET_DEVICE void operator()(typename Job::shared& memory) const {
    const int number = hw::block_index();
    const piece own = locate(number);
    tile_run staged{Tile::place_for(hw::lane(), own.before, from.keys + own.start), own.count};
    RAMJET_NO_UNROLL
    for (int run = 0; run < 1 << levels; ++run) {
      const auto [place, count] = warp::shuffle_index(staged, run);
      memory.items.template stage<Tile::threads>(place, from + warp::shuffle_index(own.start, run),
                                                 count);
    }
    constexpr int ahead = budget.prefetch_bytes / 3 / int{sizeof(memory)};
    if (ahead > 0 && hw::thread_x() < warp_size &&
        (index_t{number} + ahead) * Job::tile_items < this->n) {
      const piece later = locate(number + ahead);
      if (hw::lane() < ways) cuda::prefetch(from + later.start, later.count);
    }
    cuda::await_stage();

    Tile tile{*hw::keep_address(&memory.items), this->order};
    int width = 1;
    const auto pair_at = [&](int run) {
      return run_pair{warp::shuffle_index(staged, run), warp::shuffle_index(staged, run + width)};
    };
    RAMJET_NO_UNROLL
    for (;; width *= 2) {
      run_pair pair{};
      int rank = 0;
      RAMJET_NO_UNROLL
      for (int run = 0, thread = hw::thread_x(); run < 1 << levels; run += 2 * width) {
        const run_pair next = pair_at(run);
        if (thread >= 0) {
          pair = next;
          rank = thread * Tile::thread_items;
        }
        thread -= static_cast<int>(static_cast<unsigned>(next.count() + Tile::thread_items - 1) /
                                   Tile::thread_items);
      }
      const int merged = Job::merge(memory, tile, pair, rank);
      if (2 * width == 1 << levels)
        return tile.write(pair, merged, to + index_t{number} * Job::tile_items);
      tile.put(pair.first.place + rank, merged);
      staged.count += warp::shuffle_down(staged.count, width);
      hw::sync_block();
    }
  }
};

inline namespace RAMJET_ABI {

template <class Source, class Range, class Order>
void run_merge_sort(gpu& call, Source source, Range range, index_t n, Order order) {
  using Job = merge_sort_job<Range, Order>;
  const int tiles = call.grid_size(ceil_div<index_t>(n, Job::tile_items));
  const int levels = std::bit_width(static_cast<unsigned>(tiles - 1));
  int passes = ceil_div(levels, std::countr_zero(unsigned{Job::ways}));

  const Job job{n, order};
  const auto sort_tiles = [&]<class To>(const To& to) {
    call.launch_or_finish(passes == 0, sort_tiles_kernel<Job, Source, To>{job, source, to}, tiles);
  };
  if (passes == 0) return sort_tiles(range);

  // All the memory is taken before anything moves.
  const auto spare = cuda::borrow_all(call, [&](arena& memory) { return memory.like(range, n); });
  const auto cuts = call.scratch_for<typename Job::Cut>(tiles);
  passes % 2 == 0 ? sort_tiles(range) : sort_tiles(spare);
  for (int done = 0; passes > 0;) {
    const int now = ceil_div(levels - done, passes--);
    const auto merge_runs = [&]<class From, class To>(const From& from, const To& to) {
      merge_runs_kernel<Job, From, To> pass{job, from, to, done, now, cuts.counter(0)};
      pass.cuts = cuda::find_cuts(call, pass, tiles, cuts);
      call.launch_or_finish(passes == 0, pass, tiles);
    };
    passes % 2 == 0 ? merge_runs(spare, range) : merge_runs(range, spare);
    done += now;
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
