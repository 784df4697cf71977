#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/block/warp_scan.h>

namespace ramjet::block {

template <bitwise_value T, shape Shape>
struct scan_storage : layout<Shape> {
  detail::uninitialized<T, layout<Shape>::warps> totals;
};

template <class T>
struct prefix_and_total {
  T prefix;  ///< Of the threads before this one. Thread 0 has none, and must not use it.
  T total;   ///< Of the whole block.
};

template <class T, shape Shape, combiner<T> Op>
RAMJET_DEVICE prefix_and_total<T> prefix(scan_storage<T, Shape>& storage, const T& value, Op op) {
  using block = layout<Shape>;
  const int lane = detail::hw::lane();
  const T inclusive = warp::inclusive_scan(value, op);
  if (lane == 31) storage.totals[block::warp()] = inclusive;
  T prefix = warp::shuffle_up(inclusive, 1);
  detail::hw::sync_block();
  T total = storage.totals[0];
  T before = total;
  for (int w = 1; w < block::warps; ++w) {
    if (w == block::warp()) before = total;
    total = op(total, storage.totals[w]);
  }
  if (block::warp() > 0) prefix = lane == 0 ? before : op(before, prefix);
  return {prefix, total};
}

}  // namespace ramjet::block
