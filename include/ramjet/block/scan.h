// Scanning a block's items, in place. See shape.h for the rules. Every thread gets the block's
// total, and items past `valid` stay as they are. With no seed, at least one item must be valid.
#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/block/warp_scan.h>
#include <ramjet/detail/cuda/raking_grid.h>

namespace ramjet {

namespace block {

enum class scan_algorithm : std::uint8_t {
  /// Each warp scans by shuffles, and every thread joins the warps' totals. It has one barrier.
  warp_shuffles,
  /// All values go to shared memory, where one warp scans them. It has two, and less work in all.
  raking,
};

/// The fastest as measured: raking, but for a few warps, and for values whose grid would crowd
/// shared memory.
template <class T, shape Shape>
inline constexpr scan_algorithm default_scan_algorithm =
    layout<Shape>::warps == 1 || layout<Shape>::warps * sizeof(T) <= 16 ||
            sizeof(T) * layout<Shape>::threads >= (8 << 10)
        ? scan_algorithm::warp_shuffles
        : scan_algorithm::raking;

template <class T>
struct prefix_and_total {
  T prefix;
  T total;
};

}  // namespace block

namespace detail {

// Scans the first `count` of N items in place, after `running` if `follows`. An exclusive scan that
// follows nothing leaves its first item unspecified.
template <bool Inclusive, int N, class T, class Op>
RAMJET_DEVICE void scan_own(T* items, int count, T running, bool follows, Op& op) {
  RAMJET_UNROLL
  for (int i = 0; i < N; ++i) {
    if (i >= count) break;
    const T item = items[i];
    if constexpr (!Inclusive) items[i] = running;
    if (Inclusive || i + 1 < count)
      running = i > 0 || follows ? detail::combine(op, running, item) : item;
    if constexpr (Inclusive) items[i] = running;
  }
}

// An operator may know a quicker way to scan a warp.
template <class T, class Op, class Count>
RAMJET_DEVICE T scan_warp(const T& value, Op& op, Count lanes) {
  if constexpr (requires { op.scan_warp(value, lanes); }) {
    return op.scan_warp(value, lanes);
  } else {
    return warp::inclusive_scan(value, op, lanes);
  }
}

// Each algorithm is its own storage. A seed, if there is one, is a pack of one T. `prefix` takes in
// the thread's own value if `Inclusive`; if not, and there is no seed, thread 0 has no prefix.

template <class T, class Block>
struct scan_by_shuffles {
  static constexpr int few_warps = 8;

  uninitialized<T, Block::warps, 16> totals;

  template <bool Inclusive, class Op, class Count, class... Seed>
  RAMJET_DEVICE block::prefix_and_total<T> scan(const T& value, Op& op, Count busy,
                                                const Seed&... seed) {
    auto lanes = Block::busy_lanes(busy);
    bool idle = false;
    if constexpr (counted<Count> && Block::warps > few_warps) {
      // A warp with no values only keeps the barrier. A constant count then needs no test of lanes.
      idle = lanes <= 0;
      if (Block::count(busy) % warp_size == 0) lanes = warp_size;
    }
    const int lane = hw::lane();
    T prefix = value;
    if (!idle) {
      prefix = detail::scan_warp(value, op, lanes);
      if (lane == detail::valid_among<warp_size>(lanes) - 1) totals[Block::warp()] = prefix;
      if constexpr (!Inclusive) prefix = detail::without_own<warp_size, Op>(prefix, value);
    }
    hw::sync_block();

    constexpr int first = sizeof...(Seed) == 0 ? 1 : 0;
    const int warps = detail::groups_of<warp_size>(detail::valid_among<Block::threads>(busy));
    const auto [earlier, total] = join_warps(op, warps, seed...);
    if (!idle && Block::warp() >= first && detail::lane_is_valid<warp_size>(lanes)) {
      prefix = Inclusive || integer_sum<Op, T> || lane > 0 ? detail::combine(op, earlier, prefix)
                                                           : earlier;
    }
    return {prefix, total};
  }

  // The reduction of the seed and the warps before this one, and the same for all `warps`.
  template <class Op, class... Seed>
  RAMJET_DEVICE block::prefix_and_total<T> join_warps(Op& op, int warps, const Seed&... seed) {
    T total = [](const T& start, const auto&...) { return start; }(seed..., totals[0]);
    T earlier = total;
    constexpr bool scans_many = Block::warps > few_warps && Block::threads % warp_size == 0;
    if constexpr (scans_many) {
      if (warps > few_warps) {
        // There are enough of them for a scan, which each warp makes for itself.
        T through =
            detail::scan_warp(totals[detail::lesser(hw::lane(), Block::warps - 1)], op, warps);
        if constexpr (sizeof...(Seed) > 0) {
          if (hw::lane() < warps) through = detail::combine(op, seed..., through);
        }
        if (Block::warp() > 0) earlier = warp::shuffle_index(through, Block::warp() - 1);
        return {earlier, warp::shuffle_index(through, warps - 1)};
      }
    }
    RAMJET_UNROLL
    for (int warp = sizeof...(Seed) == 0 ? 1 : 0; warp < (scans_many ? few_warps : Block::warps);
         ++warp) {
      if (warp >= warps) break;
      if (warp == Block::warp()) earlier = total;
      total = detail::combine(op, total, totals[warp]);
    }
    return {earlier, total};
  }
};

template <class T, class Block>
struct scan_by_raking {
  raking_grid<T, Block> grid;

