// A sum of floats or doubles with no rounding: a fixed-point number over their whole range.
#pragma once

#include <ramjet/detail/words.h>

#include <concepts>

namespace ramjet::detail {

template <class T>
concept binary_float = std::same_as<T, float> || std::same_as<T, double>;

template <binary_float T>
struct float_format {
  using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  static constexpr int fraction_bits = sizeof(T) == 4 ? 23 : 52;
  // The exponent's field in infinities and NaN.
  static constexpr int top_field = sizeof(T) == 4 ? 255 : 2047;
  // The least number is two to this power.
  static constexpr int least_power = 1 - top_field / 2 - fraction_bits;
  static constexpr bits sign = bits{1} << (8 * sizeof(T) - 1);
  static constexpr bits infinity = bits{top_field} << fraction_bits;

  // Of the last bit, in a number with this field.
  RAMJET_HOST_DEVICE static constexpr int last_power(int field) {
    return least_power + detail::greater_of(field - 1, 0);
  }
};

// Each digit has 32 bits, and a word of 64, so 2^30 additions need no carry. Two sums are joined by
// adding their words, in any order. It starts as `{}`.
//
// The functions that `deal` a number call add(word, amount), which a kernel may do atomically.
template <binary_float T>
struct exact_sum {
  using format = float_format<T>;
  // The top digit is beyond any T, and takes all that is carried into it.
  static constexpr int digits = format::top_field / 32 + 4;
  // The words after the digits are not 0 once there has been such a term. NaN is both infinities.
  enum : std::uint8_t { plus_infinity = digits, minus_infinity, minus_zero, other_term, words };

  std::int64_t word[words];

  // Of `value` times two to the `power`.
  template <class Add>
  RAMJET_HOST_DEVICE static void deal(std::int64_t value, int power, Add add) {
    const int first = (power - format::least_power) >> 5;
    const int shift = (power - format::least_power) & 31;
    const std::int64_t upper = value >> (32 - shift);
    add(first, low_half(value << shift));
    add(first + 1, low_half(upper));
    add(first + 2, upper >> 32);
  }

  template <binary_float Term, class Add>
    requires(sizeof(Term) <= sizeof(T))
  RAMJET_HOST_DEVICE static void deal(Term term, Add add) {
    using own = float_format<Term>;
    const auto bits = detail::from_bits<typename own::bits>(term);
    const bool negative = bits >= own::sign;
    const auto magnitude = bits & ~own::sign;
    add(bits == own::sign ? minus_zero : other_term, 1);
    if (magnitude >= own::infinity) {
      if (!negative || magnitude > own::infinity) add(plus_infinity, 1);
      if (negative || magnitude > own::infinity) add(minus_infinity, 1);
      return;
    }
    // Taking all but 1 from the field leaves the hidden bit.
    const int power = own::last_power(static_cast<int>(magnitude >> own::fraction_bits));
    const auto value = static_cast<std::int64_t>(magnitude) -
                       (std::int64_t{power - own::least_power} << own::fraction_bits);
    deal(negative ? -value : value, power, add);
  }

  template <class... Number>
  RAMJET_HOST_DEVICE void add(Number... number) {
    deal(number..., [this](int i, std::int64_t amount) { word[i] += amount; });
  }

  // A word after one step of carrying. It is then as small as after two additions.
  [[nodiscard]] RAMJET_HOST_DEVICE std::int64_t carried(int i) const {
    if (i >= digits) return word[i] != 0 ? 1 : 0;
    return (i + 1 < digits ? low_half(word[i]) : word[i]) + (i > 0 ? word[i - 1] >> 32 : 0);
  }

  RAMJET_HOST_DEVICE void add_sum(const exact_sum& other) {
    for (int i = 0; i < words; ++i) word[i] += other.carried(i);
  }

  // The nearest T, or the even one of two. It uses the sum up.
  [[nodiscard]] RAMJET_HOST_DEVICE T rounded() {
    using bits = typename format::bits;
    const bool above = word[plus_infinity] != 0;
    const bool below = word[minus_infinity] != 0;
    if (above && below)
      return with_sign(false, format::infinity | bits{1} << (format::fraction_bits - 1));
    if (above || below) return with_sign(below, format::infinity);
    if (word[minus_zero] != 0 && word[other_term] == 0) return with_sign(true, 0);

    carry_all(1);
    const bool negative = word[digits - 1] < 0;
    if (negative) carry_all(-1);
    const auto magnitude = detail::lesser<std::uint64_t>(nearest_bits(), format::infinity);
    return with_sign(negative, static_cast<bits>(magnitude));
  }

 private:
  RAMJET_HOST_DEVICE static T with_sign(bool negative, typename format::bits magnitude) {
    return detail::from_bits<T>(negative ? magnitude | format::sign : magnitude);
  }

  RAMJET_HOST_DEVICE static std::int64_t low_half(std::int64_t x) { return x & 0xffffffff; }

  RAMJET_HOST_DEVICE void carry_all(int factor) {
    std::int64_t carry = 0;
    RAMJET_NO_UNROLL
    for (int i = 0; i < digits; ++i) {
      const std::int64_t digit = factor * word[i] + carry;
      word[i] = i + 1 < digits ? low_half(digit) : digit;
      carry = digit >> 32;
    }
  }

  // For a sum that is carried and not negative. One that is too great gives more than infinity's.
  [[nodiscard]] RAMJET_HOST_DEVICE std::uint64_t nearest_bits() const {
    int top = digits - 1;
    while (top > 0 && word[top] == 0) --top;
    if (top == digits - 1) return format::infinity;
    int length = 32 * top;
    for (std::int64_t rest = word[top]; rest > 0; rest >>= 1) ++length;

    const int dropped = detail::greater_of(length - format::fraction_bits - 1, 0);
    // The hidden bit, and any carry from rounding, add to the field.
    const std::uint64_t nearer_zero =
        (static_cast<std::uint64_t>(dropped) << format::fraction_bits) + bits_from(dropped);
    if (dropped == 0 || bits_from(dropped - 1) % 2 == 0) return nearer_zero;
    const int half = dropped - 1;
    bool over_half = (word[half / 32] & ((std::int64_t{1} << half % 32) - 1)) != 0;
    RAMJET_NO_UNROLL
    for (int i = 0; i < half / 32; ++i) over_half = over_half || word[i] != 0;
    return nearer_zero + (over_half ? 1 : nearer_zero % 2);
  }

  [[nodiscard]] RAMJET_HOST_DEVICE std::uint64_t bits_from(int place) const {
    const auto digit = [&](int i) { return static_cast<std::uint64_t>(word[place / 32 + i]); };
    return (digit(2) << 32 | digit(1)) << (32 - place % 32) | digit(0) >> place % 32;
  }
};

// Tells an engine to convert each item to a Term, and add it to a Sum.
template <class Sum, class Term>
struct exact_terms {};

}  // namespace ramjet::detail
