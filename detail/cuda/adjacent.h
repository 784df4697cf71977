// The engine for a function of each item and the one before, whose output may be its input.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/stage.h>

namespace ramjet::detail::cuda {

// A block copies its tile to shared memory, and posts the last item to the next block.
template <class In, class Out, class F>
struct adjacent_kernel {
  using Item = held_t<value_t<In>>;
  static constexpr row_tiling tiling = rows_tiling(sizeof(Item));
  static constexpr int tile_items = tiling.tile_items;
  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks =
      resident_blocks(max_threads, tile_items * sizeof(Item), sizeof(Item), 40);
  using shared = shared_tile<Item, tile_items>;

  In in;
  index_t n;
  Out out;
  F f;
  scratch<Item> last_items;

  RAMJET_DEVICE void operator()(shared& tile) {
    const int number = hw::block_index();
    const index_t start = index_t{number} * tile_items;
    const auto count = static_cast<int>(lesser<index_t>(n - start, tile_items));
    cuda::stage<max_threads>(in + start, count, tile);
    cuda::await_stage();
    const bool leads = hw::thread_x() == 0;
    if (leads && start + count < n)
      last_items.letters[number].post(tile[count - 1], last_items.stamp);

    for (int i = leads ? max_threads : hw::thread_x(); i < count; i += max_threads)
      write(start + i, tile[i - 1], tile[i]);
    if (!leads) return;
    if (number == 0) {
      *out = f.first(cuda::unheld(tile[0]));
    } else {
      write(start, last_items.letters[number - 1].await(last_items.stamp), tile[0]);
    }
  }

  RAMJET_DEVICE void write(index_t place, Item before, Item item) {
    *(out + place) = f(const_cast<value_t<In>&>(cuda::unheld(before)),
                       const_cast<value_t<In>&>(cuda::unheld(item)));
  }
};

inline namespace RAMJET_ABI {

template <class In, class Out, class F>
void run_adjacent(gpu& call, In in, index_t n, Out out, F f) {
  using kernel = adjacent_kernel<In, Out, F>;
  const int tiles = call.grid_size(ceil_div<index_t>(n, kernel::tile_items));
  call.finish_with(kernel{in, n, out, f, call.scratch_for<typename kernel::Item>(tiles - 1)},
                   tiles);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
