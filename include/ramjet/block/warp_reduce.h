#pragma once

#include <ramjet/block/shuffle.h>
#include <ramjet/detail/functor.h>

namespace ramjet {

/// An associative operator on two T.
template <class Op, class T>
concept combiner = requires(Op op, T a, T b) { static_cast<T>(op(a, b)); };

namespace detail {

// Each lane gets the reduction of `reach` lanes from its own upwards, for reach up to `longest`.
// Distances double, so every step joins two neighbouring spans, left one first.
template <int Width, class T, class Op>
RAMJET_DEVICE T reduce_upwards(T value, Op& op, int reach, int longest = Width) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    if (distance >= longest) break;
    T right = warp::shuffle_down<Width>(value, distance);
    if (distance < reach) value = static_cast<T>(op(value, right));
  }
  return value;
}

}  // namespace detail

namespace warp {

/// Reduces the first `valid` lanes, in order. Lane 0 gets the result.
template <int Width = 32, bitwise_value T, combiner<T> Op>
RAMJET_DEVICE T reduce(const T& value, Op op, int valid = Width) {
  const int lane = detail::logical_warp<Width>::lane();
  return detail::reduce_upwards<Width>(value, op, detail::lesser(valid, Width) - lane);
}

}  // namespace warp
}  // namespace ramjet
