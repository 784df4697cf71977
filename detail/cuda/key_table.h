// A block's table of the different keys that it has met, in shared memory. It gives each a number.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>

namespace ramjet::detail::cuda {

// Threads either all look or all add, with barriers between, so neither needs a lock.
template <class Key, class Order, int Capacity, int Spread>
struct key_table {
  using Code = typename Order::code_type;
  // Most of the slots stay empty, since a warp takes as long as the unluckiest of its lanes.
  static constexpr int slot_count = Spread * Capacity;
  static constexpr int missing = -1;
  static constexpr unsigned empty = 0xffff;

  unsigned slots[slot_count / 2];  // two numbers in each
  uninitialized<Key, Capacity> keys;
  unsigned count;  // more than Capacity if it has overflowed

  template <int Threads>
  RAMJET_DEVICE void clear() {
    for (int i = hw::thread_x(); i < slot_count / 2; i += Threads) slots[i] = ~0U;
    if (hw::thread_x() == 0) count = 0;
  }

  // Multiplying by the golden ratio gives keys that are close together slots that are far apart.
  RAMJET_DEVICE static int home_of(const Key& key) {
    const Code code = Order::code(key);
    const auto mixed = static_cast<unsigned>(
        code * static_cast<Code>(0x9e3779b97f4a7c15U >> (64 - 8 * sizeof(Code))) >>
        (8 * sizeof(Code) - 32));
    return static_cast<int>(mixed / (0x80000000U / (slot_count / 2)));
  }

  // The key's number, or else `missing`, with `slot` at the empty one where it would go.
  RAMJET_DEVICE int find(const Key& key, int& slot) {
    for (slot = home_of(key);; slot = (slot + 1) % slot_count) {
      const unsigned number =
          detail::read_words<word<2>>(reinterpret_cast<const word<2>*>(slots) + slot).parts[0];
      if (number == empty) return missing;
      if (Order::code(keys[static_cast<int>(number)]) == Order::code(key))
        return static_cast<int>(number);
    }
  }

  // Of the threads that want an empty slot, one gets it. The rest must look again.
  RAMJET_DEVICE void try_to_add(const Key& key, int slot) {
    unsigned* const both = &slots[slot / 2];
    const int shift = slot % 2 * 16;
    constexpr unsigned unclaimed = 0x8000;
    if ((hw::keep_bits(both, ~(unclaimed << shift)) >> shift & unclaimed) == 0) return;
    const unsigned number = hw::fetch_add(&count, 1);
    if (number >= Capacity) return;
    keys[static_cast<int>(number)] = key;
    hw::keep_bits(both, ~((~number & empty) << shift));
  }
};

}  // namespace ramjet::detail::cuda
