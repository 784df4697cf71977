// Reducing the segments of one tile, at a cost that does not depend on their lengths.
//
// Threads first take segments, and mark their heads. Each then takes a range of neighbouring items
// and scans it in place, so that a segment's last place holds its total. Last they take segments
// again, and write those totals side by side.
#pragma once

#include <ramjet/block/segmented_scan.h>
#include <ramjet/detail/cuda/fold.h>
#include <ramjet/detail/cuda/head_map.h>
#include <ramjet/detail/cuda/offsets.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

template <class In, class Offsets, class Reduction, class Sink>
struct segment_tile {
  using Acc = held_t<typename Reduction::accumulator>;
  using Op = device_reduction<Reduction>;
  using Offset = value_t<Offsets>;
  // It holds the difference between any two sound offsets.
  using distance =
      std::conditional_t<sizeof(Offset) < 4 || std::same_as<Offset, std::int32_t>, int, index_t>;

  // Small items stay packed, which leaves no room for totals in their places. A segment's thread
  // then reduces the part that lies in its last range.
  static constexpr bool packed = sizeof(value_t<In>) < sizeof(Acc) && sizeof(Acc) <= 16;
  using Slot = std::conditional_t<packed, value_t<In>, Acc>;
  static constexpr thread_tiling tiling = segments_tiling(sizeof(Slot), sizeof(Acc));
  static constexpr int threads = tiling.threads;
  static constexpr int items = tiling.items;
  static constexpr int thread_items = tiling.thread_items;
  static constexpr int tile_items = tiling.tile_items();
  static constexpr int offset_items = lesser(4, chunk_items(sizeof(Offset)));
  static constexpr int most_offsets =
      lesser<int>(budget.tile_offset_bytes / sizeof(Offset), greater_of(tile_items / 2, 128));

  struct storage {
    shared_tile<Slot, tile_items> slots;
    shared_tile<Offset, most_offsets + 1> offsets;
    head_map<threads, thread_items> map;
    int passing;                                      // the segment that goes past the tile's end
    uninitialized<Acc, packed ? threads : 1> before;  // what precedes each range in its segment
    block::scan_storage<stretch<int, Acc>, threads, block::scan_algorithm::warp_shuffles> scan;
  };

  // Places in the tile: it has the items from `skipped` up to `count`, and the ends of the segments
  // from `first_segment` up to `end_segment`. Skipping lets the loads be aligned.
  struct extent {
    cut origin;
    int skipped;
    int count;
    int first_segment;
    int end_segment;

    [[nodiscard]] RAMJET_DEVICE cut end() const {
      return {origin.item + count, origin.segment + end_segment};
    }
  };

  In in;
  between_offsets<Offsets> segments;
  Op op;
  Sink sink;

  // The whole block loads as much as fits from `from` up to `to`, and marks the heads in a map that
  // was clear. No item before `first_item` may be read.
  RAMJET_DEVICE extent load(storage& tile, const cut& from, const cut& to,
                            index_t first_item) const {
    const cut origin{greater_of(from.item & -items, first_item),
                     from.segment & -chunk_items(sizeof(Offset))};
    extent own{origin, static_cast<int>(from.item - origin.item),
               static_cast<int>(lesser<index_t>(to.item - origin.item, tile_items)),
               static_cast<int>(from.segment - origin.segment),
               static_cast<int>(lesser<index_t>(to.segment - origin.segment, most_offsets - 1))};
    cuda::stage<threads>(in + origin.item, own.count, tile.slots);
    cuda::stage<threads>(segments.offsets + origin.segment, own.end_segment + 1, tile.offsets);
    cuda::await_stage();

    const distance last = place(own, tile.offsets[own.end_segment]);
    const bool passes = last > own.count;
    // If the offsets ran out first, the rest of the items are left for the next tile.
    if (!passes && origin.segment + own.end_segment < to.segment)
      own.count = static_cast<int>(last);
    if (hw::thread_x() == 0 && !passes && last >= own.skipped)
      tile.map.mark(static_cast<int>(last));

    // A chunk each keeps the lanes' marks apart.
    RAMJET_NO_UNROLL
    for (int i = hw::thread_x() * offset_items; i < own.end_segment; i += threads * offset_items) {
      const auto offsets = detail::read_words<chunk<Offset, offset_items>>(&tile.offsets[i]);
      const Offset next = tile.offsets[i + offset_items];
      if (place(own, offsets.item[0]) > own.count) break;
      const int valid = own.end_segment - i;
      RAMJET_UNROLL
      for (int k = 0; k < offset_items; ++k) {
        const distance begin = place(own, offsets.item[k]);
        const distance end = place(own, k + 1 < offset_items ? offsets.item[k + 1] : next);
        const bool within = (k < valid) & (begin <= own.count);
        if (within & (end > own.count)) tile.passing = i + k;
        if (within & (begin >= own.skipped) & (begin < end)) tile.map.mark(static_cast<int>(begin));
      }
    }
    hw::sync_block();
    if (passes) own.end_segment = tile.passing;
    return own;
  }

