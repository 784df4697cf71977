// Reducing a chunk within one thread.
#pragma once

#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/intrinsics.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// Reduces item(0) ... item(Items - 1), in order.
template <int Items, class Reduction, class Item,
          class Acc = held_t<typename Reduction::accumulator>>
RAMJET_DEVICE Acc fold_chunk(const device_reduction<Reduction>& op, Item item) {
  using T = std::remove_cvref_t<decltype(item(0))>;
  if constexpr (Reduction::sums_numbers && std::integral<Acc> && sizeof(Acc) >= sizeof(int) &&
                std::integral<T> && sizeof(T) < sizeof(int)) {
    // A wide addition for every small item could not keep up with memory. A chunk's sum fits an
    // int, and one instruction adds four bytes to that.
    constexpr int step = sizeof(T) == 1 && Items % 4 == 0 ? 4 : 1;
    int total = 0;
    RAMJET_UNROLL
    for (int k = 0; k < Items; k += step) {
      if constexpr (step == 1) {
        total += item(k);
      } else {
        const auto byte = [&](int i) {
          return unsigned{static_cast<std::uint8_t>(item(k + i))} << (8 * i);
        };
        total = hw::add_bytes<T>(total, byte(0) | byte(1) | byte(2) | byte(3));
      }
    }
    return static_cast<Acc>(total);
  } else {
    Acc total = detail::convert<Acc>(item(0));
    RAMJET_UNROLL
    for (int k = 1; k < Items; ++k) total = op(total, detail::convert<Acc>(item(k)));
    return total;
  }
}

// The same for a chunk in shared memory, which is aligned for one read.
template <int Items, class Reduction, class T>
RAMJET_DEVICE auto fold_staged(const device_reduction<Reduction>& op, const T* first) {
  const auto items = detail::read_words<chunk<T, Items>>(first);
  return cuda::fold_chunk<Items>(op, [&](int k) -> auto& { return cuda::unheld(items.item[k]); });
}

}  // namespace ramjet::detail::cuda
