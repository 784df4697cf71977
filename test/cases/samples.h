// Seeded inputs, and item types and operators that show up a wrong order or a stray operand.
#pragma once

#include <ramjet/detail/config.h>

#include <cstdint>
#include <random>
#include <vector>

namespace test {

using index = std::int64_t;

template <class Make>
auto tabulate(index n, Make make) {
  std::vector<decltype(make(n))> items;
  items.reserve(static_cast<std::size_t>(n));
  for (index i = 0; i < n; ++i) items.push_back(make(i));
  return items;
}

// Whole numbers in [0, limit), whose sums are exact in any order.
template <class T>
std::vector<T> random_items(index n, unsigned limit = 100, unsigned seed = 1) {
  std::minstd_rand random(seed);
  return test::tabulate(
      n, [&](index) { return static_cast<T>(static_cast<float>(random() % limit)); });
}

inline std::vector<float> random_floats(index n, unsigned seed = 1) {
  std::minstd_rand random(seed);
  std::uniform_real_distribution<float> uniform(-1, 2);
  return test::tabulate(n, [&](index) { return uniform(random); });
}

// 0 to 3, then each power of two up to `largest` and its neighbours: every tile size is among them.
inline std::vector<index> edge_sizes(index largest) {
  std::vector<index> sizes{0, 1, 2};
  for (index power = 4; power <= largest; power *= 2)
    sizes.insert(sizes.end(), {power - 1, power, power + 1});
  return sizes;
}

// The items [begin, end). Joining two that do not touch, or one that was never an item, breaks it.
struct interval {
  int begin;
  int end;

  bool operator==(const interval&) const = default;
};

constexpr int broken = -1;

struct join_intervals {
  int* strays;  // set by any such join, even one whose result is thrown away

  RAMJET_HOST_DEVICE interval operator()(interval a, interval b) const {
    if (a.end == b.begin && a.begin < a.end && b.begin < b.end) return {a.begin, b.end};
    *strays = 1;
    return {broken, broken};
  }
};

inline std::vector<interval> unit_intervals(index n) {
  return test::tabulate(
      n, [](index i) { return interval{static_cast<int>(i), static_cast<int>(i + 1)}; });
}

// The same for a call that needs an init. `start` may stand before any interval, and after none.
struct join_after_start {
  static constexpr interval start{-7, -7};
  join_intervals join;

  RAMJET_HOST_DEVICE interval operator()(interval a, interval b) const {
    return a.begin == -7 && b.begin >= 0 && b.begin < b.end ? b : join(a, b);
  }
};

// x -> scale * x + shift
struct affine {
  unsigned scale;
  unsigned shift;

  bool operator==(const affine&) const = default;
};

struct then {
  RAMJET_HOST_DEVICE affine operator()(affine f, affine g) const {
    return {f.scale * g.scale, f.shift * g.scale + g.shift};
  }
};

inline std::vector<affine> affine_maps(index n) {
  return test::tabulate(n, [](index i) {
    return affine{static_cast<unsigned>(2 * i + 3), static_cast<unsigned>(i)};
  });
}

// `Size` bytes with no default constructor. Its sum keeps the first byte of the left operand and
// the last of the right, so it does not commute, and adds the rest.
template <int Size, int Alignment = 1>
struct alignas(Alignment) blob {
  unsigned char bytes[Size]{};

  explicit blob(index seed) {
    for (int i = 0; i < Size; ++i)
      bytes[i] = static_cast<unsigned char>(seed * (2 * i + 1) + seed / 251 + i);
  }

  RAMJET_HOST_DEVICE friend blob operator+(blob a, const blob& b) {
    RAMJET_NO_UNROLL
    for (int i = 1; i < Size - 1; ++i)
      a.bytes[i] = static_cast<unsigned char>(a.bytes[i] + b.bytes[i]);
    a.bytes[Size - 1] = b.bytes[Size - 1];
    return a;
  }

  RAMJET_HOST_DEVICE bool operator==(const blob& other) const {
    bool same = true;
    RAMJET_NO_UNROLL
    for (int i = 0; i < Size && same; ++i) same = bytes[i] == other.bytes[i];
    return same;
  }
};

struct divide_by {
  int divisor;

  RAMJET_HOST_DEVICE int operator()(int i) const { return i / divisor; }
};

struct square {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(T x) const {
    return x * x;
  }
};

}  // namespace test
