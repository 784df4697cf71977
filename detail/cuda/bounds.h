// The engine for many binary searches of one sorted range. It takes count > 0 needles.
#pragma once

#include <ramjet/detail/cuda/copy.h>
#include <ramjet/detail/cuda/cuts.h>
#include <ramjet/detail/cuda/keyed_items.h>
#include <ramjet/detail/cuda/spare.h>
#include <ramjet/detail/searches.h>

namespace ramjet::detail::cuda {

// The first needle of each tile is looked up beforehand. If those answers rise, the needles are
// probably sorted, and the tile's answers lie in a window between two of them. A block stages that
// window, or evenly spaced samples of it, and searches there first. The samples bracket each
// answer, whether the guess was right or not, and a search in global memory closes any gap.
template <class Items, class Needles, class Out, class Search>
struct bounds_kernel {
  using Item = value_t<Items>;
  using Needle = value_t<Needles>;
  static constexpr int max_threads = lesser(256, budget.most_threads);
  static constexpr int capacity =
      lesser(4096, floor_power_of_two(budget.window_bytes / sizeof(Item)));
  // Searches of the samples that a thread makes abreast, so that their reads overlap.
  static constexpr int abreast = sizeof(Item) + sizeof(Needle) <= 16 ? 2 : 1;
  // Each level of the index has the last of every 2^level_bits entries of the one below.
  static constexpr int levels = 3;
  static constexpr int level_bits = greater_of<int>(2, std::bit_width(32 / sizeof(Item)) - 1);

  using shared = shared_tile<held_t<Item>, capacity>;
  static constexpr int min_blocks =
      resident_blocks(max_threads, sizeof(shared), sizeof(Item) + sizeof(Needle), 40);

  Items items;
  index_t n;
  Needles needles;
  index_t count;
  Out out;
  Search search;
  int tile_needles;
  int tiles;
  const letter<index_t>* cuts = nullptr;
  Item* index[levels] = {};  // it is filled only if the needles look shuffled

  RAMJET_DEVICE index_t cut(int tile) {
    Needle needle = *(needles + lesser(index_t{tile} * tile_needles, count - 1));
    return find(items, 0, n, needle);
  }

  template <class It>
  RAMJET_DEVICE index_t find(const It& first, index_t low, index_t high, Needle& needle) {
    return detail::first_where(low, high, [&](index_t i) {
      Item item = *(first + i);
      return !search.passes(item, needle);
    });
  }

  // A whole warp calls this.
  [[nodiscard]] RAMJET_DEVICE bool looks_shuffled() const {
    const int tile = tiles / warp_size * hw::lane();
    return hw::count_ones(hw::ballot(~0U, cuts[tile].contents() > cuts[tile + 1].contents())) > 4;
  }

  // Sample k is item first + k * stride.
  struct window {
    index_t first = 0;
    index_t stride = 1;
    int samples = 0;
    bool uses_index = false;
  };

  [[nodiscard]] RAMJET_DEVICE window choose_window(int tile) const {
    const index_t low = cuts[tile].contents();
    const index_t high = cuts[tile + 1].contents();
    const bool shuffled = (high < low || high - low >= capacity) && looks_shuffled();
    const bool whole = shuffled || high < low;
    // A window from a multiple of 16 items gets the widest copies.
    const index_t first = whole ? 0 : greater_of<index_t>(low - 1, 0) & -16;
    const index_t length = (whole ? n : lesser(high + 1, n)) - first;
    if (length <= capacity) return {first, 1, static_cast<int>(length)};
    // An odd stride spreads the samples over the caches' sets.
    const index_t stride =
        ceil_div<index_t>(length, greater_of(1, lesser(tile_needles, int{capacity}) / 4)) | 1;
    return {first, stride, static_cast<int>(ceil_div(length, stride)), shuffled};
  }

  RAMJET_DEVICE void operator()(shared& samples) {
    const index_t start = index_t{hw::block_index()} * tile_needles;
    const auto own = static_cast<int>(lesser<index_t>(count - start, tile_needles));
    if (hw::thread_x() == 0) cuda::prefetch(needles + start, own);
    const window seen = choose_window(hw::block_index());
    if (seen.stride == 1) {
      cuda::stage<max_threads>(items + seen.first, seen.samples, samples);
    } else {
      for (int k = hw::thread_x(); k < seen.samples; k += max_threads)
        samples.set(k, static_cast<Item>(*(items + (seen.first + k * seen.stride))));
    }
    cuda::await_stage();

    RAMJET_NO_UNROLL
    for (int i = hw::thread_x(); i < own; i += abreast * max_threads) {
      uninitialized<Needle, abreast> mine;
      for_abreast(
          [&](int k) { mine.set(k, *(needles + (start + lesser(i + k * max_threads, own - 1)))); });

      // The steps do not depend on the items, so the searches stay abreast.
      int passed[abreast] = {};
      for (int left = seen.samples; left > 0; left >>= 1) {
        const int step = (left + 1) >> 1;
        for_abreast([&](int k) {
          if (search.passes(cuda::as_key<Item>(samples[passed[k] + step - 1]), mine[k]))
            passed[k] += step;
        });
      }
      for_abreast([&](int k) {
        if (const int at = i + k * max_threads; at < own)
          *(out + (start + at)) =
              search.result(items, n, close_gap(seen, passed[k], mine[k]), mine[k]);
      });
    }
  }

