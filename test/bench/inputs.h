// Random inputs made on the GPU, and what the rows need to call the peers and compare with them.
#pragma once

#include <ramjet/ramjet.h>

#include <cmath>
#include <memory>

#include "harness.h"

namespace bench {

inline void check(cudaError_t status) { ramjet::detail::cuda::check(status, "bench"); }
inline void finish() { check(cudaStreamSynchronize(nullptr)); }

template <class Vector>
auto* raw(Vector& vector) {
  return ramjet::raw_pointer_cast(vector.data());
}

template <class T, class Make>
ramjet::device_vector<T> tabulate(index n, Make make) {
  const auto items = ramjet::make_transform_iterator(ramjet::counting_iterator<index>(0), make);
  return {items, items + n};
}

// A number of 16 bytes.
struct alignas(16) two_doubles {
  double a, b;

  two_doubles() = default;
  __host__ __device__ explicit two_doubles(double x) : a(x), b(2 * x) {}
  __host__ __device__ explicit operator double() const { return a + b; }

  __host__ __device__ friend two_doubles operator+(two_doubles x, two_doubles y) {
    x.a += y.a;
    x.b += y.b;
    return x;
  }
};

template <class T>
ramjet::device_vector<T> random_items(index n) {
  return tabulate<T>(n, random_item<T>{});
}

// CUB gets its scratch before it is timed. `call` takes CUB's first two arguments.
template <class Call>
contender with_scratch(Call call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  const auto scratch = std::make_shared<ramjet::device_vector<char>>(bytes + 1, ramjet::no_init);
  return [=]() mutable {
    check(call(raw(*scratch), bytes));
    finish();
  };
}

// The peers' float sums have more rounding error than ours, so this only catches a wrong answer.
__host__ __device__ inline bool close(double a, double b) { return fabs(a - b) <= 1e-3 * fabs(b); }

struct far_apart {
  template <class T>
  __host__ __device__ int operator()(T a, T b) const {
    return close(static_cast<double>(a), static_cast<double>(b)) ? 0 : 1;
  }
};

template <class Vector>
bool all_close(const Vector& a, const Vector& b) {
  return ramjet::inner_product(a.begin(), a.end(), b.begin(), index{0}, ramjet::plus<>{},
                               far_apart{}) == 0;
}

}  // namespace bench