  // One thread asks for what load() will want.
  RAMJET_DEVICE void prefetch(const cut& from, const cut& to) const {
    cuda::prefetch(in + from.item,
                   static_cast<int>(lesser<index_t>(to.item - from.item, tile_items)));
    cuda::prefetch(segments.offsets + from.segment,
                   static_cast<int>(lesser<index_t>(to.segment - from.segment, most_offsets)));
  }

  // The whole block calls this for a tile that has items. `so_far` covers earlier items if the tile
  // `follows` any, and afterwards this tile's too. It has a barrier, after its last use of the map.
  RAMJET_DEVICE void scan(storage& tile, const extent& own, stretch<int, Acc>& so_far,
                          bool follows) const {
    const int thread = hw::thread_x();
    const int first = thread * thread_items;
    const int skipped = thread == 0 ? own.skipped : 0;
    const int count = greater_of(lesser(own.count - first, int{thread_items}), 0);

    stretch<int, Acc> range{0, blank<Acc>()};
    [[maybe_unused]] int first_head = count;
    if constexpr (packed) {
      const int head = tile.map.last_among(first, count);
      if (count > 0)
        range = {head >= 0, fold(tile, greater_of(head, first + skipped), first + count)};
    } else {
      const std::uint64_t past = ~std::uint64_t{0} << count;
      const std::uint64_t heads = tile.map.from(first) & ~past;
      if (heads != 0) first_head = hw::lowest_one(heads);
      if (count > 0) {
        // Places outside the tile's own all start afresh, so no operator sees what they hold.
        scan_range(&tile.slots[first], heads | past | ((2U << skipped) - 1));
        range = {heads != 0, tile.slots[first + count - 1]};
      }
    }

    const join_flagged<Op> join{{op}};
    const auto [before, total] =
        block::prefix(tile.scan, range, join, ceil_div(own.count, int{thread_items}));
    if (first_head > skipped && (thread > 0 || follows)) {
      const Acc earlier = (thread == 0 ? so_far : follows ? join(so_far, before) : before).open;
      if constexpr (packed) {
        tile.before[thread] = earlier;
      } else {
        Acc& end = tile.slots[first + first_head - 1];
        end = op(earlier, end);
      }
    }
    so_far = follows ? join(so_far, total) : total;
    so_far.heads = so_far.heads > 0;
  }

  // The whole block writes the results, after a barrier. The scans began at `first_item`: for a
  // segment that starts before that, a thread calls keep(total) instead.
  template <class Keep>
  RAMJET_DEVICE void write(storage& tile, const extent& own, index_t first_item, Keep keep) const {
    const auto scanned = static_cast<distance>(first_item - own.origin.item);
    RAMJET_NO_UNROLL
    for (int i = own.first_segment + hw::thread_x(); i < own.end_segment; i += threads) {
      const distance begin = place(own, tile.offsets[i]);
      const distance end = place(own, tile.offsets[i + 1]);
      if (begin == end) {
        op.finish_empty(sink, own.origin.segment + i);
        continue;
      }
      const Acc total = total_of(tile, own, greater_of(begin, scanned), static_cast<int>(end));
      if (begin < scanned) {
        keep(total);
      } else {
        op.finish(sink, own.origin.segment + i, total);
      }
    }
  }

  // What lies past the last offset may be anything, so this wraps round.
  RAMJET_DEVICE static distance place(const extent& own, Offset offset) {
    using bits = std::make_unsigned_t<distance>;
    return static_cast<distance>(static_cast<bits>(offset) - static_cast<bits>(own.origin.item));
  }

  // Bit k of `fresh` says whether the k-th item starts afresh.
  RAMJET_DEVICE void scan_range(Acc* own, std::uint64_t fresh) const {
    Acc running = blank<Acc>();
    RAMJET_UNROLL
    for (int at = 0; at < thread_items; at += items) {
      auto slots = detail::read_words<chunk<Acc, items>>(own + at);
      RAMJET_UNROLL
      for (int k = 0; k < items; ++k) {
        running = (fresh >> (at + k) & 1U) != 0 ? slots.item[k] : op(running, slots.item[k]);
        slots.item[k] = running;
      }
      detail::write_words(own + at, slots);
    }
  }

  RAMJET_DEVICE Acc total_of(storage& tile, const extent& own, [[maybe_unused]] distance begin,
                             int end) const {
    if constexpr (packed) {
      const auto range = static_cast<int>(static_cast<unsigned>(end - 1) / thread_items);
      const int first = greater_of(range * thread_items, own.skipped);
      const Acc part = fold(tile, static_cast<int>(greater_of<distance>(begin, first)), end);
      return begin < first ? op(tile.before[range], part) : part;
    } else {
      return tile.slots[end - 1];
    }
  }

  // Reads whole chunks where it can, and single items at either end.
  RAMJET_DEVICE Acc fold(storage& tile, int begin, int end) const {
    const auto one = [&] { return cuda::fold_staged<1>(op, &tile.slots[begin++]); };
    const auto several = [&] {
      begin += items;
      return cuda::fold_staged<items>(op, &tile.slots[begin - items]);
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
