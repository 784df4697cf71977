// Finding where segments start in a tile of a scan. A head is the first item of a segment.
//
// Each kind of segment has a find(map, tile), which the whole block calls while the tile's values
// are on their way. It returns the calling thread's heads, and ends with await_stage().
#pragma once

#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/offsets.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

struct scan_tile {
  int number;
  index_t start;
  int count;
  bool is_last;
};

struct own_heads {
  std::uint64_t bits = 0;  // bit k is for the thread's k-th item; any past its last mean nothing
  bool closes = false;     // the next tile starts with a head, and leaves it to this one to say so
};

// A bit for each place in a tile and for the one after it, in shared memory.
template <int Threads, int ThreadItems>
class head_map {
 public:
  static constexpr int threads = Threads;
  static constexpr int thread_items = ThreadItems;
  static constexpr int tile_items = Threads * ThreadItems;

  // It has a barrier.
  RAMJET_DEVICE void clear() {
    for (int i = hw::thread_x(); i < word_count; i += Threads) words_[i] = 0;
    hw::sync_block();
  }

  // Bit k is for place + k. Place 1 starts a word, and the bits must not run into the next one.
  RAMJET_DEVICE void mark(int place, unsigned bits = 1) {
    const auto at = static_cast<unsigned>(place + 31);
    hw::set_bits(words_ + at / 32, bits << at % 32);
  }

  [[nodiscard]] RAMJET_DEVICE std::uint64_t from(int place) const {
    const auto at = static_cast<unsigned>(place + 31);
    const unsigned* const words = words_ + at / 32;
    return std::uint64_t{hw::funnel_shift(words[1], words[2], at % 32)} << 32 |
           hw::funnel_shift(words[0], words[1], at % 32);
  }

 private:
  static constexpr int word_count = tile_items / 32 + 3;
  unsigned words_[word_count];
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
    const index_t column = (tile.start + hw::thread_x() * Map::thread_items) % cols_;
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
    const int first = hw::thread_x() * Map::thread_items;
    if constexpr (memory_of<Keys> == memory::none) {
      const std::uint64_t bits =
          compare_own(tile.start + first, lesser(tile.count - first, int{Map::thread_items}));
      cuda::await_stage();
      return {bits};
    } else {
      map.clear();
      cuda::compare_neighbours<Map::threads>(
          keys + tile.start, tile.count - static_cast<int>(tile.is_last),
          [&](auto& key, auto& next) { return !equal(key, next); },
          [&](int place, unsigned bits) { map.mark(place + 1, bits); });
      cuda::await_stage();
      return {map.from(first), map.from(Map::tile_items) % 2 == 1};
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

// Tiles start at the first offset. A cut is the first segment that starts in a tile, or later.
struct tile_cutter {
  using cut_point = index_t;

  int tile_items;

  template <class Segments>
  RAMJET_DEVICE int pieces(const Segments& segments) const {
    return static_cast<int>(ceil_div<index_t>(segments[segments.count] - segments[0], tile_items));
  }

  template <class Segments>
  RAMJET_DEVICE index_t cut(const Segments& segments, int tile) const {
    const index_t start = segments[0] + index_t{tile} * tile_items;
    return detail::first_where<search_ways>(index_t{0}, segments.count,
                                            [&](index_t i) { return segments[i] >= start; });
  }
};

template <class Offsets>
struct offset_heads : cut_offsets<Offsets, tile_cutter> {
  template <class Map>
  RAMJET_DEVICE own_heads find(Map& map, const scan_tile& tile) const {
    const index_t begin = this->start_of(tile.number);
    const index_t end = this->start_of(tile.number + 1);
    const int first = hw::thread_x() * Map::thread_items;
    map.clear();
    if (end - begin <= 8 * Map::tile_items) {
      cuda::load_all_chunks<Map::threads, 1, load_rounds(16)>(
          this->segments.offsets + begin, static_cast<int>(end - begin),
          [&](int /*place*/, auto offset) {
            map.mark(static_cast<int>(static_cast<index_t>(offset(0)) - tile.start));
          });
    } else {
      // There is no limit to the empty segments in a tile, so each thread searches past them.
      const index_t stop = tile.start + first + Map::thread_items;
      for (index_t i = begin, place = tile.start + first; place < stop; ++place) {
        i = detail::first_where(i, end, [&](index_t j) { return this->segments[j] >= place; });
        place = i < end ? this->segments[i] : stop;
        if (place < stop) map.mark(static_cast<int>(place - tile.start));
      }
    }
    cuda::await_stage();
    return {map.from(first)};
  }
};

}  // namespace ramjet::detail::cuda
