// Reducing a block's items. See shape.h for the rules. At least one item must be valid.
#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/detail/cuda/raking_grid.h>

namespace ramjet {

namespace block {

enum class reduce_algorithm : std::uint8_t {
  /// Each warp reduces by shuffles, and one thread joins their totals.
  warp_shuffles,
  /// All values go to shared memory, where each lane of one warp reduces a row of them, in order.
  raking,
  /// The same with less traffic, for an operator that commutes. It needs several full warps of
  /// valid threads, and is `raking` otherwise.
  raking_commutative,
};

/// The fastest for any operator, as measured: raking, but for 32-bit integers, which a warp can add
/// in one instruction, and for values whose grid would crowd shared memory.
template <class T, shape Shape>
inline constexpr reduce_algorithm default_reduce_algorithm =
    (std::integral<T> && sizeof(T) == 4) || sizeof(T) * layout<Shape>::threads > (8 << 10)
        ? reduce_algorithm::warp_shuffles
        : reduce_algorithm::raking;

}  // namespace block

namespace detail {

// Each algorithm is its own storage, and leaves the result in thread 0.

template <class T, class Block>
struct reduce_by_shuffles {
  uninitialized<T, Block::warps, 16> totals;

  // With `Everywhere`, every thread joins the totals, which is quicker than waiting for one to.
  template <bool Everywhere = false, class Op, class Count>
  RAMJET_DEVICE T reduce(T value, Op& op, Count busy) {
    value = warp::reduce(value, op, Block::busy_lanes(busy));
    if constexpr (Block::warps == 1) return Everywhere ? warp::shuffle_index(value, 0) : value;
    if (hw::lane() == 0) totals[Block::warp()] = value;
    hw::sync_block();
    if (!Everywhere && Block::rank() > 0) return value;
    const int warps = (detail::valid_among<Block::threads>(busy) + warp_size - 1) >> 5;
    return detail::fold_first<Block::warps>(totals.data(), warps, op);
  }
};

template <class T, class Block>
struct reduce_by_raking {
  raking_grid<T, Block> grid;

  template <class Op, class Count>
  RAMJET_DEVICE T reduce(T value, Op& op, Count busy) {
    if constexpr (Block::warps == 1) return warp::reduce(value, op, Block::busy_lanes(busy));
    grid[Block::rank()] = value;
    hw::sync_block();
    if (Block::rank() >= warp_size) return value;
    const int length = grid.row_length(busy);
    if (length > 0) value = detail::fold_first<Block::warps>(grid.row(), length, op);
    return warp::reduce(value, op, grid.busy_rows(busy));
  }
};

template <class T, class Block>
union reduce_by_commutative_raking {
  static constexpr bool serves_block = Block::warps > 1 && Block::threads % warp_size == 0;

  // The first warp keeps its values in registers, and its lanes rake down columns, with no padding.
  uninitialized<T, greater_of(1, Block::threads - warp_size)> others;
  reduce_by_raking<T, Block> ordered;

  template <class Op, class Count>
  RAMJET_DEVICE T reduce(T value, Op& op, Count busy) {
    static_assert(
        commutes<Op, T>,
        "ramjet: raking_commutative reorders the items. If the operator allows that, pass "
        "ramjet::commutative(op); if not, use reduce_algorithm::raking");
    if (!serves_block || detail::valid_among<Block::threads>(busy) < Block::threads) {
      return ordered.reduce(value, op, busy);
    }
    const int rank = Block::rank();
    if (rank >= warp_size) others[rank - warp_size] = value;
    hw::sync_block();
    if (rank >= warp_size) return value;
    RAMJET_UNROLL
    for (int row = 0; row < Block::warps - 1; ++row)
      value = detail::combine(op, value, others[row * warp_size + rank]);
    return warp::reduce(value, op);
  }
};

// A sum of numbers can take a zero from each idle thread, and then needs no count. Adding -0.0
// changes no float, not even -0.0.
template <class Block, class Op, class T, class Count, class Reduce>
RAMJET_DEVICE T without_idle_threads(const T& item, Count valid, Reduce reduce) {
  if constexpr (counted<Count> && std::is_arithmetic_v<T> && addition<Op>) {
    const bool busy = Block::rank() < detail::valid_among<Block::threads>(valid);
    return reduce(busy ? item : static_cast<T>(-0.0), all_valid{});
  } else {
    return reduce(item, valid);
  }
}

}  // namespace detail

namespace block {

template <bitwise_value T, shape Shape,
          reduce_algorithm Algorithm = default_reduce_algorithm<T, Shape>>
struct reduce_storage {
  std::conditional_t<Algorithm == reduce_algorithm::warp_shuffles,
                     detail::reduce_by_shuffles<T, layout<Shape>>,
                     std::conditional_t<Algorithm == reduce_algorithm::raking,
                                        detail::reduce_by_raking<T, layout<Shape>>,
                                        detail::reduce_by_commutative_raking<T, layout<Shape>>>>
      algorithm;
  detail::uninitialized<T> result;
};

/// Thread 0 gets the reduction of one item from each thread.
template <class T, shape Shape, reduce_algorithm Algorithm, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T reduce(reduce_storage<T, Shape, Algorithm>& storage,
                       const std::type_identity_t<T>& item, Op op, Count valid = {}) {
  return detail::without_idle_threads<layout<Shape>, Op>(item, valid, [&](const T& own, auto busy) {
    return storage.algorithm.reduce(own, op, busy);
  });
}

/// Every thread gets it.
template <class T, shape Shape, reduce_algorithm Algorithm, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T all_reduce(reduce_storage<T, Shape, Algorithm>& storage,
                           const std::type_identity_t<T>& item, Op op, Count valid = {}) {
  if constexpr (Algorithm == reduce_algorithm::warp_shuffles) {
    return storage.algorithm.template reduce<true>(item, op, valid);
  } else {
    const T total = block::reduce(storage, item, op, valid);
    if (layout<Shape>::rank() == 0) *storage.result = total;
    detail::hw::sync_block();
    return *storage.result;
  }
}

/// Thread 0 gets the reduction of N items from each thread.
template <class T, shape Shape, reduce_algorithm Algorithm, int N, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T reduce(reduce_storage<T, Shape, Algorithm>& storage, const T (&items)[N], Op op,
                       Count valid = {}) {
  const T own = detail::fold_first<N>(items, layout<Shape>::template own_items<N>(valid), op);
  return block::reduce(storage, own, op, layout<Shape>::template busy_threads<N>(valid));
}

/// Every thread gets it.
template <class T, shape Shape, reduce_algorithm Algorithm, int N, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T all_reduce(reduce_storage<T, Shape, Algorithm>& storage, const T (&items)[N], Op op,
                           Count valid = {}) {
  const T own = detail::fold_first<N>(items, layout<Shape>::template own_items<N>(valid), op);
  return block::all_reduce(storage, own, op, layout<Shape>::template busy_threads<N>(valid));
}

}  // namespace block
}  // namespace ramjet
