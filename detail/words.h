// Moving any value as a few machine words.
#pragma once

#include <ramjet/detail/uninitialized.h>

#include <cstring>
#include <type_traits>

namespace ramjet::detail {

// N items, each of which a thread can keep in registers.
template <class T, int N>
struct chunk {
  T item[N];
};

// The widest access that tiles `bytes`: a GPU thread moves at most 16 at once.
RAMJET_HOST_DEVICE constexpr int word_bytes(std::size_t bytes) {
  return bytes % 16 == 0 ? 16 : static_cast<int>(bytes & (~bytes + 1));
}

template <int Bytes>
struct [[gnu::may_alias]] alignas(Bytes) word {
  using part = std::conditional_t<Bytes == 1, std::uint8_t,
                                  std::conditional_t<Bytes == 2, std::uint16_t, std::uint32_t>>;
  part parts[Bytes / sizeof(part)];
};

template <int Bytes>
RAMJET_HOST_DEVICE bool is_aligned(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % Bytes == 0;
}

// A T from the first sizeof(T) bytes of `bits`. On the GPU a value is its bytes, whatever its
// constructors say, just as it is when passed to a kernel.
template <class T, class Bits>
RAMJET_HOST_DEVICE T from_bits(const Bits& bits) {
  static_assert(sizeof(Bits) >= sizeof(T));
  uninitialized<T> value;
  memcpy(value.bytes, static_cast<const void*>(&bits), sizeof(T));
  return *value;
}

// The bytes of `value`, then zeros.
template <class Bits, class T>
RAMJET_HOST_DEVICE Bits to_bits(const T& value) {
  static_assert(sizeof(Bits) >= sizeof(T));
  Bits bits;
  if constexpr (sizeof(Bits) > sizeof(T)) bits = {};
  memcpy(&bits, static_cast<const void*>(&value), sizeof(T));
  return bits;
}

template <class T>
inline constexpr int word32_count = static_cast<int>((sizeof(T) + 3) / 4);
template <class T>
using words32 = chunk<std::uint32_t, word32_count<T>>;

// Calls f(0) ... f(Count - 1) for the words of one value. Unrolling keeps a small value in
// registers. A large one is in local memory in any case, and unrolled code for it takes minutes to
// compile.
template <int Count, class F>
RAMJET_DEVICE void for_words(F f) {
  if constexpr (Count <= 16) {
    RAMJET_UNROLL
    for (int i = 0; i < Count; ++i) f(i);
  } else {
    RAMJET_NO_UNROLL
    for (int i = 0; i < Count; ++i) f(i);
  }
}

// What a thread holds in place of an item when it has none. It never reaches an operator.
template <class T>
RAMJET_DEVICE T blank() {
  words32<T> zeros;
  detail::for_words<word32_count<T>>([&](int i) { zeros.item[i] = 0; });
  return detail::from_bits<T>(zeros);
}

// Reads a T in accesses of `Bytes`, to which `from` is aligned.
template <class T, int Bytes = word_bytes(sizeof(T))>
RAMJET_DEVICE T read_words(const void* from) {
  constexpr int count = sizeof(T) / Bytes;
  chunk<word<Bytes>, count> words;
  detail::for_words<count>(
      [&](int i) { words.item[i] = static_cast<const word<Bytes>*>(from)[i]; });
  return detail::from_bits<T>(words);
}

template <class T, int Bytes = word_bytes(sizeof(T))>
RAMJET_DEVICE void write_words(void* to, const T& value) {
  constexpr int count = sizeof(T) / Bytes;
  const auto words = detail::to_bits<chunk<word<Bytes>, count>>(value);
  detail::for_words<count>([&](int i) { static_cast<word<Bytes>*>(to)[i] = words.item[i]; });
}

}  // namespace ramjet::detail
