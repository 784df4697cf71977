// The threads that read one level of the carry's tree, and reduce the nodes that they find there.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/letter.h>

#include <bit>

namespace ramjet::detail::cuda {

// For one value a tile. Each lane reads a node, and lane 0 gets the result.
//
// A node is posted a round trip later than its last leaf. So a tile may read the `Lag` groups of 32
// before its own as leaves, and the nodes only for what precedes those.
template <int Lag = 0>
struct warp_team {
  static constexpr int thread_bits = 5;
  static constexpr int columns = 1;
  static constexpr int radix_bits = 5;
  static constexpr int levels = 7;  // for 2^31 tiles
  static constexpr int lag = Lag * warp_size;

  RAMJET_DEVICE static int column() { return 0; }
  RAMJET_DEVICE static bool has_result() { return hw::lane() == 0; }

  template <class T, class Op>
  RAMJET_DEVICE static T read(const letter<T>* level, int first, int count, std::uint32_t stamp,
                              Op op) {
    const int lane = hw::lane();
    T value = blank<T>();
    if (lane < count) value = level[first + lane].await(stamp);
    return warp::reduce(value, op, count);
  }

  template <class T, class Op>
  RAMJET_DEVICE static T read_leaves(const letter<T>* leaves, int first, int end,
                                     std::uint32_t stamp, Op op) {
    constexpr int each = Lag + 1;
    const int own = first + hw::lane() * each;
    T value = blank<T>();
    if (own < end) value = letter<T>::template await_all<each>(leaves + own, end - own, stamp, op);
    return warp::reduce(value, op, ceil_div(end - first, int{each}));
  }

  // A node's total, from its last child's and the letters of the others.
  template <class T, class Op>
  RAMJET_DEVICE static T close(const letter<T>* level, int first, T total, std::uint32_t stamp,
                               Op op) {
    const int lane = hw::lane();
    total = warp::shuffle_index(total, 0);
    if (lane < warp_size - 1) total = level[first + lane].await(stamp);
    return warp::reduce(total, op);
  }
};

// For a row of values a tile. Each thread reads one column of all the nodes, so its warp's loads
// are coalesced. The tree is narrow and low, so that two teams read it in one round of eight loads.
template <int Columns>
struct row_team {
  static constexpr int thread_bits = std::countr_zero(unsigned{Columns});
  static constexpr int columns = Columns;
  static constexpr int radix_bits = 3;
  static constexpr int levels = 2;
  static constexpr int lag = 0;

  RAMJET_DEVICE static int column() { return hw::thread_x() & (Columns - 1); }
  RAMJET_DEVICE static bool has_result() { return true; }

  template <class T, class Op>
  RAMJET_DEVICE static T read(const letter<T>* level, int first, int count, std::uint32_t stamp,
                              Op op) {
    if (count == 0) return blank<T>();
    return letter<T>::template await_all<1 << radix_bits, Columns>(level + first * Columns, count,
                                                                   stamp, op);
  }

  template <class T, class Op>
  RAMJET_DEVICE static T close(const letter<T>* level, int first, T total, std::uint32_t stamp,
                               Op op) {
    return op(read(level, first, (1 << radix_bits) - 1, stamp, op), total);
  }
};

}  // namespace ramjet::detail::cuda
