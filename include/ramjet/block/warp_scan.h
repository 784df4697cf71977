#pragma once

#include <ramjet/block/warp_reduce.h>

namespace ramjet {

namespace detail {

// Each lane gets the reduction of its own value and the `reach` lanes below.
template <int Width, class T, class Op>
RAMJET_DEVICE T reduce_downwards(T value, Op& op, int reach) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    T left = warp::shuffle_up<Width>(value, distance);
    if (distance <= reach) value = static_cast<T>(op(left, value));
  }
  return value;
}

}  // namespace detail

namespace warp {

/// Each of the first `valid` lanes gets the reduction of the lanes up to and including its own.
template <int Width = 32, bitwise_value T, combiner<T> Op>
RAMJET_DEVICE T inclusive_scan(const T& value, Op op, int valid = Width) {
  const int lane = detail::logical_warp<Width>::lane();
  return detail::reduce_downwards<Width>(value, op, lane < valid ? lane : 0);
}

}  // namespace warp
}  // namespace ramjet
