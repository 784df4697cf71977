// Finding where segments start in a tile of a scan. A head is the first item of a segment.
//
// Each kind of segment has a find(map, tile), which the whole block calls while the tile's values
// are on their way. It returns the calling thread's heads, and ends with await_stage().
#pragma once

#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/head_map.h>
#include <ramjet/detail/cuda/offsets.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

struct scan_tile {
  int number;
  index_t start;
  int count;
  int thread_items;
  bool is_last;
  // Between offsets, the segments that start in it.
  index_t first_segment = 0;
  index_t end_segment = 0;
};

struct own_heads {
  std::uint64_t bits = 0;  // bit k is for the thread's k-th item; any past its last mean nothing
  bool closes = false;     // the next tile starts with a head, and leaves it to this one to say so
};

struct no_heads {
  template <class Map>
  RAMJET_DEVICE own_heads find(Map& /*map*/, const scan_tile& /*tile*/) const {
    cuda::await_stage();
    return {};
  }
};

class row_heads {
 public:
  explicit row_heads(index_t cols) : cols_(cols) {
    for (index_t k = 0; k < 64; k += cols) pattern_ |= std::uint64_t{1} << k;
  }

  template <class Map>
  RAMJET_DEVICE own_heads find(Map& /*map*/, const scan_tile& tile) const {
    const index_t column = (tile.start + hw::thread_x() * tile.thread_items) % cols_;
    const index_t next = column == 0 ? 0 : cols_ - column;
    cuda::await_stage();
    return {next < 64 ? pattern_ << next : 0};
  }

 private:
  index_t cols_;
  std::uint64_t pattern_ = 0;  // the heads of 64 items that start a row
};

// Keys never go to shared memory, which is all left for values.
//
// The output may be the keys. A tile writes only once all earlier ones have read theirs, so it may
// look at the next tile's first key, but not at the last key before it.
template <class Keys, class Equal>
struct key_heads {
  Keys keys;
  device_functor<Equal> equal;

  template <class Map>
  RAMJET_DEVICE own_heads find(Map& map, const scan_tile& tile) const {
    const int first = hw::thread_x() * tile.thread_items;
    if constexpr (memory_of<Keys> == memory::none) {
      const std::uint64_t bits =
          compare_own(tile.start + first, lesser(tile.count - first, tile.thread_items));
      cuda::await_stage();
      return {bits};
    } else {
      map.clear();
      hw::sync_block();
      cuda::compare_neighbours<Map::threads>(
          keys + tile.start, tile.count - static_cast<int>(tile.is_last),
          [&](auto& key, auto& next) { return !equal(key, next); },
          [&](int place, unsigned bits) { map.mark(place + 1, bits); });
      cuda::await_stage();
      return {map.from(first), map.from(tile.count) % 2 == 1};
    }
  }

  // A computed key may be costly, so a thread computes each of its own once.
  RAMJET_DEVICE std::uint64_t compare_own(index_t start, int count) const {
    std::uint64_t bits = 0;
    if (count <= 0) return bits;
    const int first = start == 0 ? 1 : 0;
    const Keys own = keys + start;
    value_t<Keys> previous = *(own + (first - 1));
    for (int k = first; k < count; ++k) {
      value_t<Keys> key = *(own + k);
      if (!equal(previous, key)) bits |= std::uint64_t{1} << k;
      previous = key;
    }
    return bits;
  }
};

// Tiles start at the first offset. A cut's segment is the first that starts in the tile, or later.
struct tile_cutter {
  int tile_items;

  template <class Segments>
  RAMJET_DEVICE cut operator()(const Segments& segments, int tile) const {
    const index_t start =
        lesser(segments[0] + index_t{tile} * tile_items, segments[segments.count]);
    return {start, detail::first_where<search_ways>(index_t{0}, segments.count, [&](index_t i) {
              return segments[i] >= start;
            })};
  }
};

template <class Offsets>
struct offset_heads : cut_offsets<Offsets, tile_cutter> {
  // The block's tile, or an empty one. It also asks for the offsets of the tile `ahead` of that,
  // and for the cut of one as far on again.
  template <int Threads>
  RAMJET_DEVICE scan_tile locate(int thread_items, int ahead) const {
    const int number = hw::block_index() - this->first_worker;
    if (number < 0) {
      this->template prepare<Threads>();
      return {};
    }
    const int later = number + lesser(ahead, this->pieces - 1 - number);
    const piece either = this->await(hw::lane() < 16 ? number : later);
    if (hw::thread_x() == 16) {
      const index_t count = either.to.segment - either.from.segment;
      cuda::prefetch(this->segments.offsets + either.from.segment,
                     static_cast<int>(lesser<index_t>(count, this->cutter.tile_items)));
      if (ahead < this->pieces - later) cuda::prefetch(this->cuts + later + ahead, 1);
    }
    const auto [from, to] = warp::shuffle_index(either, 0);
    return {number,       from.item, static_cast<int>(to.item - from.item), thread_items, false,
            from.segment, to.segment};
  }

  template <class Map>
  RAMJET_DEVICE own_heads find(Map& map, const scan_tile& tile) const {
    const index_t begin = tile.first_segment;
    const index_t end = tile.end_segment;
    const int first = hw::thread_x() * tile.thread_items;
    map.clear();
    hw::sync_block();
    if (end - begin <= 8 * Map::tile_items) {
      mark_all(map, tile);
    } else {
      // There is no limit to the empty segments in a tile, so each thread searches past them.
      const index_t stop = tile.start + first + tile.thread_items;
      for (index_t i = begin, place = tile.start + first; place < stop; ++place) {
        i = detail::first_where(i, end, [&](index_t j) { return this->segments[j] >= place; });
        place = i < end ? this->segments[i] : stop;
        if (place < stop) map.mark(static_cast<int>(place - tile.start));
      }
    }
    cuda::await_stage();
    return {map.from(first)};
  }

  // It reads whole chunks, which may reach past the tile on either side. Few rounds spread them
  // over the warps.
  template <class Map>
  RAMJET_DEVICE void mark_all(Map& map, const scan_tile& tile) const {
    using Offset = value_t<Offsets>;
    constexpr int items = chunk_items(leaves_of<Offsets>.widest);
    const index_t begin = tile.first_segment & -items;
    const index_t end = lesser((tile.end_segment + items - 1) & -items, this->segments.count);
    const auto low = static_cast<Offset>(tile.start);
    const auto high = static_cast<Offset>(tile.start + tile.count);
    cuda::for_neighbours<Map::threads, 4>(this->segments.offsets + begin,
                                          static_cast<int>(end - begin),
                                          [&](Offset offset, Offset next) {
                                            if (low <= offset && offset < lesser(next, high))
                                              map.mark(static_cast<int>(offset - low));
                                          });
  }
};

}  // namespace ramjet::detail::cuda
