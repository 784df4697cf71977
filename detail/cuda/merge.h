// The engine for merges. Its two ranges are not both empty.
#pragma once

#include <ramjet/detail/cuda/two_ranges.h>

namespace ramjet::detail::cuda {

template <class A, class B, class Out, class Order>
struct merge_kernel {
  using Items = common_items<A, B, Out>;
  using Tile = merge_tile<typename Items::key, typename Items::value, Order,
                          merge_tiling(Items::bytes, 512, budget.merge_thread_bytes)>;
  using Inputs = two_ranges<A, B, typename Items::key, Order, Tile::capacity, false>;
  using shared = typename Tile::storage;
  static constexpr int max_threads = Tile::threads;
  static constexpr int min_blocks =
      merging_blocks(max_threads, sizeof(shared), Tile::thread_items, Items::bytes);

  Inputs inputs;
  Out out;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int tile = hw::block_index();
    const run_pair pair = inputs.template stage<Tile>(tile, memory);
    Tile merger{*hw::keep_address(&memory), inputs.order};
    const int count = merger.merge(pair, hw::thread_x() * Tile::thread_items).count;
    hw::sync_block();
    merger.write(pair, count, out + index_t{tile} * Tile::capacity);
  }
};

inline namespace RAMJET_ABI {

template <class A, class B, class Out, class Order>
void run_merge(gpu& call, A a, index_t a_count, B b, index_t b_count, Out out, Order order) {
  using kernel = merge_kernel<A, B, Out, Order>;
  const int tiles = call.grid_size(ceil_div<index_t>(a_count + b_count, kernel::Tile::capacity));
  typename kernel::Inputs inputs{a, a_count, b, b_count, order, tiles};
  inputs.cuts = cuda::find_cuts(call, inputs, tiles - 1, call.scratch_for<range_cut>(tiles - 1));
  call.finish_with(kernel{inputs, out}, tiles);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
