// Orders, inputs and references for the algorithms that sort or take sorted ranges.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "backends.h"
#include "samples.h"

namespace test {

// Enough for many tiles on the GPU, and several tasks on the host.
constexpr index many = on_gpu ? 3'000'001 : simulated ? 30'001 : 200'001;

// Items that tie under it can still be told apart.
struct by_tens {
  // It ties with every item.
  static constexpr int like_nan = -123'456'789;

  RAMJET_HOST_DEVICE bool operator()(int a, int b) const {
    return a / 10 < b / 10 && a != like_nan && b != like_nan;
  }
};

// Many blobs tie under it.
struct by_first_byte {
  template <class Blob>
  RAMJET_HOST_DEVICE bool operator()(const Blob& a, const Blob& b) const {
    return a.bytes[0] < b.bytes[0];
  }
};

// What `less` or `greater` is to mean for floats.
template <bool Descending = false>
struct nan_last {
  template <class T>
  bool operator()(T a, T b) const {
    const auto x = static_cast<double>(a);
    const auto y = static_cast<double>(b);
    return !std::isnan(x) && (std::isnan(y) || (Descending ? y < x : x < y));
  }
};

inline std::vector<int> numbered(index n, int first = 0) {
  return test::tabulate(n, [=](index i) { return first + static_cast<int>(i); });
}

// Any bits may turn up, so floats include NaNs of either sign, and subnormals.
template <class T>
std::vector<T> random_bits(index n, unsigned seed = 1) {
  std::mt19937_64 random(seed);
  return test::tabulate(n, [&](index) { return ramjet::detail::from_bits<T>(random()); });
}

// The same, with many of the values that a random choice would miss.
template <class T>
std::vector<T> awkward_floats(index n, unsigned seed = 1) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<T> special{
      T(0.0),       T(-0.0), T(infinity),
      T(-infinity), T(nan),  T(-nan),
      T(1.0),       T(-1.0), ramjet::detail::from_bits<T>(std::uint64_t{1})};
  auto items = test::random_bits<T>(n, seed);
  std::minstd_rand random(seed);
  for (T& item : items) {
    if (random() % 8 == 0) item = special[random() % special.size()];
  }
  return items;
}

template <class T, class Less = std::less<>>
std::vector<T> sorted(std::vector<T> items, Less less = {}) {
  std::stable_sort(items.begin(), items.end(), less);
  return items;
}

// Where each item of a stable sort comes from.
template <class T, class Less>
std::vector<int> sorting_order(const std::vector<T>& items, Less less) {
  return test::sorted(test::numbered(std::ssize(items)),
                      [&](int a, int b) { return less(items[a], items[b]); });
}

template <class T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<int>& places) {
  return test::tabulate(std::ssize(places), [&](index i) { return items[places[i]]; });
}

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  for (const T& item : second) first.push_back(item);
  return first;
}

// Like mismatch, but it tells -0 from 0, and one NaN from another.
template <class Vector, class T>
index bit_mismatch(const Vector& actual, const std::vector<T>& expected) {
  const std::vector<T> items = test::fetch(actual);
  const auto [mine, theirs] = std::mismatch(
      items.begin(), items.end(), expected.begin(), expected.end(), [](const T& a, const T& b) {
        return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) ==
               0;
      });
  return mine == items.end() && theirs == expected.end() ? -1 : mine - items.begin();
}

}  // namespace test
