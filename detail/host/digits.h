// The loops of the radix sort, each of which one thread runs over n > 0 keys.
#pragma once

#include <ramjet/detail/host/keyed.h>

#include <cmath>

namespace ramjet::detail::host {

// The first key from i > 0 on that belongs before its neighbour, or n.
template <class Order, class Keys>
index_t first_fall(Keys keys, index_t i, index_t n) {
  while (i < n && !Order{}(*(keys + i), *(keys + (i - 1)))) ++i;
  return i;
}

// A float's code takes several instructions, which are vectorised in a loop of a fixed length.
constexpr int code_block = 64;

// Calls use(i, code) for each key.
template <class Order, class Keys, class Use>
void for_each_code(Keys keys, index_t n, Use use) {
  index_t i = 0;
  if constexpr (std::is_pointer_v<Keys> && std::same_as<value_t<Keys>, float>) {
    for (; i + code_block <= n; i += code_block) {
      typename Order::code_type codes[code_block];
      for (int k = 0; k < code_block; ++k) codes[k] = Order::code(keys[i + k]);
      RAMJET_UNROLL_ON_CPU(2)
      for (int k = 0; k < code_block; ++k) use(i + k, codes[k]);
    }
  }
  RAMJET_UNROLL_ON_CPU(2)
  for (; i < n; ++i) use(i, Order::code(*(keys + i)));
}

// NOLINTNEXTLINE(readability-redundant-casting): it is unsigned before GCC 13
inline int bits_in(std::uint64_t number) { return static_cast<int>(std::bit_width(number)); }

struct key_survey {
  std::uint64_t least;  // of the codes
  std::uint64_t greatest;
  bool sorted;

  [[nodiscard]] int bits() const { return bits_in(greatest - least); }

  // Takes in the keys that follow.
  void extend(const key_survey& next) {
    sorted = sorted && next.sorted && greatest <= next.least;
    least = lesser(least, next.least);
    greatest = greater_of(greatest, next.greatest);
  }
};

template <class Order, class Keys>
key_survey survey(Keys keys, index_t n) {
  auto least = Order::code(*keys);
  auto greatest = Order::code(*(keys + (n - 1)));
  if (host::first_fall<Order>(keys, 1, n) == n) return {least, greatest, true};
  const auto take = [&](const value_t<Keys>& key) {
    least = lesser(least, Order::code(key));
    greatest = greater_of(greatest, Order::code(key));
  };
  index_t i = 0;
  if constexpr (std::is_floating_point_v<value_t<Keys>>) {
    // Comparing floats is quicker than coding them, but passes over a NaN.
    using real = value_t<Keys>;
    constexpr int lanes = 32 / sizeof(real);
    real low[lanes];
    real high[lanes];
    real odd[lanes] = {};
    for (int l = 0; l < lanes; ++l) low[l] = high[l] = *keys;
    for (; i + lanes <= n; i += lanes) {
      RAMJET_UNROLL_ON_CPU(1)
      for (int l = 0; l < lanes; ++l) {
        const real key = *(keys + (i + l));
        low[l] = lesser(low[l], key);
        high[l] = greater_of(high[l], key);
        odd[l] = std::isnan(key) ? key : odd[l];
      }
    }
    for (int l = 0; l < lanes; ++l) {
      take(low[l]);
      take(high[l]);
      if (std::isnan(odd[l])) i = 0;
    }
  }
  for (; i < n; ++i) take(*(keys + i));
  return {least, greatest, false};
}

// Copies each item to the next place of its digit. If those are `Far` out of the caches, it asks
// for them early, since the processor's own prefetcher cannot follow so many streams.
template <class Order, bool Far, class From, class To, class Digit, class Place>
void scatter(From from, index_t n, To to, Digit digit, Place* places) {
  host::for_each_code<Order>(from.keys, n, [=](index_t i, auto code) {
    const index_t place = places[digit(code)]++;
    host::copy_item(from, i, to, place);
    if constexpr (Far) {
      const auto next_line = [](std::uintptr_t at, std::size_t) {
        host::prefetch(at + line_bytes);
      };
      host::for_each_array(to.keys + place, next_line);
      if constexpr (To::has_values) host::for_each_array(to.values + place, next_line);
    }
  });
}

}  // namespace ramjet::detail::host
