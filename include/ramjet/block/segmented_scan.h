// Scans that start afresh at the block's first item and at each item flagged as a head. The rules
// are those of scan.h. The total is that of the last segment.
#pragma once

#include <ramjet/block/scan.h>

namespace ramjet {

namespace detail {

// A stretch of items: how many segments start in it, and the total of the one that is open at its
// end.
template <class Count, class T>
struct stretch {
  Count heads;
  T open;
};

template <class Op>
struct join_stretches {
  mutable Op op;

  template <class Stretch>
  RAMJET_DEVICE Stretch operator()(const Stretch& a, const Stretch& b) const {
    return {a.heads + b.heads, b.heads > 0 ? b.open : detail::combine(op, a.open, b.open)};
  }
};

// Where it matters only whether any segment starts, one vote replaces half of a warp's shuffles.
template <class Op>
struct join_flagged : join_stretches<Op> {
  template <class T, class Count>
  RAMJET_DEVICE stretch<int, T> scan_warp(const stretch<int, T>& own, Count lanes) const {
    const unsigned heads = detail::heads_so_far<warp_size>(own.heads > 0);
    const int start = detail::segment_start<warp_size>(heads, lanes);
    return {heads != 0, detail::reduce_within<false, warp_size, true>(own.open, this->op, start)};
  }
};

}  // namespace detail

namespace block {

template <bitwise_value T, shape Shape,
          scan_algorithm Algorithm = default_scan_algorithm<detail::stretch<int, T>, Shape>>
struct segmented_scan_storage : scan_storage<detail::stretch<int, T>, Shape, Algorithm> {};

}  // namespace block

namespace detail {

// An exclusive scan has a seed, and an inclusive one has none.
template <int N, class T, block::shape Shape, block::scan_algorithm Algorithm, class Op,
          class Count, class... Seed>
RAMJET_DEVICE T scan_segments(block::segmented_scan_storage<T, Shape, Algorithm>& storage, T* items,
                              const bool* heads, Op& op, Count valid, const Seed&... seed) {
  using Block = block::layout<Shape>;
  const int own = Block::template own_items<N>(valid);
  const auto is_head = [&](int i) { return heads[i] || (i == 0 && Block::rank() == 0); };
  const auto extend = [&](const T& open, int i) -> T {
    if (!is_head(i)) return detail::combine(op, open, items[i]);
    if constexpr (sizeof...(Seed) == 0) {
      return items[i];
    } else {
      return detail::combine(op, seed..., items[i]);
    }
  };

  stretch<int, T> mine{is_head(0), items[0]};
  if (own > 0 && is_head(0)) mine.open = extend(mine.open, 0);
  RAMJET_UNROLL
  for (int i = 1; i < N; ++i) {
    if (i < own) mine = {mine.heads | static_cast<int>(heads[i]), extend(mine.open, i)};
  }
  // With one item and no seed, the block's own inclusive scan is the answer.
  constexpr bool needs_no_more = N == 1 && sizeof...(Seed) == 0;
  join_flagged<Op> join{{op}};
  auto [running, total] = storage.algorithm.template scan<needs_no_more>(
      mine, join, Block::template busy_threads<N>(valid));

  RAMJET_UNROLL
  for (int i = 0; i < N; ++i) {
    if (i >= own) break;
    const T through = needs_no_more ? running.open : extend(running.open, i);
    if constexpr (sizeof...(Seed) == 0) {
      items[i] = through;
    } else {
      items[i] = is_head(i) ? T(seed...) : running.open;
    }
    running.open = through;
  }
  return total.open;
}

}  // namespace detail

namespace block {

template <class T, shape Shape, scan_algorithm Algorithm, detail::items_of<T> Items,
          detail::items_of<bool> Flags, combiner<T> Op, valid_count Count = all_valid>
  requires(detail::item_count<Items> == detail::item_count<Flags>)
RAMJET_DEVICE T segmented_inclusive_scan(segmented_scan_storage<T, Shape, Algorithm>& storage,
                                         Items& items, const Flags& heads, Op op,
                                         Count valid = {}) {
  return detail::scan_segments<detail::item_count<Items>>(storage, detail::first_item(items),
                                                          detail::first_item(heads), op, valid);
}

/// Every segment starts from `seed`.
template <class T, shape Shape, scan_algorithm Algorithm, detail::items_of<T> Items,
          detail::items_of<bool> Flags, combiner<T> Op, valid_count Count = all_valid>
  requires(detail::item_count<Items> == detail::item_count<Flags>)
RAMJET_DEVICE T segmented_exclusive_scan(segmented_scan_storage<T, Shape, Algorithm>& storage,
                                         Items& items, const Flags& heads,
                                         const std::type_identity_t<T>& seed, Op op,
                                         Count valid = {}) {
  return detail::scan_segments<detail::item_count<Items>>(
      storage, detail::first_item(items), detail::first_item(heads), op, valid, seed);
}

}  // namespace block
}  // namespace ramjet
