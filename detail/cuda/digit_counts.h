// What a radix sort learns of its keys, in one read before it moves any.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/scratch.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::cuda {

constexpr int radix = 256;

template <int Digits>
struct digit_counts {
  std::uint64_t keys_with[Digits][radix];
  index_t moved[2][radix];  // by the earlier launches of a pass, for even launches and for odd
  unsigned varying;         // a bit for each place whose digit is not the same in all keys
  unsigned inexact;         // not 0 if some keys that tie can be told apart
};

// Each block counts a span of under 2^31 keys. Each lane starts at another place of its key, and
// lanes that are at the same one have counters of their own. So each has a bank to itself, whatever
// the keys. The launch also clears the letters of the passes' carry.
template <class Keys, class Order>
struct count_digits_kernel {
  static constexpr int digits = Order::digits;
  static constexpr int places = floor_power_of_two(2 * digits - 1);
  static constexpr int max_threads = 512;
  static constexpr int min_blocks = digits <= 4 ? 3 : 2;
  static constexpr int items = chunk_items(leaves_of<Keys>.widest);
  static constexpr int rounds = load_rounds(items * greater_of(fetched_bytes<Keys>, 8));

  struct shared {
    unsigned counts[radix * warp_size];
  };

  Keys keys;
  index_t n;
  index_t span;
  bool must_move;  // the lowest digit counts as varying, so that the keys leave their source
  digit_counts<digits>* all;
  letter<int>* nodes;
  int letters;
  int blocks;
  scratch<bool> cleared;

  RAMJET_DEVICE void operator()(shared& memory) const {
    const int thread = hw::thread_x();
    const index_t start = hw::block_index() * span;
    if (start == 0) clear_counts();
    for (int i = thread; i < radix * warp_size; i += max_threads) memory.counts[i] = 0;
    hw::sync_block();
    const bool exact = count(memory, keys + start, static_cast<int>(lesser(n - start, span)));

    for (int i = hw::block_index() * max_threads + thread; i < letters; i += blocks * max_threads)
      nodes[i] = {};
    const auto first_code = Order::code(*keys);
    if (thread == 0 && start > 0) {
      cleared.letters->await(cleared.stamp);
      hw::fence();
    }
    hw::sync_block();

    unsigned varying = must_move ? 1 : 0;
    for (int i = thread; i < radix * digits; i += max_threads) {
      const int digit = i / digits;
      const int place = i % digits;
      unsigned total = 0;
      RAMJET_UNROLL
      for (int copy = 0; copy < warp_size / places; ++copy)
        total += memory.counts[digit * warp_size + ((copy + digit) * places + place) % warp_size];
      if (total == 0) continue;
      hw::fetch_add(&all->keys_with[place][digit], total);
      if (digit != hw::byte_of(first_code, place)) varying |= 1U << place;
    }
    varying = warp::reduce(varying, cstd::bit_or<unsigned>{});
    if (hw::lane() == 0 && varying != 0) hw::set_bits(&all->varying, varying);
    if (hw::sync_block_any(!exact) && thread == 0) hw::set_bits(&all->inexact, 1);
  }

  RAMJET_DEVICE void clear_counts() const {
    auto* const words = reinterpret_cast<unsigned*>(all);
    for (int i = hw::thread_x(); i < int{sizeof(*all) / 4}; i += max_threads) words[i] = 0;
    hw::sync_block();
    if (hw::thread_x() > 0) return;
    hw::fence();
    cleared.letters->post(true, cleared.stamp);
  }

  // Returns whether this thread's keys are exact.
  RAMJET_DEVICE static bool count(shared& memory, const Keys& own, int count) {
    const int lane = hw::lane();
    unsigned* counters[places];
    RAMJET_UNROLL
    for (int step = 0; step < places; ++step)
      counters[step] = hw::keep_address(memory.counts + (lane ^ step));
    bool exact = true;
    const auto add = [&](const value_t<Keys>& key) {
      const auto code = Order::code(key);
      exact &= Order::is_exact(key);
      RAMJET_UNROLL
      for (int step = 0; step < places; ++step)
        hw::add_one(counters[step] + hw::byte_of(code, (lane ^ step) & (places - 1)) * warp_size);
    };
    cuda::load_all_chunks<max_threads, items, rounds>(own, count / items,
                                                      [&](int /*place*/, auto item) {
                                                        RAMJET_UNROLL
                                                        for (int k = 0; k < items; ++k)
                                                          add(item(k));
                                                      });
    if (const int i = count / items * items + hw::thread_x(); i < count) add(*(own + i));
    return exact;
  }
};

}  // namespace ramjet::detail::cuda
