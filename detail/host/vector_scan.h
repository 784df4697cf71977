// Running sums in vector registers, which no compiler finds by itself.
#pragma once

#include <ramjet/detail/host/pack.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

template <class T>
class vector_scan : packs<T> {
  using typename packs<T>::pack;
  using packs<T>::width, packs<T>::all, packs<T>::none, packs<T>::read, packs<T>::write;

 public:
  static constexpr int items = 64 / sizeof(T);

  // Writes base + the sum up to each item, for whole groups of `items`, and returns their total.
  // In a group, each half's total is added to all of the next half, from pairs upwards. So sums of
  // positive floats never step down, and a zero changes nothing.
  RAMJET_EITHER_SIDE
  template <bool Inclusive, class In, class Out>
  RAMJET_HOST_DEVICE static T scan(T base, In& in, index_t groups, Out& out) {
    pack before = none();
#if defined(__CUDA_ARCH__)
    for (; groups > 0; --groups) {
      pack sums[items];
      for (pack& sum : sums) sum = read(in);
      for (int half = 1; half < items; half *= 2) {
        for (int i = 0; i < items; ++i) {
          if ((i & half) != 0) sums[i] += sums[i / half * half - 1];
        }
      }
      for (int i = 0; i < items; ++i, ++out) {
        const pack own = Inclusive ? before + sums[i] : i > 0 ? before + sums[i - 1] : before;
        *out = static_cast<T>(all(base) + own);
      }
      before += sums[items - 1];
    }
    return static_cast<T>(before);
#else
    const auto loop = [&before, bases = all(base), groups](In& from, Out& to) {
      for (index_t left = groups; left > 0; --left) {
        host::read_ahead<items>(from);
        const pack a = prefixes(read(from));
        const pack b = prefixes(read(from)) + last(a);
        const pack c = prefixes(read(from));
        const pack d = prefixes(read(from)) + last(c) + last(b);
        const pack sums[] = {before, before + a, before + b, before + (c + last(b)), before + d};
        RAMJET_UNROLL_ON_CPU(4)
        for (int i = 0; i < 4; ++i)
          write(bases + (Inclusive ? sums[i + 1] : delayed(sums[i], sums[i + 1])), to);
        before += last(d);
      }
    };
    host::in_registers(loop, in, out);
    return static_cast<T>(before[0]);
#endif
  }

#if !defined(__CUDA_ARCH__)
 private:
  static pack last(pack x) { return all(static_cast<T>(x[width - 1])); }

  static pack prefixes(pack x) {
    if constexpr (width == 2) {
      return x + __builtin_shufflevector(none(), x, 0, 2);
    } else if constexpr (std::integral<T>) {
      // Shifting zeros in is one instruction.
      x += __builtin_shufflevector(none(), x, 3, 4, 5, 6);
      return x + __builtin_shufflevector(none(), x, 2, 3, 4, 5);
    } else {
      x += __builtin_shufflevector(none(), __builtin_shufflevector(x, x, 0, 2, 0, 2), 0, 4, 1, 5);
      return x + __builtin_shufflevector(none(), x, 0, 0, 5, 5);
    }
  }

  // The last of `before`, and then all but the last of `x`.
  static pack delayed(pack before, pack x) {
    if constexpr (width == 2) {
      return __builtin_shufflevector(before, x, 1, 2);
    } else {
      return __builtin_shufflevector(__builtin_shufflevector(before, x, 3, 3, 4, 4), x, 0, 2, 5, 6);
    }
  }
#endif
};

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
