// Reductions within a warp, or within each of its logical warps of `Width` lanes.
//
// Every lane of a logical warp makes the call. If only the first lanes have items, or the warp is a
// block's last and is not full, say how many in `valid`. `op` sees only real neighbours, in order.
#pragma once

#include <ramjet/block/shuffle.h>
#include <ramjet/detail/operators.h>

#include <climits>

namespace ramjet {

/// The default for `valid`. It is a type of its own so that the checks on it compile to nothing.
struct all_valid {};

template <class Count>
concept valid_count = std::same_as<Count, all_valid> || std::integral<Count>;

/// An associative operator on two T.
template <class Op, class T>
concept combiner = requires(Op op, T a, T b) { static_cast<T>(op(a, b)); };

namespace detail {

template <class Count>
concept counted = !std::same_as<Count, all_valid>;

// How many of the `Limit` places from `skipped` on are valid.
template <int Limit, class Count>
RAMJET_DEVICE int valid_among(Count valid, int skipped = 0) {
  if constexpr (counted<Count>) {
    using Wide = std::conditional_t<sizeof(Count) <= sizeof(int), int, index_t>;
    return static_cast<int>(detail::clamp<Wide>(static_cast<Wide>(valid) - skipped, 0, Limit));
  } else {
    return Limit;
  }
}

template <class T, class Op>
RAMJET_DEVICE T combine(Op& op, T left, T right) {
  return static_cast<T>(op(left, right));
}

// Each lane gets the reduction of `reach` lanes from its own upwards, for reach up to `longest`.
// Distances double, so every step joins two neighbouring spans.
template <int Width, class T, class Op>
RAMJET_DEVICE T reduce_upwards(T value, Op& op, int reach, int longest = Width) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    if (distance >= longest) break;
    const T right = warp::shuffle_down<Width>(value, distance);
    if (distance < reach) value = detail::combine(op, value, right);
  }
  return value;
}

// Every lane gets the reduction of a full warp, by the same tree as reduce_upwards gives lane 0.
template <int Width, class T, plain_arithmetic<T> Op>
RAMJET_DEVICE T reduce_across(T value, Op& op) {
  if constexpr (Width == warp_size && std::integral<T> && sizeof(T) == 4 && operates_on<Op, T> &&
                hw::reduces_integers) {
    if constexpr (addition<Op>) return hw::warp_sum(value);
    if constexpr (instance_of<Op, minimum>) return hw::warp_min(value);
    if constexpr (instance_of<Op, maximum>) return hw::warp_max(value);
  }
  RAMJET_UNROLL
  for (int bit = 1; bit < Width; bit *= 2)
    value = detail::combine(op, value, warp::shuffle_xor<Width>(value, bit));
  return value;
}

// A bit for each lane of the logical warp that says `flag`.
template <int Width>
RAMJET_DEVICE unsigned flags_of(bool flag) {
  const unsigned members = logical_warp<Width>::members();
  return (hw::ballot(members, flag) & members) >> (Width == warp_size ? 0 : hw::lane() & -Width);
}

}  // namespace detail

namespace warp {

/// Lane 0 gets the reduction of the valid lanes.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T reduce(const T& value, Op op, Count valid = {}) {
  if constexpr (detail::plain_arithmetic<Op, T> && !detail::counted<Count>) {
    return detail::reduce_across<Width>(value, op);
  } else {
    const int reach = detail::valid_among<Width>(valid) - detail::logical_warp<Width>::lane();
    return detail::reduce_upwards<Width>(value, op, reach);
  }
}

/// Every lane gets it.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T all_reduce(const T& value, Op op, Count valid = {}) {
  if constexpr (detail::plain_arithmetic<Op, T> && !detail::counted<Count>) {
    return detail::reduce_across<Width>(value, op);
  } else {
    return warp::shuffle_index<Width>(warp::reduce<Width>(value, op, valid), 0);
  }
}

/// A segment starts at lane 0 and at each lane that says `head`. Its first lane gets its reduction.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T segmented_reduce(const T& value, bool head, Op op, Count valid = {}) {
  const int lane = detail::logical_warp<Width>::lane();
  // A segment ends below each head, and at the last lane.
  const unsigned tails = detail::flags_of<Width>(head) >> 1 | 1U << (Width - 1);
  int reach = detail::hw::lowest_one(tails >> lane) + 1;
  if constexpr (detail::counted<Count>)
    reach = detail::lesser(reach, detail::valid_among<Width>(valid) - lane);
  return detail::reduce_upwards<Width>(value, op, reach);
}

}  // namespace warp
}  // namespace ramjet
