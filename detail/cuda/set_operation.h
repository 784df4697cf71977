// The engine for set operations. Its two ranges are not both empty, and it returns how many items
// it wrote.
#pragma once

#include <ramjet/block/scan.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/two_ranges.h>

namespace ramjet::detail::cuda {

// It is a merge that takes equal keys from each range in turn, and so meets each pair's items one
// after the other. The rule only chooses among the items, so one kernel serves all four operations.
//
// A tile's place in the output is slow to come. So a block leaves the tile in shared memory, goes
// on to another, and writes it after that one has been posted.
template <class A, class B, class Out, class Order>
struct set_kernel {
  using Items = common_items<A, B, Out>;
  using Key = typename Items::key;
  using Tile = merge_tile<Key, typename Items::value, Order,
                          merge_tiling(Items::bytes, 256, budget.set_thread_bytes)>;
  static constexpr int tile_items = Tile::capacity - 1;
  using Inputs = two_ranges<A, B, Key, Order, tile_items, true>;
  using Carry = carry<index_t, warp_team<2>>;
  using add = cstd::plus<index_t>;
  static constexpr int max_threads = Tile::threads;

  static constexpr int sides = sizeof(typename Tile::storage) <= shared_most / 2 - 1024 ? 2 : 1;

  struct shared {
    typename Tile::storage items[sides];
    block::scan_storage<int, max_threads, block::scan_algorithm::warp_shuffles> scan;
    Carry::storage found;
    int ticket;
  };
  static constexpr int min_blocks =
      merging_blocks(max_threads, sizeof(shared), Tile::thread_items, Items::bytes);

  // A tile whose chosen items are packed on one side of shared memory.
  struct packed {
    int tile = -1;
    int side = 1;
    int count = 0;
  };

  Inputs inputs;
  Out out;
  set_rule rule;
  bool takes_turns;  // there are more tiles than blocks
  Carry between_tiles;
  tally tiles_taken;
  letter<index_t>* written;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const bool leads = hw::thread_x() == 0;
    packed earlier;
    int tile = takes_turns ? first_ticket(tiles_taken, memory.ticket) : hw::block_index();
    for (bool ends = false; !ends; tile = memory.ticket) {
      ends = tile >= inputs.tiles;
      packed own;
      if (!ends) own = pack(memory, tile, 1 - earlier.side);
      const int next = leads && takes_turns && !ends ? tiles_taken.take() : inputs.tiles;
      if (earlier.tile > 0) between_tiles.look_back(memory.found, earlier.tile, add{});
      hw::sync_block();
      if (earlier.tile >= 0) write(memory, earlier);
      earlier = own;
      if (leads) memory.ticket = next;
      hw::sync_block();
    }
  }

  RAMJET_DEVICE packed pack(shared& memory, int number, int side) const {
    auto& items = *hw::keep_address(&memory.items[side]);
    const run_pair pair = inputs.template stage<Tile>(number, items);
    Tile tile{items, inputs.order};
    const unsigned chosen = choose(tile, pair);

    int place = hw::count_ones(chosen);
    const int total = block::exclusive_scan(memory.scan, place, 0, cstd::plus<int>{});
    if (hw::thread_x() < warp_size) between_tiles.post(number, total, add{});
    RAMJET_UNROLL
    for (int k = 0; k < Tile::thread_items; ++k) {
      if ((chosen >> k & 1U) != 0) items.take(place++, tile.own, k);
    }
    return {number, side, total};
  }

  RAMJET_DEVICE void write(shared& memory, const packed& done) const {
    const index_t before = done.tile > 0 ? Carry::prefix(memory.found, done.tile, add{}) : 0;
    if (hw::thread_x() == 0 && done.tile == inputs.tiles - 1)
      written->post_to_host(before + done.count);
    auto& items = *hw::keep_address(&memory.items[done.side]);
    const Out to = out + before;
    cuda::for_aligned_places<max_threads>(hw::thread_x(), before, done.count,
                                          [&](int i) { items.write(i, to, i); });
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
                from_second = hw::in_one_register(hw::add_if(takes_second, from_second, 1U << k));
                opens_pair = hw::in_one_register(hw::add_if(open, opens_pair, 1U << k));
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
  const auto [tiles, resident] =
      call.in_turns<kernel>(ceil_div<index_t>(a_count + b_count, kernel::tile_items));
  const bool takes_turns = kernel::sides == 2 && resident < tiles;
  auto* const written = call.mailbox<index_t>();
  call.must_wait();
  typename kernel::Inputs inputs{a, a_count, b, b_count, order, tiles};
  const auto memory =
      call.scratch_for<range_cut, index_t>(tiles - 1, kernel::Carry::letters_needed(tiles));
  inputs.cuts = cuda::find_cuts(call, inputs, tiles - 1, memory);
  call.finish_with(kernel{inputs,
                          out,
                          rule,
                          takes_turns,
                          {memory.template after<index_t>(tiles - 1), tiles},
                          memory.counter(0),
                          written},
                   takes_turns ? resident : tiles);
  return call.await(*written);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
