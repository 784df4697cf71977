#pragma once

#include <ramjet/block/shuffle.h>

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

/// A block's threads as the primitives order them: x fastest, as the hardware fills warps.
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
};

}  // namespace ramjet::block