  template <bool Inclusive, class Op, class Count, class... Seed>
  RAMJET_DEVICE block::prefix_and_total<T> scan(const T& value, Op& op, Count busy,
                                                const Seed&... seed) {
    const int rank = Block::rank();
    grid[rank] = value;
    hw::sync_block();
    if (rank < warp_size) rake(value, op, busy, seed...);
    hw::sync_block();
    // The grid holds an inclusive scan, and the seed stands before it.
    const auto through = [&](int thread) -> T {
      if constexpr (sizeof...(Seed) > 0) {
        if (thread < 0) return T(seed...);
      }
      return grid[detail::greater_of(thread, 0)];
    };
    return {through(Inclusive ? rank : rank - 1),
            through(detail::valid_among<Block::threads>(busy) - 1)};
  }

  template <class Op, class Count, class... Seed>
  RAMJET_DEVICE void rake(T sum, Op& op, Count busy, const Seed&... seed) {
    constexpr int row_items = Block::warps;
    const int length = grid.row_length(busy);
    // A short row is read once, and kept in registers for the second pass.
    constexpr bool kept = sizeof(T) * row_items <= 64;
    uninitialized<T, kept ? row_items : 1> copy;
    T* const row = kept ? copy.data() : grid.row();
    const auto copy_row = [](const T* from, T* to) {
      RAMJET_UNROLL
      for (int i = 0; i < (kept ? row_items : 0); ++i) to[i] = from[i];
    };
    copy_row(grid.row(), row);

    if (length > 0) sum = detail::fold_first<row_items>(row, length, op);
    T before =
        detail::without_own<warp_size, Op>(detail::scan_warp(sum, op, grid.busy_rows(busy)), sum);
    if (length <= 0) return;
    const bool follows = integer_sum<Op, T> || Block::rank() > 0;
    if constexpr (sizeof...(Seed) > 0)
      before = follows ? detail::combine(op, seed..., before) : T(seed...);
    detail::scan_own<true, row_items>(row, length, before, sizeof...(Seed) > 0 || follows, op);
    copy_row(row, grid.row());
  }
};

template <bool Inclusive, int N, class Block, class Algorithm, class T, class Op, class Count,
          class... Seed>
RAMJET_DEVICE T scan_items(Algorithm& algorithm, T* items, Op& op, Count valid,
                           const Seed&... seed) {
  const int own = Block::template own_items<N>(valid);
  constexpr bool needs_no_more = Inclusive && N == 1;
  const auto [prefix, total] = algorithm.template scan<needs_no_more>(
      detail::fold_first<N>(items, own, op), op, Block::template busy_threads<N>(valid), seed...);
  detail::scan_own<Inclusive && !needs_no_more, N>(items, own, prefix,
                                                   sizeof...(Seed) > 0 || Block::rank() > 0, op);
  return total;
}

// One item, or an array of them.
template <class Items, class T>
concept items_of = std::same_as<std::remove_extent_t<Items>, T>;

template <class Items>
inline constexpr int item_count =
    std::is_array_v<Items> ? static_cast<int>(std::extent_v<Items>) : 1;

template <class Items>
RAMJET_DEVICE auto* first_item(Items& items) {
  if constexpr (std::is_array_v<Items>) {
    return +items;
  } else {
    return &items;
  }
}

}  // namespace detail

namespace block {

template <bitwise_value T, shape Shape, scan_algorithm Algorithm = default_scan_algorithm<T, Shape>>
struct scan_storage {
  std::conditional_t<Algorithm == scan_algorithm::raking, detail::scan_by_raking<T, layout<Shape>>,
                     detail::scan_by_shuffles<T, layout<Shape>>>
      algorithm;
};

/// The reduction of the values of the threads before this one, which thread 0 must not use.
template <class T, shape Shape, scan_algorithm Algorithm, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE prefix_and_total<T> prefix(scan_storage<T, Shape, Algorithm>& storage,
                                         const std::type_identity_t<T>& value, Op op,
                                         Count valid = {}) {
  return storage.algorithm.template scan<false>(value, op, valid);
}

/// Each item becomes the reduction of the items up to and including it.
template <class T, shape Shape, scan_algorithm Algorithm, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(scan_storage<T, Shape, Algorithm>& storage, Items& items, Op op,
                               Count valid = {}) {
  return detail::scan_items<true, detail::item_count<Items>, layout<Shape>>(
      storage.algorithm, detail::first_item(items), op, valid);
}

/// The same after `seed`, which is the same in every thread and is part of the total.
template <class T, shape Shape, scan_algorithm Algorithm, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(scan_storage<T, Shape, Algorithm>& storage, Items& items,
                               const std::type_identity_t<T>& seed, Op op, Count valid = {}) {
  return detail::scan_items<true, detail::item_count<Items>, layout<Shape>>(
      storage.algorithm, detail::first_item(items), op, valid, seed);
}

/// Each item becomes the reduction of `seed` and the items before it.
template <class T, shape Shape, scan_algorithm Algorithm, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T exclusive_scan(scan_storage<T, Shape, Algorithm>& storage, Items& items,
                               const std::type_identity_t<T>& seed, Op op, Count valid = {}) {
  return detail::scan_items<false, detail::item_count<Items>, layout<Shape>>(
      storage.algorithm, detail::first_item(items), op, valid, seed);
}

}  // namespace block
}  // namespace ramjet
