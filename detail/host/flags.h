// Testing 64 items at a time, in loops that a compiler vectorises: they have a fixed length, no
// branch, and write only to local arrays.
#pragma once

#include <ramjet/detail/adjacent.h>
#include <ramjet/detail/host/memory.h>
#include <ramjet/detail/uninitialized.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

#include <cuda/std/bit>

namespace ramjet::detail::host {

constexpr int block_items = 64;

// Bit i is for item i of a block.
using mask = std::uint64_t;

// Calls each(i) for every bit that is set, from the lowest.
RAMJET_EITHER_SIDE
template <class Each>
RAMJET_HOST_DEVICE void for_each_bit(mask bits, Each&& each) {
  for (; bits != 0; bits &= bits - 1) each(cstd::countr_zero(bits));
}

// test(0) up to test(63), in order.
template <class Test>
mask mask_where(Test&& test) {
  alignas(16) std::int8_t flags[block_items];
  for (int i = 0; i < block_items; ++i) flags[i] = test(i) ? -1 : 0;
  mask bits = 0;
  RAMJET_UNROLL_ON_CPU(4)
  for (int i = 0; i < block_items; i += 16) bits |= mask{host::top_bits(flags + i)} << i;
  return bits;
}

// Without its own instruction, std::popcount is a call.
RAMJET_HOST_DEVICE constexpr int count_bits(mask bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

// Copying one that is never used costs next to nothing.
template <class T>
concept light_item = on_cpu && std::is_trivially_copy_constructible_v<T> &&
                     std::is_trivially_destructible_v<T> && sizeof(T) <= 32;

// The next Count items, which an iterator gives only once.
template <class It, int Count = block_items>
class block_of {
 public:
  explicit block_of(It& it) {
    if constexpr (std::is_pointer_v<It>) {
      items_ = it;
      it += Count;
    } else {
      for (int i = 0; i < Count; ++i, ++it) ::new (&items_[i]) value_t<It>(*it);
    }
  }

  value_t<It> operator[](int i) { return items_[i]; }

 private:
  std::conditional_t<std::is_pointer_v<It>, It, uninitialized<value_t<It>, Count>> items_;
};

// The same items, for an iterator that has left the start of its range. It need no longer ask
// whether there is an item before.
template <class It>
const It& past_start(const It& it) {
  return it;
}

template <class It, class F>
auto past_start(const adjacent_iterator<It, F>& it) {
  return ramjet::make_transform_iterator(ramjet::make_zip_iterator(it.before(), it.base()),
                                         spread_pair<F>{it.functor()});
}

}  // namespace ramjet::detail::host
