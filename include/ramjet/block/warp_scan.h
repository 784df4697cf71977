// Scans within a warp, or within each of its logical warps. The rules are those of warp_reduce.h.
// What a lane past `valid` gets is unspecified.
#pragma once

#include <ramjet/block/warp_reduce.h>

namespace ramjet {

namespace detail {

// Each lane gets the reduction of those below it, as far as reaches(distance) holds, and its own
// value.
template <int Width, class T, class Op, class Reaches>
RAMJET_DEVICE T reduce_downwards(T value, Op& op, Reaches reaches) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    detail::join_if<true>(reaches(distance), value, warp::shuffle_up<Width>(value, distance), op);
  }
  return value;
}

template <int Width, class Count>
RAMJET_DEVICE bool lane_is_valid(Count valid) {
  return !counted<Count> || logical_warp<Width>::lane() < detail::valid_among<Width>(valid);
}

// A valid lane reaches down to lane 0, and the others nowhere.
template <int Width, class Count>
RAMJET_DEVICE auto down_to_first(Count valid) {
  const int below = detail::lane_is_valid<Width>(valid) ? logical_warp<Width>::lane() : 0;
  return [below](int distance) { return distance <= below; };
}

// Or only down to its segment's head.
template <int Width, class Count>
RAMJET_DEVICE auto down_to_head(bool head, Count valid) {
  const unsigned flags = detail::flags_of<Width>(head || !detail::lane_is_valid<Width>(valid)) | 1U;
  const unsigned own_first = flags << (warp_size - 1 - logical_warp<Width>::lane());
  return [own_first](int distance) { return own_first >> (warp_size - distance) == 0; };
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

template <int Width, class T, class Op, class Reaches>
RAMJET_DEVICE T seeded_scan(const T& value, const T& seed, Op& op, Reaches reaches) {
  const T before =
      detail::without_own<Width, Op>(detail::reduce_downwards<Width>(value, op, reaches), value);
  return integer_sum<Op, T> || reaches(1) ? detail::combine(op, seed, before) : seed;
}

}  // namespace detail

namespace warp {

/// Each lane gets the reduction of the lanes up to and including its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T inclusive_scan(const T& value, Op op, Count valid = {}) {
  return detail::reduce_downwards<Width>(value, op, detail::down_to_first<Width>(valid));
}

/// Each lane gets the reduction of `seed` and the lanes before its own.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T exclusive_scan(const T& value, const std::type_identity_t<T>& seed, Op op,
                               Count valid = {}) {
  return detail::seeded_scan<Width>(value, seed, op, detail::down_to_first<Width>(valid));
}

/// An inclusive scan that starts afresh at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_inclusive_scan(const T& value, bool head, Op op, Count valid = {}) {
  return detail::reduce_downwards<Width>(value, op, detail::down_to_head<Width>(head, valid));
}

/// An exclusive scan that starts afresh, from `seed`, at each lane that says `head`.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_exclusive_scan(const T& value, bool head,
                                         const std::type_identity_t<T>& seed, Op op,
                                         Count valid = {}) {
  return detail::seeded_scan<Width>(value, seed, op, detail::down_to_head<Width>(head, valid));
}

}  // namespace warp
}  // namespace ramjet
