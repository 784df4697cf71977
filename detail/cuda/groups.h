// The engine that shortens a group-by with few different keys. It takes n > 0 items.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/key_table.h>
#include <ramjet/detail/cuda/peers.h>
#include <ramjet/detail/cuda/spare.h>
#include <ramjet/detail/cuda/stage.h>
#include <ramjet/detail/natural_order.h>

namespace ramjet::detail::cuda {

// Each warp goes through its own span in order, with a total of its own for each key. A block then
// joins its warps' totals, and writes them after those of earlier blocks. Timing decides which
// number a key gets, but not what is added to what.
template <class Keys, class Values, class Order, class Reduction>
struct groups_kernel {
  using Key = value_t<Keys>;
  using Acc = typename Reduction::accumulator;
  static constexpr group_tiling tiling = groups_tiling(sizeof(Key), sizeof(Acc));
  static constexpr int max_threads = tiling.threads;
  static constexpr int warps = max_threads / warp_size;
  static constexpr int capacity = tiling.capacity;
  static constexpr int rounds = tiling.rounds;
  static constexpr int step_items = rounds * warp_size;
  // Nobody can tell that a sum started from zero.
  static constexpr bool starts_at_zero = Reduction::sums_numbers;
  using Table = key_table<Key, Order, capacity, budget.group_spread>;
  using Carry = carry<index_t>;

  // A block that gives up counts as so many totals.
  static constexpr index_t too_many = index_t{1} << 40;

