// Scans within a warp, or within each of its logical warps. The rules are those of warp_reduce.h.
// What a lane past `valid` gets is unspecified.
#pragma once

#include <ramjet/block/warp_reduce.h>

namespace ramjet {

namespace detail {

template <int Width, class Count>
RAMJET_DEVICE bool lane_is_valid(Count valid) {
  return !counted<Count> || logical_warp<Width>::lane() < detail::valid_among<Width>(valid);
}

// The lane of the whole warp where this lane's scan starts. A lane that is not valid keeps to
// itself.
template <int Width, class Count>
RAMJET_DEVICE int scan_start(Count valid) {
  return detail::lane_is_valid<Width>(valid) ? logical_warp<Width>::first() : hw::lane();
}

// The lanes up to and including this one that say `head`.
template <int Width>
RAMJET_DEVICE unsigned heads_so_far(bool head) {
  return hw::ballot(logical_warp<Width>::members(), head) & ~0U >> (warp_size - 1 - hw::lane());
}

template <int Width, class Count>
RAMJET_DEVICE int segment_start(unsigned heads, Count valid) {
  return hw::highest_one(heads | 1U << detail::scan_start<Width>(valid));
}

// The inclusive result of the lane below. An integer sum can be undone, which saves a shuffle.
template <int Width, class Op, class T>
RAMJET_DEVICE T without_own(const T& inclusive, const T& own) {
  if constexpr (integer_sum<Op, T>) {
    using Bits = std::make_unsigned_t<T>;
    return static_cast<T>(static_cast<Bits>(inclusive) - static_cast<Bits>(own));
  } else {
    return warp::shuffle_up<Width>(inclusive, 1);
  }
}

template <int Width, class T, class Op>
RAMJET_DEVICE T seeded_scan(const T& value, const T& seed, Op& op, int start) {
  const T before =
      detail::without_own<Width, Op>(detail::reduce_within<false, Width>(value, op, start), value);
  return integer_sum<Op, T> || hw::lane() > start ? detail::combine(op, seed, before) : seed;
}

}  // namespace detail

namespace warp {

/// Each lane gets the reduction of the lanes up to and including its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(const T& value, Op op, Count valid = {}) {
  return detail::reduce_within<false, Width>(value, op, detail::scan_start<Width>(valid));
}

/// Each lane gets the reduction of `seed` and the lanes before its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T exclusive_scan(const T& value, const std::type_identity_t<T>& seed, Op op,
                               Count valid = {}) {
  return detail::seeded_scan<Width>(value, seed, op, detail::scan_start<Width>(valid));
}

/// An inclusive scan that starts afresh at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_inclusive_scan(const T& value, bool head, Op op, Count valid = {}) {
  return detail::reduce_within<false, Width, true>(
      value, op, detail::segment_start<Width>(detail::heads_so_far<Width>(head), valid));
}

/// An exclusive scan that starts afresh, from `seed`, at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_exclusive_scan(const T& value, bool head,
                                         const std::type_identity_t<T>& seed, Op op,
                                         Count valid = {}) {
  return detail::seeded_scan<Width>(
      value, seed, op, detail::segment_start<Width>(detail::heads_so_far<Width>(head), valid));
}

}  // namespace warp
}  // namespace ramjet
