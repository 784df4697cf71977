// Scanning a block's items, in place. See shape.h for the rules. Every thread gets the block's
// total, and items past `valid` stay as they are. With no seed, at least one item must be valid.
#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/block/warp_scan.h>

namespace ramjet {

namespace block {

template <bitwise_value T, shape Shape>
struct scan_storage {
  detail::uninitialized<T, layout<Shape>::warps, 16> totals;
};

template <class T>
struct prefix_and_total {
  T prefix;
  T total;
};

}  // namespace block

namespace detail {

// A scan's seed, if it has one, is a pack of one T. `prefix` takes in the thread's own value if
// `Inclusive`; if not, and there is no seed, thread 0 has no prefix.
template <bool Inclusive, class T, block::shape Shape, class Op, class Count,
          std::same_as<T>... Seed>
RAMJET_DEVICE block::prefix_and_total<T> scan_threads(block::scan_storage<T, Shape>& storage,
                                                      const T& value, Op& op, Count busy,
                                                      const Seed&... seed) {
  using Block = block::layout<Shape>;
  const auto lanes = Block::busy_lanes(busy);
  const int lane = hw::lane();
  T prefix = warp::inclusive_scan(value, op, lanes);
  if (lane == detail::valid_among<warp_size>(lanes) - 1) storage.totals[Block::warp()] = prefix;
  if constexpr (!Inclusive) prefix = detail::without_own<warp_size, Op>(prefix, value);
  hw::sync_block();

  // Every thread joins the warps' totals, and notes the reduction so far as its own warp goes by.
  constexpr int first = sizeof...(Seed) == 0 ? 1 : 0;
  const int threads = detail::valid_among<Block::threads>(busy);
  T total = [&](const T& start, const auto&...) { return start; }(seed..., storage.totals[0]);
  T earlier = total;
  RAMJET_UNROLL
  for (int warp = first; warp < Block::warps; ++warp) {
    if (warp * warp_size >= threads) break;
    if (warp == Block::warp()) earlier = total;
    total = detail::combine(op, total, storage.totals[warp]);
  }
  if (Block::warp() >= first && detail::lane_is_valid<warp_size>(lanes)) {
    prefix = Inclusive || reversible_sum<Op, T> || lane > 0 ? detail::combine(op, earlier, prefix)
                                                            : earlier;
  }
  return {prefix, total};
}

template <bool Inclusive, int N, class T, block::shape Shape, class Op, class Count, class... Seed>
RAMJET_DEVICE T scan_items(block::scan_storage<T, Shape>& storage, T* items, Op& op, Count valid,
                           const Seed&... seed) {
  using Block = block::layout<Shape>;
  const int own = Block::template own_items<N>(valid);
  auto [running, total] = detail::scan_threads < Inclusive &&
                          N == 1 > (storage, detail::fold_first<N>(items, own, op), op,
                                    Block::template busy_threads<N>(valid), seed...);
  RAMJET_UNROLL
  for (int i = 0; i < N; ++i) {
    if (i >= own) break;
    const T item = items[i];
    if constexpr (Inclusive && N > 1) {
      const bool starts = i == 0 && sizeof...(Seed) == 0 && Block::rank() == 0;
      running = starts ? item : detail::combine(op, running, item);
    }
    items[i] = running;
    if constexpr (!Inclusive) {
      if (i + 1 < own) running = detail::combine(op, running, item);
    }
  }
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

/// The reduction of the values of the threads before this one, which thread 0 must not use.
template <class T, shape Shape, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE prefix_and_total<T> prefix(scan_storage<T, Shape>& storage,
                                         const std::type_identity_t<T>& value, Op op,
                                         Count valid = {}) {
  return detail::scan_threads<false>(storage, value, op, valid);
}

/// Each item becomes the reduction of the items up to and including it.
template <class T, shape Shape, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(scan_storage<T, Shape>& storage, Items& items, Op op,
                               Count valid = {}) {
  return detail::scan_items<true, detail::item_count<Items>>(storage, detail::first_item(items), op,
                                                             valid);
}

/// The same after `seed`, which is the same in every thread and is part of the total.
template <class T, shape Shape, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(scan_storage<T, Shape>& storage, Items& items,
                               const std::type_identity_t<T>& seed, Op op, Count valid = {}) {
  return detail::scan_items<true, detail::item_count<Items>>(storage, detail::first_item(items), op,
                                                             valid, seed);
}

/// Each item becomes the reduction of `seed` and the items before it.
template <class T, shape Shape, detail::items_of<T> Items, combiner<T> Op,
          valid_count Count = all_valid>
RAMJET_DEVICE T exclusive_scan(scan_storage<T, Shape>& storage, Items& items,
                               const std::type_identity_t<T>& seed, Op op, Count valid = {}) {
  return detail::scan_items<false, detail::item_count<Items>>(storage, detail::first_item(items),
                                                              op, valid, seed);
}

}  // namespace block
}  // namespace ramjet
