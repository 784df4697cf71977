// Vector registers by name, for sums that the compiler may not reorder and so vectorises poorly.
#pragma once

#include <ramjet/detail/host/memory.h>
#include <ramjet/detail/reduction.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class Acc, class It>
RAMJET_HOST_DEVICE Acc take(It& it) {
  Acc item = detail::convert<Acc, value_t<It>>(*it);
  ++it;
  return item;
}

template <class T>
concept packed_number = std::same_as<T, float> || std::same_as<T, double> ||
                        std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t>;

template <class Reduction>
concept sums_in_packs = Reduction::sums_numbers && packed_number<typename Reduction::accumulator>;

// Integers wrap, since a lane's sum may overflow where the whole does not.
template <class T>
using lane_t = std::conditional_t<std::integral<T>, std::uint32_t, T>;

// 16 bytes on every processor. In a kernel a pack is one number.
template <class Lane>
struct pack_of {
  using type = Lane;
};
#if !defined(__CUDA_ARCH__)
template <>
struct pack_of<float> {
  using type = float __attribute__((vector_size(16)));
};
template <>
struct pack_of<double> {
  using type = double __attribute__((vector_size(16)));
};
template <>
struct pack_of<std::uint32_t> {
  using type = std::uint32_t __attribute__((vector_size(16)));
};
template <>
struct pack_of<std::uint64_t> {
  using type = std::uint64_t __attribute__((vector_size(16)));
};
#endif

template <packed_number T>
struct packs {
  using pack = typename pack_of<lane_t<T>>::type;
  static constexpr int width = sizeof(pack) / sizeof(T);

  // Subtracting 0, unlike adding it, keeps -0.
  RAMJET_HOST_DEVICE static pack all(T x) { return static_cast<lane_t<T>>(x) - pack{}; }
  RAMJET_HOST_DEVICE static pack none() { return all(detail::no_addend<T>()); }

  RAMJET_EITHER_SIDE
  template <class In>
  RAMJET_HOST_DEVICE static pack read(In& in) {
    T lanes[width];
    RAMJET_UNROLL_ON_CPU(4)
    for (int i = 0; i < width; ++i) lanes[i] = host::take<T>(in);
    pack x;
    memcpy(&x, lanes, sizeof x);
    return x;
  }

  template <class Out>
  static void write(pack x, Out& out) {
    if constexpr (std::same_as<Out, T*>) {
      memcpy(out, &x, sizeof x);
      out += width;
    } else {
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = 0; i < width; ++i, ++out) *out = static_cast<T>(x[i]);
    }
  }

  // Adds the upper half of the lanes to the lower, until one is left.
  template <int Count>
  RAMJET_HOST_DEVICE static T sum(pack (&lanes)[Count]) {
    RAMJET_UNROLL_ON_CPU(4)
    for (int half = Count / 2; half > 0; half /= 2) {
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = 0; i < half; ++i) lanes[i] += lanes[i + half];
    }
    pack x = lanes[0];
    if constexpr (width == 1) {
      return static_cast<T>(x);
    } else {
      if constexpr (width == 4) x += __builtin_shufflevector(x, x, 2, 3, 2, 3);
      return static_cast<T>(x[0] + x[1]);
    }
  }
};

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
