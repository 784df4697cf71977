// The engine for set operations. Its two ranges are not both empty, and it returns how many items
// it wrote.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/two_ranges.h>

namespace ramjet::detail::cuda {

// It is a merge that takes equal keys from each range in turn, and so meets each pair's items one
// after the other. The rule only chooses among the items, so one kernel serves all four operations.
template <class A, class B, class Out, class Order>
struct set_kernel {
  using Items = common_items<A, B, Out>;
  using Key = typename Items::key;
  using Tile = merge_tile<Key, typename Items::value, Order,
                          merge_tiling(Items::bytes, budget.set_threads, budget.set_thread_bytes)>;
  static constexpr int tile_items = Tile::capacity - 1;
  using Inputs = two_ranges<A, B, Order, tile_items, true>;
  using Carry = carry<index_t, 2>;
  static constexpr int max_threads = Tile::threads;

  struct shared {
    typename Tile::storage items;
    block::scan_storage<int, max_threads, block::scan_algorithm::warp_shuffles> scan;
    Carry::storage found;
  };
  static constexpr int min_blocks =
      merging_blocks(max_threads, sizeof(shared), Tile::thread_items, Items::bytes);

  Inputs inputs;
  Out out;
  set_rule rule;
  Carry between_tiles;
  letter<index_t>* written;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int number = hw::block_index();
    const int thread = hw::thread_x();
    const run_pair pair = inputs.template stage<Tile>(number, memory.items);
    Tile tile{*hw::keep_address(&memory.items), inputs.order};
    const unsigned chosen = choose(tile, pair);

    int place = hw::count_ones(chosen);
    const int total = block::exclusive_scan(memory.scan, place, 0, cstd::plus<int>{});
    const cstd::plus<index_t> add;
    if (thread < warp_size) between_tiles.post(number, total, add);
    RAMJET_UNROLL
    for (int k = 0; k < Tile::thread_items; ++k) {
      if ((chosen >> k & 1U) != 0) tile.items.take(place++, tile.own, k);
    }

    index_t before = 0;
    if (number > 0) {
      before = between_tiles.await_prefix(memory.found, number, add);
    } else {
      hw::sync_block();
    }
    if (thread == 0 && number == inputs.tiles - 1) written->post_to_host(before + total);
    const Out to = out + before;
    cuda::for_aligned_places<max_threads>(thread, before, total,
                                          [&](int i) { memory.items.write(i, to, i); });
  }

  // Takes this thread's items, and returns a bit for each: set if the rule writes it.
  RAMJET_DEVICE unsigned choose(Tile& tile, const run_pair& pair) const {
    const int rank = hw::thread_x() * Tile::thread_items;
    if (rank >= pair.count()) return 0;
    const auto [cut, splits_pair] =
        detail::set_cut(tile.keys_of(pair.first), pair.first.count, tile.keys_of(pair.second),
                        pair.second.count, rank, tile.order);

    unsigned from_second = 0;
    unsigned opens_pair = 0;
    bool open = splits_pair;
    tile.walk(pair, cut, rank - cut,
              [&](int k, Key& first, Key& second, bool has_first, bool has_second) {
                const bool takes_second =
                    has_second & (open | !has_first | tile.order(second, first));
                open = has_second & !takes_second & !tile.order(first, second);
                from_second = hw::settled(hw::add_if(takes_second, from_second, 1U << k));
                opens_pair = hw::settled(hw::add_if(open, opens_pair, 1U << k));
                return takes_second;
              });
    const unsigned closes_pair = opens_pair << 1 | static_cast<unsigned>(splits_pair);
    const unsigned chosen = (rule.first_alone ? ~from_second & ~opens_pair : 0) |
                            (rule.second_alone ? from_second & ~closes_pair : 0) |
                            (rule.pairs ? opens_pair : 0);
    return chosen & ~(~0U << lesser(pair.count() - rank, int{Tile::thread_items}));
  }
};

inline namespace RAMJET_ABI {

template <class A, class B, class Out, class Order>
index_t run_set_operation(gpu& call, A a, index_t a_count, B b, index_t b_count, Out out,
                          Order order, set_rule rule) {
  using kernel = set_kernel<A, B, Out, Order>;
  const int tiles = call.grid_size(ceil_div<index_t>(a_count + b_count, kernel::tile_items));
  auto* const written = call.mailbox<index_t>();
  call.must_wait();
  typename kernel::Inputs inputs{a, a_count, b, b_count, order, tiles};
  const auto memory =
      call.scratch_for<range_cut, index_t>(tiles - 1, kernel::Carry::letters_needed(tiles));
  inputs.cuts = cuda::find_cuts(call, inputs, tiles - 1, memory);
  call.finish_with(
      kernel{inputs, out, rule, {memory.template after<index_t>(tiles - 1), tiles}, written},
      tiles);
  return call.await(*written);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
