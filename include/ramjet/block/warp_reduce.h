// Reductions within a warp, or within each of its logical warps of `Width` lanes.
//
// Every lane of a logical warp makes the call. If only the first lanes have items, or the warp is a
// block's last and is not full, say how many in `valid`. `op` sees only real neighbours, in order.
#pragma once

#include <ramjet/block/shuffle.h>
#include <ramjet/detail/operators.h>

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

// How many of the `Limit` places from `skipped` on are valid. For none it may be negative.
template <int Limit, class Count>
RAMJET_DEVICE int valid_among(Count valid, int skipped = 0) {
  if constexpr (!counted<Count>) {
    return Limit;
  } else if constexpr (std::same_as<Count, int>) {
    return detail::lesser(valid - skipped, Limit);
  } else {
    return valid <= Count{0}
               ? 0
               : static_cast<int>(detail::lesser<std::uint64_t>(valid, skipped + Limit)) - skipped;
  }
}

// How many groups of `Size` it takes to hold the valid places.
template <int Size, class Count>
RAMJET_DEVICE Count groups_of(Count valid) {
  if constexpr (counted<Count>) {
    return (valid + Size - 1) / Size;
  } else {
    return valid;
  }
}

template <class T, class Op>
RAMJET_DEVICE T combine(Op& op, T left, T right) {
  return static_cast<T>(op(left, right));
}

template <class Op, class T>
concept integer_sum =
    std::integral<T> && !std::same_as<T, bool> && addition<Op> && operates_on<Op, T>;

// If `condition` holds, joins `other` to `value`: on its left if `Before`, else on its right.
template <bool Before, class T, class Op>
RAMJET_DEVICE void join_if(bool condition, T& value, const T& other, Op& op) {
  if constexpr (integer_sum<Op, T> && sizeof(T) == 4) {
    value = static_cast<T>(
        hw::add_if(condition, static_cast<unsigned>(value), static_cast<unsigned>(other)));
  } else if (condition) {
    value = Before ? detail::combine(op, other, value) : detail::combine(op, value, other);
  }
}

// Each lane gets the reduction of its own value and those above it, as far as reaches(distance)
// holds and for distances under `longest`. Distances double, so every step joins two neighbouring
// spans.
template <int Width, class T, class Op, class Reaches>
RAMJET_DEVICE T reduce_upwards(T value, Op& op, Reaches reaches, int longest = Width) {
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    if (distance >= longest) break;
    detail::join_if<false>(reaches(distance), value, warp::shuffle_down<Width>(value, distance),
                           op);
  }
  return value;
}

// Every lane gets the reduction of a full warp, by the same tree as reduce_upwards gives lane 0.
template <int Width, class T, plain_arithmetic<T> Op>
RAMJET_DEVICE T reduce_across(T value, Op& op) {
  if constexpr (hw::reduces_integers && Width == warp_size && std::integral<T> && sizeof(T) == 4 &&
                operates_on<Op, T> && (addition<Op> || instance_of<Op, minimum, maximum>)) {
    if constexpr (addition<Op>) {
      return hw::warp_sum(value);
    } else {
      return instance_of<Op, minimum> ? hw::warp_min(value) : hw::warp_max(value);
    }
  } else {
    RAMJET_UNROLL
    for (int bit = 1; bit < Width; bit *= 2) {
      value = detail::combine(op, value, warp::shuffle_xor<Width>(value, bit));
    }
    return value;
  }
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
    return detail::reduce_upwards<Width>(value, op, [&](int distance) { return distance < reach; });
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
  // A segment ends below each head, and at each lane from the last valid one on.
  const int above = detail::valid_among<Width>(valid) - 1 - lane;
  const unsigned tails =
      detail::flags_of<Width>(head) >> 1 >> lane | 1U << detail::greater_of(above, 0);
  return detail::reduce_upwards<Width>(
      value, op, [&](int distance) { return (tails & ((1U << distance) - 1)) == 0; });
}

}  // namespace warp
}  // namespace ramjet
