// Items as functions of their places, for the GPU's benchmark and the host's.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#if defined(__CUDACC__)
#define BENCH_HOST_DEVICE __host__ __device__
#else
#define BENCH_HOST_DEVICE
#endif

namespace bench {

using index = std::int64_t;

BENCH_HOST_DEVICE inline unsigned scramble(index i) {
  auto x = static_cast<std::uint64_t>(i + 1) * 0x9e3779b97f4a7c15U;
  x = (x ^ x >> 31) * 0xd6e8feb86659fd93U;
  return static_cast<unsigned>(x >> 32);
}

// Integers in [0, 8), and other numbers in [0, 1).
template <class T>
struct random_item {
  BENCH_HOST_DEVICE T operator()(index i) const {
    if constexpr (std::integral<T>) {
      return static_cast<T>(scramble(i) % 8);
    } else {
      return static_cast<T>(static_cast<float>(scramble(i) >> 8) / (1 << 24));
    }
  }
};

// How the terms of an exact sum are spread. Wide ones have every exponent but the top few.
enum class spread : std::uint8_t { uniform, normal, wide };
constexpr const char* spread_names[] = {"uniform", "normal", "wide"};

template <class T>
struct spread_item {
  spread kind;

  BENCH_HOST_DEVICE T operator()(index i) const {
    const auto uniform = [i](int k) {
      return (scramble(4 * i + k) + (scramble(4 * i + k + 1) + 0.5) / 0x1p32) / 0x1p32;
    };
    if (kind == spread::uniform) return static_cast<T>(uniform(0));
    if (kind == spread::normal)
      return static_cast<T>(sqrt(-2 * log(uniform(0))) * cos(2 * M_PI * uniform(2)));
    constexpr int top = std::numeric_limits<T>::max_exponent;
    return static_cast<T>(
        ldexp(1 + uniform(0), static_cast<int>(uniform(2) * (2 * top - 32)) - top));
  }
};

// Runs of `mean` items on average: each run's end is moved by a random amount.
template <class Key>
struct run_of {
  index mean;

  BENCH_HOST_DEVICE Key operator()(index i) const {
    const index run = i / mean;
    return static_cast<Key>(run + (i % mean > scramble(run) % mean ? 1 : 0));
  }
};

struct under {
  float limit;

  template <class T>
  BENCH_HOST_DEVICE bool operator()(T x) const {
    return x < static_cast<T>(limit);
  }
};

}  // namespace bench
