// Scans within a warp, or within each of its logical warps. The rules are those of warp_reduce.h.
// What a lane past `valid` gets is unspecified.
#pragma once

#include <ramjet/block/warp_reduce.h>

namespace ramjet {

namespace detail {

// Each lane gets the reduction of the `reach` lanes below it and its own.
template <int Width, class T, class Op>
RAMJET_DEVICE T reduce_downwards(T value, Op& op, int reach) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    const T left = warp::shuffle_up<Width>(value, distance);
    if (distance <= reach) value = detail::combine(op, left, value);
  }
  return value;
}

template <int Width, class Count>
RAMJET_DEVICE bool lane_is_valid(Count valid) {
  return !counted<Count> || logical_warp<Width>::lane() < detail::valid_among<Width>(valid);
}

// The lanes below this one in its segment.
template <int Width>
RAMJET_DEVICE int lanes_since_head(bool head) {
  const int lane = logical_warp<Width>::lane();
  return hw::leading_zeros((detail::flags_of<Width>(head) | 1U) << (warp_size - 1 - lane));
}

// An integer sum can be undone, which saves a shuffle.
template <class Op, class T>
concept reversible_sum =
    std::integral<T> && !std::same_as<T, bool> && addition<Op> && operates_on<Op, T>;

// The inclusive result of the lane below, from this lane's own.
template <int Width, class Op, class T>
RAMJET_DEVICE T without_own(const T& inclusive, const T& own) {
  if constexpr (reversible_sum<Op, T>) {
    using Bits = std::make_unsigned_t<T>;
    return static_cast<T>(static_cast<Bits>(inclusive) - static_cast<Bits>(own));
  } else {
    return warp::shuffle_up<Width>(inclusive, 1);
  }
}

template <int Width, class T, class Op>
RAMJET_DEVICE T seeded_scan(const T& value, const T& seed, Op& op, int reach) {
  const T before =
      detail::without_own<Width, Op>(detail::reduce_downwards<Width>(value, op, reach), value);
  return reversible_sum<Op, T> || reach > 0 ? detail::combine(op, seed, before) : seed;
}

}  // namespace detail

namespace warp {

/// Each lane gets the reduction of the lanes up to and including its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(const T& value, Op op, Count valid = {}) {
  const int reach = detail::lane_is_valid<Width>(valid) ? detail::logical_warp<Width>::lane() : 0;
  return detail::reduce_downwards<Width>(value, op, reach);
}

/// Each lane gets the reduction of `seed` and the lanes before its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T exclusive_scan(const T& value, const std::type_identity_t<T>& seed, Op op,
                               Count valid = {}) {
  const int reach = detail::lane_is_valid<Width>(valid) ? detail::logical_warp<Width>::lane() : 0;
  return detail::seeded_scan<Width>(value, seed, op, reach);
}

/// An inclusive scan that starts afresh at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_inclusive_scan(const T& value, bool head, Op op, Count valid = {}) {
  const int reach = detail::lanes_since_head<Width>(head || !detail::lane_is_valid<Width>(valid));
  return detail::reduce_downwards<Width>(value, op, reach);
}

/// An exclusive scan that starts afresh, from `seed`, at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_exclusive_scan(const T& value, bool head,
                                         const std::type_identity_t<T>& seed, Op op,
                                         Count valid = {}) {
  const int reach = detail::lanes_since_head<Width>(head || !detail::lane_is_valid<Width>(valid));
  return detail::seeded_scan<Width>(value, seed, op, reach);
}

}  // namespace warp
}  // namespace ramjet
