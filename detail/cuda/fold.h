// Reducing a chunk within one thread.
#pragma once

#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// Reduces item(0) ... item(Items - 1), in order.
template <int Items, class Reduction, class Item,
          class Acc = held_t<typename Reduction::accumulator>>
RAMJET_DEVICE Acc fold_chunk(const device_reduction<Reduction>& op, Item item) {
  using T = std::remove_cvref_t<decltype(item(0))>;
  if constexpr (Reduction::sums_numbers && std::integral<Acc> && sizeof(Acc) > sizeof(int) &&
                std::integral<T> && sizeof(T) < sizeof(int)) {
    // A 64-bit addition for every byte could not keep up with memory, and a chunk's sum fits an
    // int.
    int total = 0;
    RAMJET_UNROLL
    for (int k = 0; k < Items; ++k) total += item(k);
    return static_cast<Acc>(total);
  } else {
    Acc total = detail::convert<Acc>(item(0));
    RAMJET_UNROLL
    for (int k = 1; k < Items; ++k) total = op(total, detail::convert<Acc>(item(k)));
    return total;
  }
}

}  // namespace ramjet::detail::cuda
