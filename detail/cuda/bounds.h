// The engine for many binary searches of one sorted range. It takes count > 0 needles.
#pragma once

#include <ramjet/detail/cuda/cuts.h>
#include <ramjet/detail/cuda/stage.h>
#include <ramjet/detail/search.h>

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
      lesser(8192, floor_power_of_two(budget.bounds_bytes / sizeof(Item)));
  // Searches that a thread makes abreast, so that their reads overlap.
  static constexpr int abreast = sizeof(Item) + sizeof(Needle) <= 16 ? budget.bounds_abreast : 1;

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
  const letter<index_t>* cuts = nullptr;  // null if the tiles are too short to gain by samples

  RAMJET_DEVICE index_t cut(int tile) {
    Needle needle = *(needles + lesser(index_t{tile} * tile_needles, count - 1));
    return detail::first_where<sizeof(Item) <= 16 ? budget.cut_ways : 2>(
        index_t{0}, n, [&](index_t i) { return !passes(i, needle); });
  }

  RAMJET_DEVICE bool passes(index_t i, Needle& needle) {
    Item item = *(items + i);
    return search.passes(item, needle);
  }

  // Sample k is item first + k * stride.
  struct window {
    index_t first = 0;
    index_t stride = 1;
    int samples = 0;
  };

  [[nodiscard]] RAMJET_DEVICE window choose_window(int tile) const {
    if (cuts == nullptr) return {};
    const auto near = [&](int step) {
      return cuts[lesser(greater_of(tile + step, 0), tiles)].contents();
    };
    const index_t low = near(0);
    const index_t high = near(1);
    const bool rises =
        low <= high && (high - low < capacity || (near(-2) <= near(-1) && near(-1) <= low &&
                                                  high <= near(2) && near(2) <= near(3)));
    const index_t first = rises ? greater_of<index_t>(low - 1, 0) & -16 : 0;
    const index_t length = (rises ? lesser(high + 1, n) : n) - first;
    if (length <= capacity) return {first, 1, static_cast<int>(length)};
    // An odd stride spreads the samples over the caches' sets.
    const index_t stride = ceil_div<index_t>(length, lesser(tile_needles, int{capacity}) / 2) | 1;
    return {first, stride, static_cast<int>(ceil_div(length, stride))};
  }

  RAMJET_DEVICE void operator()(shared& samples) {
    const index_t start = index_t{hw::block_index()} * tile_needles;
    const auto own = static_cast<int>(lesser<index_t>(count - start, tile_needles));
    if (hw::thread_x() == 0) cuda::prefetch(needles + start, own);
    const window seen = choose_window(hw::block_index());
    if (seen.stride == 1) {
      cuda::stage<max_threads>(items + seen.first, seen.samples, samples);
    } else {
      const auto sample = [first = items + seen.first, stride = seen.stride](int k) -> Item {
        return *(first + k * stride);
      };
      for (int k = hw::thread_x(); k < seen.samples; k += max_threads)
        ::new (&samples[k]) held_t<Item>(sample(k));
    }
    cuda::await_stage();

    RAMJET_NO_UNROLL
    for (int i = hw::thread_x(); i < own; i += abreast * max_threads) {
      uninitialized<Needle, abreast> mine;
      int passed[abreast] = {};
      for_abreast([&](int k) {
        ::new (&mine[k]) Needle(*(needles + (start + lesser(i + k * max_threads, own - 1))));
      });
      search_abreast(passed, seen.samples, [&](int k, int place) {
        return search.passes(const_cast<Item&>(cuda::unheld(samples[place])), mine[k]);
      });

      for_abreast([&](int k) {
        const int at = i + k * max_threads;
        if (at >= own) return;
        const index_t low = passed[k] == 0 ? 0 : seen.first + (passed[k] - 1) * seen.stride + 1;
        const index_t high = passed[k] == seen.samples ? n : seen.first + passed[k] * seen.stride;
        const index_t found = detail::first_where(low, high, [&](index_t place) { return !passes(place, mine[k]); });
        *(out + (start + at)) = search.result(items, n, found, mine[k]);
      });
    }
  }

  // Each answer is from places[k] to `length` further on. The steps do not depend on the items.
  template <class Index, class Passes>
  RAMJET_DEVICE static void search_abreast(Index (&places)[abreast], Index length, Passes passes) {
    while (length > 0) {
      const Index step = (length + 1) >> 1;
      for_abreast([&](int k) {
        if (passes(k, places[k] + step - 1)) places[k] += step;
      });
      length -= step;
    }
  }

  template <class F>
  RAMJET_DEVICE static void for_abreast(F f) {
    RAMJET_UNROLL
    for (int k = 0; k < abreast; ++k) f(k);
  }
};

inline namespace RAMJET_ABI {

template <class Items, class Needles, class Out, class Search>
void run_bounds(gpu& call, Items items, index_t n, Needles needles, index_t count, Out out,
                Search search) {
  using kernel = bounds_kernel<Items, Needles, Out, Search>;
  // If the needles are spread like the items, a window nearly fills a tile.
  constexpr index_t step = kernel::abreast * kernel::max_threads;
  if (count < budget.bounds_least) {
    const int tiles = ceil_div<int>(count, kernel::max_threads);
    return call.finish_with(kernel{items, n, needles, count, out, search, kernel::max_threads, tiles}, tiles);
  }
  const auto fitting = static_cast<index_t>(0.9 * kernel::capacity * static_cast<double>(count) /
                                            static_cast<double>(n + 1));
  const index_t steps =
      clamp<index_t>(lesser(fitting >= step ? fitting / step : 8, count / (512 * step)), 1, 8);
  const int tiles = call.grid_size(ceil_div(count, steps * step) + 1) - 1;
  kernel work{items, n, needles, count, out, search, static_cast<int>(steps * step), tiles};
  if (true)
    work.cuts = cuda::find_cuts(call, work, tiles + 1, call.scratch_for<index_t>(tiles + 1));
  call.finish_with(work, tiles);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
