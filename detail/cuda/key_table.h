// A block's table of the different keys that it has met, in shared memory. It gives each a number.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>

namespace ramjet::detail::cuda {

// Threads either all look or all add, with barriers between, so neither needs a lock.
template <class Key, class Order, int Capacity, int Spread>
class key_table {
 public:
  static constexpr int missing = -1;

  template <int Threads>
  RAMJET_DEVICE void clear() {
    for (int i = hw::thread_x(); i < pairs; i += Threads) slots_[i] = ~0U;
    if (hw::thread_x() > 0) return;
    count_ = 0;
    keys_.set(Capacity - 1, Order::last());  // what an empty slot is taken to name
  }

  // More than Capacity if the table has overflowed, and is of no more use.
  [[nodiscard]] RAMJET_DEVICE int count() const { return static_cast<int>(count_); }

  RAMJET_DEVICE Key& key(int number) { return keys_[number]; }

  // The key's number if it is in its first two slots, as nearly all are. This needs no loop.
  RAMJET_DEVICE int glance(const Key& key) { return number_in(slots_[home_of(key)], key); }

  // The key's number, or else `missing`, with `slot` at the empty one where it would go.
  RAMJET_DEVICE int find(const Key& key, int& slot) {
    for (int pair = home_of(key);; pair = (pair + 1) & (pairs - 1)) {
      const unsigned both = slots_[pair];
      const int number = number_in(both, key);
      slot = 2 * pair + static_cast<int>((both & empty) != empty);
      if (number != missing || both >> 16 == empty) return number;
    }
  }

  // Of the threads that want an empty slot, one gets it. The rest must look again.
  RAMJET_DEVICE void try_to_add(const Key& key, int slot) {
    unsigned* const both = &slots_[slot >> 1];
    const int shift = (slot & 1) * 16;
    constexpr unsigned unclaimed = 0x8000;
    if ((hw::keep_bits(both, ~(unclaimed << shift)) >> shift & unclaimed) == 0) return;
    const unsigned number = hw::fetch_add(&count_, 1);
    if (number >= Capacity) return;
    keys_.set(static_cast<int>(number), key);
    hw::keep_bits(both, ~((~number & empty) << shift));
  }

 private:
  using Code = typename Order::code_type;
  // Most of the slots stay empty, since a warp takes as long as the unluckiest of its lanes.
  static constexpr int pairs = Spread * Capacity / 2;
  static constexpr unsigned empty = 0xffff;

  // Multiplying by the golden ratio gives keys that are close together slots that are far apart.
  RAMJET_DEVICE static int home_of(const Key& key) {
    constexpr int bits = 8 * sizeof(Code);
    constexpr auto ratio = static_cast<Code>(0x9e3779b97f4a7c15U >> (64 - bits));
    return static_cast<int>(static_cast<unsigned>(Order::code(key) * ratio >> (bits - 32)) /
                            (0x80000000U / (pairs / 2)));
  }

  RAMJET_DEVICE int number_in(unsigned both, const Key& key) {
    int found = missing;
    if (holds(both & empty, key)) found = static_cast<int>(both & empty);
    if (holds(both >> 16, key)) found = static_cast<int>(both >> 16);
    return found;
  }

  RAMJET_DEVICE bool holds(unsigned number, const Key& key) {
    const bool same = Order::code(keys_[static_cast<int>(number % Capacity)]) == Order::code(key);
    return same && number != empty;
  }

  unsigned slots_[pairs];  // two numbers in each
  uninitialized<Key, Capacity> keys_;
  unsigned count_;
};

}  // namespace ramjet::detail::cuda
