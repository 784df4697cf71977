// Reducing a block's items. See shape.h for the rules. At least one item must be valid.
#pragma once

#include <ramjet/block/shape.h>

namespace ramjet {

namespace block {

enum class reduce_algorithm : std::uint8_t {
  /// Each warp reduces by shuffles, and one thread joins their totals.
  warp_shuffles,
  /// All values go to shared memory, where each lane of one warp reduces a row of them, in order.
  raking,
  /// The same with less traffic, for an operator that commutes. It needs several full warps of
  /// valid
  /// threads, and is `raking` otherwise.
  raking_commutative,
};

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
  static constexpr int row_items = Block::warps;
  static constexpr int rows = ceil_div(Block::threads, row_items);
  // Rows an odd number of words apart start in different banks.
  static constexpr int word_items = greater_of<int>(1, 4 / sizeof(T));
  static constexpr int pitch = (ceil_div(row_items, word_items) | 1) * word_items;

  uninitialized<T, rows * pitch> grid;

  template <class Op, class Count>
  RAMJET_DEVICE T reduce(T value, Op& op, Count busy) {
    const auto rank = static_cast<unsigned>(Block::rank());
    if constexpr (Block::warps == 1) return warp::reduce(value, op, Block::busy_lanes(busy));
    grid[static_cast<int>(rank + rank / row_items * (pitch - row_items))] = value;
    hw::sync_block();
    if (rank >= warp_size) return value;

    const auto row = static_cast<int>(rank);
    if constexpr (!counted<Count> && Block::threads % warp_size == 0) {
      return warp::reduce(detail::fold_first<row_items>(&grid[row * pitch], row_items, op), op);
    } else {
      const int threads = detail::valid_among<Block::threads>(busy);
      const int own = threads - row * row_items;
      if (own > 0) value = detail::fold_first<row_items>(&grid[row * pitch], own, op);
      return warp::reduce(value, op, (threads + row_items - 1) / row_items);
    }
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

}  // namespace detail

namespace block {

template <bitwise_value T, shape Shape,
          reduce_algorithm Algorithm = reduce_algorithm::warp_shuffles>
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
  return storage.algorithm.reduce(item, op, valid);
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
