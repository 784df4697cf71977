// The engine that shortens a group-by with few different keys. It takes n > 0 items.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/key_table.h>
#include <ramjet/detail/cuda/keyed_items.h>
#include <ramjet/detail/cuda/spare.h>
#include <ramjet/detail/cuda/warp_totals.h>
#include <ramjet/detail/natural_order.h>

namespace ramjet::detail::cuda {

// Each warp goes through its own span in order, with a total of its own for each key. A block then
// joins its warps' totals, and writes them after those of earlier blocks. Timing decides which
// number a key gets, but not what is added to what.
template <class In, class Order, class Reduction>
struct groups_kernel {
  using Key = key_of<In>;
  using Acc = typename Reduction::accumulator;
  static constexpr group_tiling tiling = groups_tiling(sizeof(Key), sizeof(Acc));
  static constexpr int max_threads = tiling.threads;
  static constexpr int warps = max_threads / warp_size;
  static constexpr int capacity = tiling.capacity;
  static constexpr int rounds = tiling.rounds;
  static constexpr int step_items = rounds * warp_size;
  using Totals = warp_totals<Acc, capacity, Reduction::sums_numbers>;
  // Fewer slots leave room for wide keys beside totals that are not sums.
  using Table =
      key_table<Key, Order, capacity, sizeof(Key) <= 4 || Reduction::sums_numbers ? 8 : 4>;
  using Carry = carry<index_t>;

  // A block that gives up counts as so many totals.
  static constexpr index_t too_many = index_t{1} << 40;

  struct shared {
    Table table;
    Totals totals[warps];
    Carry::storage found;
  };
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), sizeof(Acc));

  In in;
  index_t n;
  int warp_items;
  int blocks;
  device_reduction<Reduction> op;
  keyed<Key*, Acc*> out;
  Carry between_blocks;
  tally given_up;
  letter<index_t>* written;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int block = hw::block_index();
    const index_t count = reduce_spans(memory) ? index_t{memory.table.count()} : too_many;
    const cstd::plus<index_t> add;
    if (hw::thread_x() == 0 && count == too_many && blocks > 1) given_up.spoil();
    if (hw::thread_x() < warp_size) between_blocks.post(block, count, add);
    const index_t before = block > 0 ? between_blocks.await_prefix(memory.found, block, add) : 0;
    if (hw::thread_x() == 0 && block == blocks - 1) written->post_to_host(before + count);
    if (before + count >= too_many) return;

    for (int number = hw::thread_x(); number < count; number += max_threads) {
      Acc total = blank<Acc>();
      bool started = false;
      RAMJET_NO_UNROLL
      for (Totals& totals : memory.totals) totals.join_to(total, started, number, op);
      cuda::write_item(out.keys + (before + number), memory.table.key(number));
      cuda::write_item(out.values + (before + number), total);
    }
  }

  // Returns false if the keys are too many, here or in another block. It ends with a barrier.
  RAMJET_DEVICE bool reduce_spans(shared& memory) const {
    Table& table = *hw::keep_address(&memory.table);
    Totals& totals = *hw::keep_address(&memory.totals[hw::thread_x() >> 5]);
    table.template clear<max_threads>();
    totals.clear();
    if (hw::sync_block_any(hw::thread_x() == 0 && blocks > 1 && given_up.is_spoilt())) return false;

    index_t start = (index_t{hw::block_index()} * warps + (hw::thread_x() >> 5)) * warp_items;
    int known = 0;
    for (int left = warp_items; left > 0; left -= step_items, start += step_items) {
      if (hw::lane() == 0 && left > step_items && n - start >= 2 * step_items)
        cuda::prefetch(in + (start + step_items), step_items);
      step own;
      load(table, own, start);
      const bool was_apart = known <= Totals::most_apart;
      if (!number_keys(table, own, known)) return false;

      if constexpr (Totals::most_apart > 0) {
        if (known <= Totals::most_apart) {
          for_own([&](int round) { totals.add_apart(own.numbers[round], own.values[round], op); });
          if (left == step_items) totals.join_lanes(op);
          continue;
        }
        if (was_apart) totals.join_lanes(op);
      }
      for_own([&](int round) { totals.add(own.numbers[round], own.values[round], op, known); });
    }
    hw::sync_block();
    return true;
  }

  // A lane's items of one step.
  struct step {
    uninitialized<Key, rounds> keys;
    uninitialized<Acc, rounds> values;
    int numbers[rounds];
  };

  RAMJET_DEVICE void load(Table& table, step& own, index_t start) const {
    const In from = in + (start + hw::lane());
    const auto take = [&](int present) {
      constexpr index_t stride = warp_size;
      lane_chunks<typename In::key_iterator, 1, rounds> keys(from.keys, present, stride);
      lane_chunks<typename In::value_iterator, 1, rounds> values(from.values, present, stride);
      for_own([&](int round) {
        if (round >= present) return;
        own.keys.set(round, keys.item(round, 0));
        own.values.set(round, detail::convert<Acc, value_of<In>>(values.item(round, 0)));
      });
    };
    if (n - start >= step_items) {
      take(rounds);
      for_own([&](int round) { own.numbers[round] = table.glance(own.keys[round]); });
    } else {
      const auto left = static_cast<int>(greater_of<index_t>(n - start, 0));
      const int present = (left - hw::lane() + warp_size - 1) >> 5;
      own = {};
      take(present);
      for_own([&](int round) {
        own.numbers[round] = round < present ? Table::missing : Totals::absent;
      });
    }
  }

  // The whole block calls this. It returns false if the table cannot take the keys.
  RAMJET_DEVICE static bool number_keys(Table& table, step& own, int& known) {
    // The table cannot tell which of -0 and 0, or of two NaNs, came first.
    bool exact = true;
    for_own([&](int round) { exact &= Order::is_exact(own.keys[round]); });
    for (;;) {
      Key wanted = blank<Key>();
      int wanted_slot = -1;
      for_own([&](int round) {
        if (own.numbers[round] != Table::missing) return;
        int slot = 0;
        own.numbers[round] = table.find(own.keys[round], slot);
        if (own.numbers[round] != Table::missing) return;
        wanted = own.keys[round];
        wanted_slot = slot;
      });
      if (!hw::sync_block_any(wanted_slot >= 0 || !exact)) return true;
      if (wanted_slot >= 0) table.try_to_add(wanted, wanted_slot);
      if (hw::sync_block_any(!exact)) return false;
      known = table.count();
      if (known > capacity) return false;
    }
  }

  template <class F>
  RAMJET_DEVICE static void for_own(F f) {
    RAMJET_UNROLL
    for (int round = 0; round < rounds; ++round) f(round);
  }
};