  // One at a time, so that the last steps find their lines still in the L1 cache.
  RAMJET_DEVICE index_t close_gap(const window& seen, int passed, Needle& needle) {
    index_t low = passed == 0 ? 0 : seen.first + (passed - 1) * seen.stride + 1;
    index_t high = passed == seen.samples ? n : seen.first + passed * seen.stride;
    if (low == high) return low;
    RAMJET_UNROLL
    for (int level = levels - 1; level >= 0; --level) {
      const int shift = (level + 1) * level_bits;
      if (!seen.uses_index) break;
      const index_t start = find(index[level], low >> shift, high >> shift, needle) << shift;
      low = greater_of(low, start);
      high = lesser(high, start + (1 << shift) - 1);
    }
    return find(items, low, high, needle);
  }

  template <class F>
  RAMJET_DEVICE static void for_abreast(F f) {
    RAMJET_UNROLL
    for (int k = 0; k < abreast; ++k) f(k);
  }
};

// A binary search fetches a sector for each item that it looks at. One that goes down the index
// uses all that it fetches.
template <class Work>
struct index_kernel {
  static constexpr int max_threads = Work::max_threads;
  static constexpr int min_blocks = 1;
  struct shared {};

  Work work;
  int blocks;

  RAMJET_DEVICE void operator()(shared& /*memory*/) const {
    if (!work.looks_shuffled()) return;
    constexpr int bits = Work::level_bits;
    for (index_t i = index_t{hw::block_index()} * max_threads + hw::thread_x(); i < work.n >> bits;
         i += index_t{blocks} * max_threads) {
      const typename Work::Item item = *(work.items + (((i + 1) << bits) - 1));
      RAMJET_UNROLL
      for (int level = 0; level < Work::levels; ++level) {
        if ((i + 1) % (1 << level * bits) == 0)
          ::new (work.index[level] + (i >> level * bits)) typename Work::Item(item);
      }
    }
  }
};

inline namespace RAMJET_ABI {

template <class Items, class Needles, class Out, class Search>
void run_bounds(gpu& call, Items items, index_t n, Needles needles, index_t count, Out out,
                Search search) {
  if (count < greater_of<index_t>(budget.least_windowed_needles, n / 16)) {
    // Too few needles gain nothing by windows. A search is a chain of slow reads, so a thread makes
    // only one.
    auto answers =
        ramjet::make_transform_iterator(needles, search_in<Items, Search>{items, n, search});
    constexpr warp_tiling tiling{lesser(256, budget.most_threads), 1, 1};
    using kernel = copy_kernel<decltype(answers), Out, tiling>;
    return call.finish_with(kernel{answers, out, count},
                            call.grid_size(ceil_div<index_t>(count, kernel::tile_items)));
  }

  using kernel = bounds_kernel<Items, Needles, Out, Search>;
  constexpr index_t step = kernel::abreast * kernel::max_threads;
  // If the needles are spread like the items, a window nearly fills a tile.
  const auto fitting = static_cast<index_t>(
      0.9 * kernel::capacity / step * static_cast<double>(count) / static_cast<double>(n + 1));
  const index_t tile_needles = clamp<index_t>(fitting, 1, 4) * step;
  const int tiles = call.grid_size(ceil_div(count, tile_needles) + 1) - 1;
  kernel work{items, n, needles, count, out, search, static_cast<int>(tile_needles), tiles};
  work.cuts = cuda::find_cuts(call, work, tiles + 1, call.scratch_for<index_t>(tiles + 1));

  if (n > kernel::capacity) {
    cuda::borrow_all(call, [&](arena& memory) {
      for (int level = 0; level < kernel::levels; ++level)
        work.index[level] = memory.array<value_t<Items>>(n >> (level + 1) * kernel::level_bits);
    });
    const int blocks = 8 * call.multiprocessors();
    call.launch(index_kernel<kernel>{work, blocks}, blocks);
  }
  call.finish_with(work, tiles);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
