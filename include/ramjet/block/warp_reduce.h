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

// Each lane gets the reduction of the lanes from its own up to `bound` if `Above`, and else of
// those from `bound` up to its own. `bound` is a lane of the whole warp, less than `longest` away.
// Distances double, so every step joins two neighbouring spans.
template <bool Above, int Width, bool Segmented = false, class T, class Op>
RAMJET_DEVICE T reduce_within(T value, Op& op, int bound, int longest = Width) {
  const unsigned lanes = logical_warp<Width>::members();
  RAMJET_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    if (distance >= longest) break;
    bool within = false;
    const auto shuffle = [&](auto word) {
      return hw::shuffle_within<Above>(lanes, word, distance, bound, within);
    };
    const T other = [&] {
      if constexpr (std::same_as<T, float>) {
        return shuffle(value);
      } else {
        return detail::shuffle_words(value, shuffle);
      }
    }();
    // The shuffle's own answer comes late, and pays only where the bound changes from call to call.
    if constexpr (!Segmented)
      within = Above ? hw::lane() + distance <= bound : hw::lane() - distance >= bound;
    if constexpr (integer_sum<Op, T> && sizeof(T) == 4) {
      value = static_cast<T>(
          hw::add_if(within, static_cast<unsigned>(value), static_cast<unsigned>(other)));
    } else if (within) {
      value = Above ? detail::combine(op, value, other) : detail::combine(op, other, value);
    }
  }
  return value;
}

// The last valid lane of the logical warp, as a lane of the whole one. With none, no lane reaches
// it.
template <int Width, class Count>
RAMJET_DEVICE int last_valid_lane(Count valid) {
  return detail::greater_of(logical_warp<Width>::first() + detail::valid_among<Width>(valid) - 1,
                            0);
}

// Every lane gets the reduction of a full warp, by the same tree as reduce_within gives lane 0.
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

}  // namespace detail

namespace warp {

/// Lane 0 gets the reduction of the valid lanes.
template <int Width = 32, bitwise_value T, combiner<T> Op, valid_count Count = all_valid>
RAMJET_DEVICE T reduce(const T& value, Op op, Count valid = {}) {
  if constexpr (detail::plain_arithmetic<Op, T> && !detail::counted<Count>) {
    return detail::reduce_across<Width>(value, op);
  } else {
    return detail::reduce_within<true, Width>(value, op, detail::last_valid_lane<Width>(valid));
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
  // A segment ends below each head, and at the last valid lane.
  const unsigned heads = detail::hw::ballot(detail::logical_warp<Width>::members(), head);
  const unsigned tails =
      (heads >> 1 & ~0U << detail::hw::lane()) | 1U << detail::last_valid_lane<Width>(valid);
  return detail::reduce_within<true, Width, true>(value, op, detail::hw::lowest_one(tails));
}

}  // namespace warp
}  // namespace ramjet