inline namespace RAMJET_ABI {

template <class Keys, class Values, class Order, class Reduction, class Finish>
bool run_gather_groups(gpu& call, Keys keys, index_t n, Values values, Order /*order*/,
                       Reduction reduction, Finish finish) {
  if constexpr (!radix_order<Order> || bulky<typename Reduction::accumulator>) {
    return false;
  } else {
    using kernel = groups_kernel<keyed<Keys, Values>, Order, Reduction>;
    // The spans depend on n alone. Their length bounds the rounding error of a sum.
    constexpr index_t step = kernel::warps * kernel::step_items;
    if (n < 1 << 14) return false;  // these are sorted sooner
    const auto steps = clamp<index_t>(ceil_div(n, 512 * step), 4, 2048 / kernel::rounds);
    const int blocks = call.grid_size(ceil_div(n, steps * step));
    auto* const written = call.mailbox<index_t>();
    call.must_wait();
    const auto out = cuda::borrow_all(call, [&](arena& memory) {
      return memory.like(decltype(kernel::out){}, index_t{blocks} * kernel::capacity);
    });
    const auto memory = call.scratch_for<index_t>(kernel::Carry::letters_needed(blocks));
    call.launch(kernel{{keys, values},
                       n,
                       static_cast<int>(steps * kernel::step_items),
                       blocks,
                       device_reduction(reduction),
                       out,
                       {memory, blocks},
                       memory.counter(0),
                       written},
                blocks);
    const index_t count = call.watch(*written);
    if (count >= kernel::too_many) return false;
    finish(out.keys, out.values, count);
    return true;
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
