// Adding a batch of terms to an exact sum, in floating-point arithmetic that never rounds.
//
// A double that starts at 1.5 * 2^(p + 52) moves in steps of 2^p. A term that is added to it leaves
// there its multiple of 2^p, and the rest can be worked out exactly (Rump, Ogita and Oishi's
// extraction). That rest goes on to a level with a lower p. Terms of like size need one level if
// they are floats and two if doubles, and only each level's total reaches the long sum.
#pragma once

#include <ramjet/detail/exact_sum.h>

#include <bit>

namespace ramjet::detail {

// The top 16 bits of a term's magnitude, which hold its exponent's field, bound a batch.
template <binary_float Term>
struct batch_bounds {
  using format = float_format<Term>;
  static constexpr int field_shift = format::fraction_bits + 16 - 8 * sizeof(Term);
  static constexpr int none = 0x7fff;

  int greatest = 0;
  int least = none;  // of each magnitude's bits less 1, so that zeros do not count

  [[nodiscard]] RAMJET_HOST_DEVICE bool has_only_zeros() const {
    return greatest == 0 && least == none;
  }

  [[nodiscard]] RAMJET_HOST_DEVICE int binades() const { return (greatest - least) >> field_shift; }

  // No level would overflow, or meet a subnormal, which a compiler's flags may flush to zero.
  [[nodiscard]] RAMJET_HOST_DEVICE bool is_ordinary() const {
    constexpr int lowest = sizeof(Term) == 4 ? 1 : 53;
    constexpr int highest = sizeof(Term) == 4 ? 254 : 2020;
    return least >> field_shift >= lowest && greatest >> field_shift <= highest;
  }

  RAMJET_HOST_DEVICE static batch_bounds of(Term term) {
    const auto magnitude = detail::from_bits<typename format::bits>(term) & ~format::sign;
    constexpr int shift = 8 * sizeof(Term) - 16;
    return {static_cast<int>(magnitude >> shift),
            static_cast<int>((magnitude - 1) >> shift) & none};
  }
};

class level {
 public:
  RAMJET_HOST_DEVICE explicit level(int power)
      : power_(power), start_(std::int64_t{2 * (power + 52 + 1023) + 1} << 51) {}

  [[nodiscard]] RAMJET_HOST_DEVICE int power() const { return power_; }
  [[nodiscard]] RAMJET_HOST_DEVICE double start() const {
    return detail::from_bits<double>(start_);
  }

  // How far a total has moved from the start, in steps.
  [[nodiscard]] RAMJET_HOST_DEVICE std::int64_t steps(double total) const {
    return detail::from_bits<std::int64_t>(total) - start_;
  }

  // `add` must be one addition, which the compiler neither fuses nor reorders. At the last level a
  // term has no rest.
  RAMJET_EITHER_SIDE
  template <bool Last, class Doubles, class Add>
  RAMJET_HOST_DEVICE static void take(Doubles& total, Doubles& term, Add add) {
    const Doubles next = add(total, term);
    if constexpr (!Last) term = add(term, add(total, -next));
    total = next;
  }

 private:
  int power_;
  std::int64_t start_;
};

// Calls pass(level, is_last) for each level of an ordinary batch that is not all zeros, where a
// total takes up to `Terms` terms.
RAMJET_EITHER_SIDE
template <unsigned Terms, class Term, class Pass>
RAMJET_HOST_DEVICE void for_each_level(batch_bounds<Term> bounds, Pass pass) {
  using format = float_format<Term>;
  // A total stays within 2^50 steps of its start.
  constexpr int width = 50 - std::bit_width(Terms - 1);
  constexpr int shift = batch_bounds<Term>::field_shift;
  const int last = format::last_power(bounds.least >> shift);
  int power = format::last_power(bounds.greatest >> shift) + format::fraction_bits + 1 - width;
  RAMJET_NO_UNROLL
  for (; power > last; power -= width) pass(level(power), std::false_type{});
  pass(level(last), std::true_type{});
}

}  // namespace ramjet::detail
