// Reducing the segments of one tile.
//
// Each thread has a range of neighbouring items. A segment that lies within one range is reduced at
// once, by whichever thread reads its offsets, so the results of short segments are written side by
// side. Any other is finished by the thread in whose range it ends, after a scan over the ranges.
#pragma once

#include <ramjet/block/segmented_scan.h>
#include <ramjet/detail/cuda/fold.h>
#include <ramjet/detail/cuda/stage.h>
#include <ramjet/detail/search.h>
#include <ramjet/detail/segments.h>

namespace ramjet::detail::cuda {

template <class In, class Offsets, class Reduction, class Sink>
struct segment_tile {
  using Acc = held_t<typename Reduction::accumulator>;
  using Item = held_t<value_t<In>>;
  using Op = device_reduction<Reduction>;
  static constexpr thread_tiling tiling = segments_tiling(sizeof(Item), sizeof(Acc));
  static constexpr int threads = tiling.threads;
  static constexpr int items = tiling.items;
  static constexpr int thread_items = tiling.thread_items;
  static constexpr int tile_items = tiling.tile_items();
  static constexpr int batch_segments = budget.staged_offsets - 1;
  static_assert(tile_items < INT16_MAX);

  struct storage {
    shared_tile<Item, tile_items> values;
    shared_tile<std::int16_t, batch_segments + 1> bounds;
    // For each range: where its last segment starts, or -1 if that is before the range.
    std::int16_t last_head[threads];
    // Where a segment that starts before the range ends in it, or 0, and which segment that is.
    std::int16_t first_end[threads];
    index_t ending[threads];
    block::scan_storage<stretch<int, Acc>, threads, block::scan_algorithm::warp_shuffles> scan;
  };

  // The items from start + skipped up to start + count. Skipping lets `start` be aligned.
  struct extent {
    index_t start;
    int skipped;
    int count;
  };

  // An offset as a place in the tile. All before it are -1, and all after it are one past its end.
  struct place_in_tile {
    index_t start;

    RAMJET_DEVICE std::int16_t operator()(value_t<Offsets> offset) const {
      const index_t place = static_cast<index_t>(offset) - start;
      return static_cast<std::int16_t>(place < 0 ? -1 : lesser<index_t>(place, tile_items + 1));
    }
  };

  In in;
  Offsets offsets;
  Op op;
  Sink sink;

  // The whole block goes through the segments from `segment` that end in the tile, short of `stop`,
  // and returns the next one. The tile is then ready for join_ranges().
  RAMJET_DEVICE index_t reduce_short(storage& tile, const extent& own, index_t segment,
                                     index_t stop) const {
    const int thread = hw::thread_x();
    cuda::stage<threads>(in + own.start, own.count, tile.values);
    tile.last_head[thread] = -1;
    tile.first_end[thread] = 0;
    for (bool more = true; more;) {
      const auto staged = static_cast<int>(lesser<index_t>(stop - segment, batch_segments));
      cuda::stage<threads>(
          ramjet::make_transform_iterator(offsets + segment, place_in_tile{own.start}), staged + 1,
          tile.bounds);
      cuda::await_stage();
      const int ended =
          detail::first_where(0, staged, [&](int i) { return tile.bounds[i + 1] > own.count; });
      for (int i = thread; i < ended; i += threads)
        visit(tile, own, segment + i, tile.bounds[i], tile.bounds[i + 1]);
      segment += ended;
      more = ended == batch_segments;
      if (!more && thread == 0) note_head(tile, own, tile.bounds[ended], own.count);
      hw::sync_block();
    }
    return segment;
  }

  // The whole block calls this for a tile that has items. `so_far` covers earlier items if the tile
  // `follows` any, and afterwards this tile's too. For each other segment that ends in the tile, a
  // thread calls finish(segment, total, whole): `whole` unless it starts before all these items.
  template <class Finish>
  RAMJET_DEVICE void join_ranges(storage& tile, const extent& own, stretch<int, Acc>& so_far,
                                 bool follows, Finish finish) const {
    const int thread = hw::thread_x();
    const int first = greater_of(thread * thread_items, own.skipped);
    const int last = lesser((thread + 1) * thread_items, own.count);
    const int head = tile.last_head[thread];
    const int end = tile.first_end[thread];
    const Acc part = end > 0 ? fold(tile, first, end) : blank<Acc>();
    const Acc open = first < last ? fold(tile, greater_of(first, head), last) : blank<Acc>();

    const join_flagged<Op> join{{op}};
    const auto [before, total] =
        block::prefix(tile.scan, {head >= 0, open}, join, ceil_div(own.count, int{thread_items}));
    if (end > 0 && thread == 0 && !follows) {
      finish(tile.ending[0], part, false);
    } else if (end > 0) {
      const auto earlier = thread == 0 ? so_far : follows ? join(so_far, before) : before;
      finish(tile.ending[thread], op(earlier.open, part), earlier.heads > 0);
    }
    so_far = follows ? join(so_far, total) : total;
    so_far.heads = so_far.heads > 0;
  }

  RAMJET_DEVICE void visit(storage& tile, const extent& own, index_t segment, int begin,
                           int end) const {
    if (begin == end) return op.finish_empty(sink, segment);
    note_head(tile, own, begin, end);
    const int range = static_cast<int>(static_cast<unsigned>(end - 1) / thread_items);
    if (begin >= greater_of(range * thread_items, own.skipped)) {
      op.finish(sink, segment, fold(tile, begin, end));
    } else {
      tile.first_end[range] = static_cast<std::int16_t>(end);
      tile.ending[range] = segment;
    }
  }

  // Only one segment starts in a range and holds its last item.
  RAMJET_DEVICE static void note_head(storage& tile, const extent& own, int begin, int end) {
    if (begin < own.skipped || begin >= own.count) return;
    const int range = static_cast<int>(static_cast<unsigned>(begin) / thread_items);
    if (end >= own.count || end >= (range + 1) * thread_items)
      tile.last_head[range] = static_cast<std::int16_t>(begin);
  }

  // Reads whole chunks where it can, and single items at either end.
  RAMJET_DEVICE Acc fold(storage& tile, int begin, int end) const {
    const auto one = [&] { return cuda::fold_staged<1>(op, &tile.values[begin++]); };
    const auto several = [&] {
      begin += items;
      return cuda::fold_staged<items>(op, &tile.values[begin - items]);
    };
    const auto between_chunks = [&] { return (begin & (items - 1)) == 0; };
    Acc total = items > 1 && between_chunks() && begin + items <= end ? several() : one();
    RAMJET_NO_UNROLL
    while (begin < end && !between_chunks()) total = op(total, one());
    RAMJET_NO_UNROLL
    while (begin + items <= end) total = op(total, several());
    RAMJET_NO_UNROLL
    while (items > 1 && begin < end) total = op(total, one());
    return total;
  }
};

}  // namespace ramjet::detail::cuda
