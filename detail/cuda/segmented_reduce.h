// The engine for segments between offsets. There is at least one.
//
// The work is a path with a step for each item and two for the end of each segment, in order. It
// is cut into spans of equal length, so that empty, tiny and giant segments are all shared evenly.
// The host does not know that length, so it provides for a fixed number of spans.
#pragma once

#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/offsets.h>
#include <ramjet/detail/cuda/segment_tile.h>

namespace ramjet::detail::cuda {

// A cut is a place on the path: the next item, and the next segment to end.
template <int MostSpans, int TileItems>
struct span_cutter {
  // A segment has an offset to read and a result to write.
  static constexpr int end_steps = 2;

  // A cut moves back this far to the start of a segment, which then needs no carry.
  static constexpr int slack = TileItems / 16;

  // A block idles between spans, so they grow to several tiles before they outnumber the blocks. A
  // span of nothing but items fills whole tiles, less what it may gain at its start.
  RAMJET_DEVICE static index_t span_steps(index_t all) {
    constexpr int hopper_blocks = 768;
    constexpr int gain = slack + 16;
    const auto at_once = lesser<index_t>(ceil_div<index_t>(all, hopper_blocks), 3 * TileItems);
    const index_t least = greater_of(ceil_div<index_t>(all, MostSpans), at_once) + gain;
    return ceil_div<index_t>(least, TileItems) * TileItems - gain;
  }

  template <class Segments>
  RAMJET_DEVICE cut operator()(const Segments& segments, int span) const {
    const index_t all = segments[segments.count] - segments[0] + end_steps * segments.count;
    // Where the items would have got to, had no step been the end of a segment.
    const index_t reach = segments[0] + lesser(span * span_steps(all), all);
    const index_t ended = detail::first_where<search_ways>(
        index_t{0}, segments.count,
        [&](index_t i) { return segments[i + 1] >= reach - end_steps * i; });
    const index_t begin = segments[ended];
    const index_t end = segments[lesser(ended + 1, segments.count)];
    const index_t item = reach - end_steps * ended;
    if (item - begin <= slack) return {begin, ended};
    // A segment's end stays with its last item.
    return {item, ended + (end == item ? 1 : 0)};
  }
};

// A block takes spans in turn, and goes through each a tile at a time. Only a span's first segment
// needs the carry. That one is finished after the block's next span, by when there is seldom a
// wait.
template <class In, class Offsets, class Reduction, class Sink>
struct segmented_reduce_kernel {
  using Tile = segment_tile<In, Offsets, Reduction, Sink>;
  using Acc = typename Tile::Acc;
  using span_stretch = stretch<int, Acc>;
  static constexpr int max_threads = Tile::threads;
  // Their cuts and their carry come to under 1 MiB.
  static constexpr int most_spans = lesser(
      budget.most_spans,
      floor_power_of_two((960 << 10) / (sizeof(letter<cut>) + sizeof(letter<span_stretch>))));

  using cutter = span_cutter<most_spans, Tile::tile_items>;

  // A segment that starts before a span and ends in it, and its total there.
  struct unfinished {
    index_t segment;  // or -1
    Acc total;
  };

  struct shared {
    typename Tile::storage tile;
    typename carry<span_stretch>::storage found;
    uninitialized<unfinished, 2> waiting;  // for this span and the one before, by turns
    int next_span;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, segmented_reduce takes values of up to 1 KiB");
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), sizeof(Acc));

  Tile tile;
  cut_offsets<Offsets, cutter> path;
  carry<span_stretch> between_spans;
  tally spans_taken;

  RAMJET_DEVICE void operator()(shared& memory) const {
    if (hw::block_index() < path.first_worker) return path.template prepare<max_threads>();
    const bool leads = hw::thread_x() == 0;
    if (leads) memory.waiting[0].segment = memory.waiting[1].segment = -1;
    memory.tile.map.clear();

    bool more = true;
    for (int turn = 0, span = -1; more; turn ^= 1) {
      // Others wait for a span from the moment it is taken, so this block's own waits come first.
      if (leads) memory.next_span = span < 0 ? spans_taken.start_and_take() : spans_taken.take();
      hw::sync_block();
      const int previous = span;
      span = memory.next_span;
      const piece own = span < most_spans ? path.await(span) : piece{};
      more = own.from != own.to;
      if (more) reduce_span(memory, span, own.from, own.to, memory.waiting[turn]);
      finish(memory, previous, memory.waiting[turn ^ 1]);
    }
  }

  RAMJET_DEVICE auto join() const { return join_stretches<typename Tile::Op>{tile.op}; }

  RAMJET_DEVICE void reduce_span(shared& memory, int span, cut from, cut to,
                                 unfinished& first) const {
    // A span with no items is followed by a head, so no operator sees this total.
    span_stretch so_far{1, blank<Acc>()};
    const index_t first_item = tile.segments[0];
    bool follows = false;
    for (cut at = from; at != to;) {
      const typename Tile::extent own = tile.load(memory.tile, at, to, first_item);
      at = own.end();
      if (own.skipped < own.count) {
        tile.scan(memory.tile, own, so_far, follows);
        follows = true;
      }
      // Were all blocks to ask any sooner, the cache could not hold it all.
      if (hw::thread_x() == max_threads - 1) tile.prefetch(at, to);
      memory.tile.map.clear();
      hw::sync_block();
      tile.write(memory.tile, own, from.item,
                 [&](const Acc& total) { ::new (&first) unfinished{from.segment, total}; });
      hw::sync_block();
    }
    if (hw::thread_x() < warp_size) between_spans.post(span, so_far, join());
  }

  RAMJET_DEVICE void finish(shared& memory, int span, unfinished& first) const {
    if (first.segment < 0) return;
    between_spans.look_back(memory.found, span, join());
    hw::sync_block();
    if (hw::thread_x() > 0) return;
    const span_stretch earlier = carry<span_stretch>::prefix(memory.found, span, join());
    tile.op.finish(tile.sink, first.segment, tile.op(earlier.open, first.total));
    first.segment = -1;
  }
};

inline namespace RAMJET_ABI {

template <class In, class Offsets, class Reduction, class Sink>
void run_segmented_reduce(gpu& call, In in, between_offsets<Offsets> segments, Reduction reduction,
                          Sink sink) {
  using kernel = segmented_reduce_kernel<In, Offsets, Reduction, Sink>;
  using total = typename kernel::span_stretch;
  constexpr int spans = kernel::most_spans;
  const int blocks = lesser(call.multiprocessors() * kernel::min_blocks, spans);
  cuda::run_over_offsets<kernel, total>(call, segments, typename kernel::cutter{}, spans, blocks,
                                        [&](const auto& path, const scratch<total>& memory) {
                                          return kernel{
                                              {in, segments, device_reduction(reduction), sink},
                                              path,
                                              {memory, spans},
                                              memory.counter(0)};
                                        });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
