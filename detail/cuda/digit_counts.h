// What a radix sort learns of its keys, in one read before it moves any.
#pragma once

#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::cuda {

constexpr int radix = 256;

template <class Code>
RAMJET_DEVICE int digit_of(Code code, int place) {
  return static_cast<int>(code >> (8 * place)) & (radix - 1);
}

template <int Digits>
struct digit_counts {
  std::uint64_t keys_with[Digits][radix];
  std::uint64_t inexact;  // not 0 if some keys that tie can be told apart
};

// A block's counts. Each lane starts at another digit, and lanes that are at the same one have
// counters of their own. So each has a bank to itself, whatever the keys.
template <class Order, int Threads>
struct digit_counter {
  static constexpr int places = floor_power_of_two(2 * Order::digits - 1);

  unsigned counts[radix][warp_size];

  // The whole block calls this, for under 2^31 keys. It returns whether this thread's are exact.
  template <class Keys>
  RAMJET_DEVICE bool count(const Keys& keys, int n) {
    for (int i = hw::thread_x(); i < radix * warp_size; i += Threads)
      counts[i / warp_size][i % warp_size] = 0;
    hw::sync_block();

    const int lane = hw::lane();
    bool exact = true;
    const auto add = [&](const value_t<Keys>& key) {
      const auto code = Order::code(key);
      exact &= Order::is_exact(key);
      RAMJET_UNROLL
      for (int step = 0; step < places; ++step)
        hw::add_one(&counts[cuda::digit_of(code, (lane ^ step) & (places - 1))][lane ^ step]);
    };
    constexpr int items = chunk_items(leaves_of<Keys>.widest);
    cuda::load_all_chunks<Threads, items,
                          load_rounds(greater_of(items * fetched_bytes<Keys>, 8 * items))>(
        keys, n / items, [&](int /*place*/, auto item) {
          RAMJET_UNROLL
          for (int k = 0; k < items; ++k) add(item(k));
        });
    if (const int i = n / items * items + hw::thread_x(); i < n) add(*(keys + i));
    return exact;
  }

  // The whole block calls this, after a barrier.
  RAMJET_DEVICE void add_to(digit_counts<Order::digits>& all) const {
    for (int i = hw::thread_x(); i < radix * Order::digits; i += Threads) {
      const int digit = i / Order::digits;
      const int place = i % Order::digits;
      unsigned total = 0;
      RAMJET_UNROLL
      for (int copy = 0; copy < warp_size / places; ++copy)
        total += counts[digit][((copy + digit) * places + place) % warp_size];
      if (total > 0) hw::fetch_add(&all.keys_with[place][digit], total);
    }
  }
};

}  // namespace ramjet::detail::cuda