  struct shared {
    Table table;
    uninitialized<Acc, capacity> totals[warps];
    bool started[starts_at_zero ? 1 : warps][starts_at_zero ? 1 : capacity];
    Carry::storage found;
  };
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), sizeof(Acc));

  Keys keys;
  Values values;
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
    const index_t count = reduce_spans(memory) ? index_t{memory.table.count} : too_many;
    const cstd::plus<index_t> add;
    if (hw::thread_x() == 0 && count == too_many && blocks > 1) given_up.add(1);
    if (hw::thread_x() < warp_size) between_blocks.post(block, count, add);
    const index_t before = block > 0 ? between_blocks.await_prefix(memory.found, block, add) : 0;
    if (hw::thread_x() == 0 && block == blocks - 1) written->post_to_host(before + count);
    if (before + count >= too_many) return;

    for (int number = hw::thread_x(); number < count; number += max_threads) {
      Acc total = blank<Acc>();
      bool started = false;
      RAMJET_NO_UNROLL
      for (int warp = 0; warp < warps; ++warp) {
        if (!starts_at_zero && !memory.started[warp][number]) continue;
        total = started ? op(total, memory.totals[warp][number]) : memory.totals[warp][number];
        started = true;
      }
      out.keys[before + number] = memory.table.keys[number];
      out.values[before + number] = total;
    }
  }

  // Returns false if the keys are too many, here or in another block. It ends with a barrier.
  RAMJET_DEVICE bool reduce_spans(shared& memory) const {
    const int warp = hw::thread_x() >> 5;
    const int lane = hw::lane();
    memory.table.template clear<max_threads>();
    for (int number = lane; number < capacity; number += warp_size) {
      if constexpr (starts_at_zero) {
        memory.totals[warp][number] = detail::no_addend<Acc>();
      } else {
        memory.started[warp][number] = false;
      }
    }
    if (hw::sync_block_any(hw::thread_x() == 0 && blocks > 1 && given_up.count() > 0)) return false;

    const index_t start = (index_t{hw::block_index()} * warps + warp) * warp_items;
    const auto count = static_cast<int>(lesser<index_t>(n - start, warp_items));
    unsigned known = 0;
    for (int done = 0; done < warp_items; done += step_items) {
      const int left = count - done - lane;
      const auto for_own = [&](auto f) {
        RAMJET_UNROLL
        for (int round = 0; round < rounds; ++round) f(round, round * warp_size < left);
      };
      constexpr int ahead = budget.group_ahead * step_items;
      if (ahead > 0 && lane == 0 && left >= ahead + step_items)
        cuda::prefetch(keyed<Keys, Values>{keys, values} + (start + done + ahead), step_items);

      uninitialized<Key, rounds> own_keys{};
      uninitialized<Acc, rounds> own_values{};
      for_own([&](int round, bool valid) {
        if (!valid) return;
        const index_t i = start + done + lane + round * warp_size;
        ::new (&own_keys[round]) Key(*(keys + i));
        ::new (&own_values[round]) Acc(detail::convert<Acc, value_t<Values>>(*(values + i)));
      });

      int numbers[rounds];
      for (;;) {
        Key wanted = blank<Key>();
        int wanted_slot = -1;
        bool exact = true;
        for_own([&](int round, bool valid) {
          int slot = 0;
          numbers[round] = valid ? memory.table.find(own_keys[round], slot) : 0;
          exact &= Order::is_exact(own_keys[round]);
          if (numbers[round] != Table::missing) return;
          wanted = own_keys[round];
          wanted_slot = slot;
        });
        if (!hw::sync_block_any(wanted_slot >= 0 || !exact)) break;
        if (wanted_slot >= 0) memory.table.try_to_add(wanted, wanted_slot);
        // The table cannot tell which of -0 and 0, or of two NaNs, came first.
        if (hw::sync_block_any(!exact)) return false;
        known = memory.table.count;
        if (known > capacity) return false;
      }

      const bool few = known <= 32;
      for_own([&](int round, bool valid) {
        add(memory, numbers[round], own_values[round], valid, few);
      });
    }
    hw::sync_block();
    return true;
  }

  // Each lane joins its value with those of ever more of the later lanes that have its key.
  RAMJET_DEVICE void add(shared& memory, int number, Acc value, bool valid, bool few) const {
    const auto bits = static_cast<unsigned>(number);
#if GROUP_MATCH
    const unsigned peers = __match_any_sync(~0U, bits) & hw::ballot(~0U, valid);
#else
    unsigned peers = cuda::peers_of<0, 5>(bits) & hw::ballot(~0U, valid);
    if (!few) peers &= cuda::peers_of<5, 10>(bits);
#endif
    int before = valid ? hw::highest_one(peers & lanes_below()) : -1;
    while (hw::ballot(~0U, before >= 0) != 0) {
      const Acc earlier = warp::shuffle_index(value, before & 31, warp::whole);
      const int further = warp::shuffle_index(before, before & 31, warp::whole);
      if (before < 0) continue;
      value = op(earlier, value);
      before = further;
    }
    if (peers >> hw::lane() == 1) {
      const int warp = hw::thread_x() >> 5;
      Acc& total = memory.totals[warp][number];
      if constexpr (starts_at_zero) {
        total = op(total, value);
      } else {
        total = memory.started[warp][number] ? op(total, value) : value;
        memory.started[warp][number] = true;
      }
    }
    hw::sync_warp();
  }
};

inline namespace RAMJET_ABI {

template <class Keys, class Values, class Order, class Reduction, class Finish>
bool run_gather_groups(gpu& call, Keys keys, index_t n, Values values, Order /*order*/,
                       Reduction reduction, Finish finish) {
  if constexpr (!radix_order<Order> || bulky<typename Reduction::accumulator>) {
    return false;
  } else {
    using kernel = groups_kernel<Keys, Values, Order, Reduction>;
    // The spans depend on n alone. Their length bounds the rounding error of a sum.
    constexpr index_t step = kernel::warps * kernel::step_items;
    if (n < budget.group_least_items) return false;
    const index_t steps =
        clamp<index_t>(ceil_div(n, budget.group_blocks * step), 4, 1024 / kernel::rounds);
    const int blocks = call.grid_size(ceil_div(n, steps * step));
    auto* const written = call.mailbox<index_t>();
    call.must_wait();
    const auto out = cuda::borrow_all(call, [&](arena& memory) {
      return memory.like(decltype(kernel::out){}, index_t{blocks} * kernel::capacity);
    });
    const auto memory = call.scratch_for<index_t>(kernel::Carry::letters_needed(blocks));
    call.launch(kernel{keys,
                       values,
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
