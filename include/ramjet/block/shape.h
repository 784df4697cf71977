// What all block primitives have in common.
//
// Every thread of the block makes the call, with `storage` in shared memory. Storage is trivial, so
// it can share a union with anything else; put a barrier between one use of that memory and the
// next. With N items each, thread t has items tN to tN + N - 1. `valid` counts the block's items.
#pragma once

#include <ramjet/block/warp_reduce.h>

namespace ramjet::block {

/// The dimensions that a block is launched with: `256`, or `block::shape{16, 16}`.
struct shape {
  int x;
  int y;
  int z;

  // NOLINTNEXTLINE(google-explicit-constructor): a number of threads is a shape
  RAMJET_HOST_DEVICE constexpr shape(int across, int down = 1, int deep = 1)
      : x(across), y(down), z(deep) {}
};

/// A block's threads in the order that the hardware fills warps: x first.
template <shape Shape>
struct layout {
  static constexpr int threads = Shape.x * Shape.y * Shape.z;
  static constexpr int warps = detail::ceil_div(threads, detail::warp_size);

  static_assert(Shape.x >= 1 && Shape.y >= 1 && Shape.z >= 1 && threads <= 1024,
                "ramjet: a block has 1 to 1,024 threads");

  RAMJET_DEVICE static int rank() {
    constexpr int across = Shape.x;
    constexpr int down = Shape.y;
    constexpr int deep = Shape.z;
    const int y = down == 1 ? 0 : detail::hw::thread_y();
    const int z = deep == 1 ? 0 : detail::hw::thread_z();
    return detail::hw::thread_x() + across * (y + down * z);
  }

  RAMJET_DEVICE static int warp() { return warps == 1 ? 0 : rank() >> 5; }

  /// How many threads have any of the valid items, at `Items` each.
  template <int Items, valid_count Count>
  RAMJET_DEVICE static auto busy_threads(Count valid) {
    if constexpr (detail::counted<Count>) {
      return detail::groups_of<Items>(detail::valid_among<threads * Items>(valid));
    } else {
      return valid;
    }
  }

  /// A count of busy threads as a number, unless they fill whole warps whatever happens.
  template <valid_count Count>
  RAMJET_DEVICE static auto count(Count busy) {
    if constexpr (detail::counted<Count> || threads % detail::warp_size != 0) {
      return detail::valid_among<threads>(busy);
    } else {
      return busy;
    }
  }

  /// How many of this warp's lanes are among the first `busy` threads.
  template <valid_count Count>
  RAMJET_DEVICE static auto busy_lanes(Count busy) {
    if constexpr (detail::counted<decltype(count(busy))>) {
      return count(busy) - warp() * detail::warp_size;
    } else {
      return busy;
    }
  }

  /// How many of this thread's `Items` are valid.
  template <int Items, valid_count Count>
  RAMJET_DEVICE static int own_items(Count valid) {
    return detail::valid_among<Items>(valid, rank() * Items);
  }
};

}  // namespace ramjet::block

namespace ramjet::detail {

// Reduces the first `count` of up to Count items, and at least the first one.
template <int Count, class T, class Op>
RAMJET_DEVICE T fold_first(const T* items, int count, Op& op) {
  T total = items[0];
  RAMJET_UNROLL
  for (int i = 1; i < Count; ++i) {
    if (i < count) total = detail::combine(op, total, items[i]);
  }
  return total;
}

}  // namespace ramjet::detail
