// Passing a value of any size between the lanes of a warp.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>
#include <ramjet/detail/words.h>

#include <type_traits>

namespace ramjet {

/// A type whose bytes are all there is to it. That takes in half, bfloat16, tuple and other types
/// that write their own copy constructors, and so are not trivially copyable to the letter.
template <class T>
concept bitwise_value = std::is_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

namespace detail {

using hw::warp_size;

// The calling thread's logical warp: an aligned group of `Width` lanes.
template <int Width>
struct logical_warp {
  static_assert(
      Width >= 1 && Width <= warp_size && (Width & (Width - 1)) == 0,
      "ramjet: a logical warp has 1, 2, 4, 8, 16 or 32 lanes, since shuffles split a warp "
      "only by halves. For another size, take the next one up and pass `valid`");

  RAMJET_DEVICE static int lane() { return hw::lane() & (Width - 1); }

  // Its lane 0, as a lane of the whole warp.
  RAMJET_DEVICE static int first() { return Width == warp_size ? 0 : hw::lane() & -Width; }

  RAMJET_DEVICE static unsigned members() { return ~0U >> (warp_size - Width) << first(); }
};

template <class T, class Shuffle>
RAMJET_DEVICE T shuffle_words(const T& value, Shuffle shuffle) {
  auto words = detail::to_bits<words32<T>>(value);
  detail::for_words<word32_count<T>>([&](int i) { words.item[i] = shuffle(words.item[i]); });
  return detail::from_bits<T>(words);
}

}  // namespace detail

// All of `lanes` make the same call. By default those are this logical warp's, so that other
// logical warps may be elsewhere. Where the whole warp makes the call, `warp::whole` is quicker.
namespace warp {

constexpr unsigned whole = ~0U;

/// The value of the lane `delta` above; the top `delta` lanes keep their own.
template <int Width = 32, bitwise_value T>
RAMJET_DEVICE T shuffle_down(const T& value, int delta,
                             unsigned lanes = detail::logical_warp<Width>::members()) {
  return detail::shuffle_words(
      value, [&](unsigned word) { return detail::hw::shuffle_down(lanes, word, delta, Width); });
}

/// The value of the lane `delta` below; the bottom `delta` lanes keep their own.
template <int Width = 32, bitwise_value T>
RAMJET_DEVICE T shuffle_up(const T& value, int delta,
                           unsigned lanes = detail::logical_warp<Width>::members()) {
  return detail::shuffle_words(
      value, [&](unsigned word) { return detail::hw::shuffle_up(lanes, word, delta, Width); });
}

/// The value of lane `own ^ bits`, for `bits` under Width.
template <int Width = 32, bitwise_value T>
RAMJET_DEVICE T shuffle_xor(const T& value, int bits,
                            unsigned lanes = detail::logical_warp<Width>::members()) {
  return detail::shuffle_words(
      value, [&](unsigned word) { return detail::hw::shuffle_xor(lanes, word, bits, Width); });
}

/// The value of lane `source` of this logical warp.
template <int Width = 32, bitwise_value T>
RAMJET_DEVICE T shuffle_index(const T& value, int source,
                              unsigned lanes = detail::logical_warp<Width>::members()) {
  return detail::shuffle_words(
      value, [&](unsigned word) { return detail::hw::shuffle_index(lanes, word, source, Width); });
}

}  // namespace warp
}  // namespace ramjet
