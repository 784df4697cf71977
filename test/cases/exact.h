// Inputs whose exact sum is known.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <random>
#include <vector>

#include "reference.h"

namespace test {

template <class T>
using bits_like = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
bits_like<T> bits_of(T x) {
  return std::bit_cast<bits_like<T>>(x);
}

// Any sign and fraction, with the exponent's field from `lowest` to `highest`.
template <class T>
T random_float(std::mt19937_64& random, int lowest, int highest) {
  constexpr int fraction = std::numeric_limits<T>::digits - 1;
  const std::uint64_t field = lowest + random() % (highest - lowest + 1);
  const auto bits = static_cast<bits_like<T>>(field << fraction | random() >> (64 - fraction));
  return random() % 2 == 0 ? std::bit_cast<T>(bits) : -std::bit_cast<T>(bits);
}

// The terms, shuffled among `pairs` values of next() and their negatives.
template <class T, class Next>
std::vector<T> hidden_in_noise(std::vector<T> terms, int pairs, Next next) {
  for (int i = 0; i < pairs; ++i) {
    const T noise = next();
    terms.insert(terms.end(), {noise, -noise});
  }
  std::shuffle(terms.begin(), terms.end(), std::minstd_rand(pairs + 1));
  return terms;
}

}  // namespace test
