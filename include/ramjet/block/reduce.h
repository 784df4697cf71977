#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/block/warp_reduce.h>

namespace ramjet::block {

template <bitwise_value T, shape Shape>
struct reduce_storage : layout<Shape> {
  detail::uninitialized<T, layout<Shape>::warps> totals;
};

/// Reduces the values of the first `valid` threads, in order. Thread 0 gets the result.
template <class T, shape Shape, combiner<T> Op>
RAMJET_DEVICE T reduce(reduce_storage<T, Shape>& storage, T value, Op op,
                       int valid = layout<Shape>::threads) {
  using block = layout<Shape>;
  const int lane = detail::hw::lane();
  value = warp::reduce(value, op, valid - block::warp() * detail::warp_size);
  if (lane == 0) storage.totals[block::warp()] = value;
  detail::hw::sync_block();
  if (block::warp() == 0) {
    const int warps = detail::ceil_div(valid, detail::warp_size);
    if (lane < warps) value = storage.totals[lane];
    value = detail::reduce_upwards<32>(value, op, warps - lane, block::warps);
  }
  return value;
}

}  // namespace ramjet::block
