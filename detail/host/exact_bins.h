// Totals of terms by their sign and exponent. A term of any size takes one integer addition.
#pragma once

#include <ramjet/detail/exact_sum.h>

#include <memory>

namespace ramjet::detail::host {

// A bin's low bits sum its terms' fractions, and the high ones count the terms.
template <binary_float Term>
class exact_bins {
  using format = float_format<Term>;
  using bits = typename format::bits;
  using bin = std::conditional_t<sizeof(Term) == 4, std::uint64_t, __uint128_t>;

 public:
  static constexpr int size = 2 * (format::top_field + 1);
  static constexpr int most_terms = 1 << 20;

  void add(const Term* terms, int count) {
    if (!bins_) bins_ = std::make_unique<bin[]>(size);
    bin* const bins = bins_.get();
    RAMJET_UNROLL_ON_CPU(4)
    for (int i = 0; i < count; ++i) {
      const auto term = detail::from_bits<bits>(terms[i]);
      bins[term >> format::fraction_bits] += one + (term & (hidden_bit - 1));
    }
  }

  template <class Sum>
  void add_to(Sum& sum) const {
    if (!bins_) return;
    for (int i = 0; i < size; ++i) {
      if (bins_[i] == 0) continue;
      const int field = i & format::top_field;
      const bin total = bins_[i] % one + (field > 0 ? bins_[i] / one * hidden_bit : 0);
      if (field == format::top_field || total == 0) {
        // One zero, infinity or NaN stands for them all.
        const bits fraction = bins_[i] % one != 0 ? 1 : 0;
        sum.add(detail::from_bits<Term>(static_cast<bits>(i) * hidden_bit + fraction));
        continue;
      }
      const std::int64_t sign = i == field ? 1 : -1;
      sum.add(sign * static_cast<std::uint32_t>(total), format::last_power(field));
      sum.add(sign * static_cast<std::int64_t>(total >> 32), format::last_power(field) + 32);
      sum.word[Sum::other_term] = 1;
    }
  }

 private:
  static constexpr bits hidden_bit = bits{1} << format::fraction_bits;
  static constexpr bin one = bin{most_terms} * hidden_bit;

  std::unique_ptr<bin[]> bins_;
};

}  // namespace ramjet::detail::host
