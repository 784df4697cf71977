// The engine for segments between offsets. There is at least one.
//
// The work is a path with a step for each item and a step for the end of each segment, in order. It
// is cut into spans of equal length, so that empty, tiny and giant segments are all shared evenly.
// The host does not know that length, so it provides for a fixed number of spans.
#pragma once

#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/offsets.h>
#include <ramjet/detail/cuda/segment_tile.h>

namespace ramjet::detail::cuda {

// A place on the path: the next item, and the next segment to end.
struct path_point {
  index_t item;
  index_t segment;
};

struct span_cutter {
  using cut_point = path_point;

  int most_spans;
  int tile_items;
  int most_skipped;  // at the start of a span's first tile

  template <class Segments>
  RAMJET_DEVICE static index_t steps(const Segments& segments) {
    return segments[segments.count] - segments[0] + segments.count;
  }

  // A span of nothing but items fills whole tiles.
  [[nodiscard]] RAMJET_DEVICE index_t span_steps(index_t all) const {
    const index_t least = ceil_div<index_t>(all, most_spans) + most_skipped;
    return ceil_div<index_t>(least, tile_items) * tile_items - most_skipped;
  }

  template <class Segments>
  RAMJET_DEVICE int pieces(const Segments& segments) const {
    const index_t all = steps(segments);
    return static_cast<int>(ceil_div(all, span_steps(all)));
  }

  template <class Segments>
  RAMJET_DEVICE path_point cut(const Segments& segments, int span) const {
    const index_t all = steps(segments);
    // Where the items would have got to, had no step been the end of a segment.
    const index_t reach = segments[0] + lesser(span * span_steps(all), all);
    const index_t ended = detail::first_where<search_ways>(
        index_t{0}, segments.count, [&](index_t i) { return segments[i + 1] >= reach - i; });
    const index_t item = reach - ended;
    // A segment's end stays with its last item.
    const bool parted =
        ended < segments.count && segments[ended] < item && segments[ended + 1] == item;
    return {item, ended + (parted ? 1 : 0)};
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
  static constexpr int most_spans =
      lesser(budget.most_spans, floor_power_of_two((960 << 10) / (sizeof(letter<path_point>) +
                                                                  sizeof(letter<span_stretch>))));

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
  cut_offsets<Offsets, span_cutter> path;
  carry<span_stretch> between_spans;
  tally spans_taken;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int spans = path.pieces();
    if (hw::block_index() >= spans) return;
    const bool leads = hw::thread_x() == 0;
    if (leads) memory.waiting[0].segment = memory.waiting[1].segment = -1;

    for (int turn = 0, span = 0; span < spans; turn ^= 1) {
      // Others wait for a span from the moment it is taken, so this block's own waits come first.
      if (leads) memory.next_span = spans_taken.start_and_take();
      hw::sync_block();
      const int previous = span;
      span = memory.next_span;
      if (span < spans) reduce_span(memory, span, memory.waiting[turn]);
      finish(memory, previous, memory.waiting[turn ^ 1]);
    }
  }

  RAMJET_DEVICE auto join() const { return join_stretches<typename Tile::Op>{tile.op}; }

  RAMJET_DEVICE void reduce_span(shared& memory, int span, unfinished& first) const {
    const path_point from = path.start_of(span);
    const path_point to = path.start_of(span + 1);
    // A span with no items is followed by a head, so no operator sees this total.
    span_stretch so_far{1, blank<Acc>()};
    typename Tile::extent own{greater_of(from.item & -Tile::items, path.segments[0]), 0, 0};
    own.skipped = static_cast<int>(from.item - own.start);
    index_t segment = from.segment;
    for (bool follows = false; !follows || own.start < to.item; follows = true) {
      const index_t left = to.item - own.start;
      own.count = static_cast<int>(lesser<index_t>(left, Tile::tile_items));
      // Little of a block's time goes on loading, so it asks for its next tile now.
      if (hw::thread_x() == 0 && left > own.count) {
        cuda::prefetch(tile.in + (own.start + own.count),
                       static_cast<int>(lesser<index_t>(left - own.count, Tile::tile_items)));
      }
      segment = tile.reduce_short(memory.tile, own, segment, to.segment);
      if (own.skipped == own.count) break;
      tile.join_ranges(memory.tile, own, so_far, follows,
                       [&](index_t ended, const Acc& total, bool whole) {
                         if (whole) return tile.op.finish(tile.sink, ended, total);
                         ::new (&first) unfinished{ended, total};
                       });
      own = {own.start + Tile::tile_items, 0, 0};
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
  cuda::run_over_offsets<total>(
      call, segments, span_cutter{spans, kernel::Tile::tile_items, kernel::Tile::items - 1}, spans,
      carry<total>::letters_needed(spans), [&](const auto& path, const scratch<total>& memory) {
        call.launch(kernel{{in, segments.offsets, device_reduction(reduction), sink},
                           path,
                           {memory, spans},
                           memory.counter(0)},
                    blocks);
      });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
