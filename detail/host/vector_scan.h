// Running sums in vector registers, which no compiler finds by itself.
#pragma once

#include <ramjet/detail/host/fold.h>

namespace ramjet::detail::host {

// 16 bytes, whatever the processor has, so that the bits are the same on all. Integers wrap.
template <class T>
struct vector_of;
template <>
struct vector_of<float> {
  using type = float __attribute__((vector_size(16)));
};
template <>
struct vector_of<double> {
  using type = double __attribute__((vector_size(16)));
};
template <>
struct vector_of<std::uint32_t> {
  using type = std::uint32_t __attribute__((vector_size(16)));
};
template <>
struct vector_of<std::int32_t> : vector_of<std::uint32_t> {};

template <class Scan>
concept sums_in_vectors =
    Scan::sums_numbers && requires { typename vector_of<typename Scan::accumulator>::type; };

template <class T>
struct vector_scan {
  static constexpr int width = 16 / sizeof(T);
  static constexpr int items = 4 * width;

  // Writes base + own + the sum up to each item, for whole groups of `items`, and adds them to `own`.
  // It takes them off `n`. In a group, each half's total is added to all of the next half, from
  // pairs upwards. So sums of positive floats never step down, and a zero changes nothing.
  template <bool Inclusive, class In, class Out>
  RAMJET_HOST_DEVICE static void scan(T base, T& own, In& in, index_t& n, Out& out) {
#if defined(__CUDA_ARCH__)
    for (; n >= items; n -= items) {
      T sums[items];
      for (T& sum : sums) sum = host::take<T>(in);
      for (int half = 1; half < items; half *= 2) {
        for (int i = 0; i < items; ++i) {
          if ((i & half) != 0) sums[i] += sums[i / half * half - 1];
        }
      }
      for (int i = 0; i < items; ++i, ++out)
        *out = base + (Inclusive ? own + sums[i] : i > 0 ? own + sums[i - 1] : own);
      own += sums[items - 1];
    }
#else
    const vector bases = all(base);
    vector before = all(own);
    for (; n >= items; n -= items) {
      host::read_ahead<items>(in);
      const vector a = prefixes(read(in));
      const vector b = prefixes(read(in)) + last(a);
      const vector c = prefixes(read(in));
      const vector d = prefixes(read(in)) + last(c);
      const vector sums[] = {before + a, before + b, before + (c + last(b)), before + (d + last(b))};
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = 0; i < 4; ++i)
        write(bases + (Inclusive ? sums[i] : delayed(i > 0 ? sums[i - 1] : before, sums[i])), out);
      before += last(d + last(b));
    }
    own = static_cast<T>(before[0]);
#endif
  }

#if !defined(__CUDA_ARCH__)
 private:
  using vector = typename vector_of<T>::type;
  using lane = std::conditional_t<std::integral<T>, std::uint32_t, T>;

  static vector all(T x) { return static_cast<lane>(x) - vector{}; }
  static vector last(vector x) { return all(static_cast<T>(x[width - 1])); }

  static vector prefixes(vector x) {
    const vector none = all(detail::no_addend<T>());
    if constexpr (width == 2) {
      return x + __builtin_shufflevector(none, x, 0, 2);
    } else {
      const vector even = __builtin_shufflevector(x, x, 0, 2, 0, 2);
      x += __builtin_shufflevector(none, even, 0, 4, 1, 5);
      return x + __builtin_shufflevector(none, x, 0, 0, 5, 5);
    }
  }

  // The last of `before`, and then all but the last of `x`.
  static vector delayed(vector before, vector x) {
    if constexpr (width == 2) {
      return __builtin_shufflevector(before, x, 1, 2);
    } else {
      return __builtin_shufflevector(__builtin_shufflevector(before, x, 3, 3, 4, 4), x, 0, 2, 5, 6);
    }
  }

  template <class In>
  static vector read(In& in) {
    T lanes[width];
    RAMJET_UNROLL_ON_CPU(4)
    for (int i = 0; i < width; ++i) lanes[i] = host::take<T>(in);
    vector x;
    std::memcpy(&x, lanes, sizeof x);
    return x;
  }

  template <class Out>
  static void write(vector x, Out& out) {
    if constexpr (std::same_as<Out, T*>) {
      std::memcpy(out, &x, sizeof x);
      out += width;
    } else {
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = 0; i < width; ++i, ++out) *out = static_cast<T>(x[i]);
    }
  }
#endif
};

}  // namespace ramjet::detail::host
