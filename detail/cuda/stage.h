// Bringing a tile into shared memory, for kernels whose threads take long runs of items.
#pragma once

#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// It starts on a 16-byte boundary, wherever its items came from.
template <class T, int Count>
using shared_tile = uninitialized<T, Count, 16>;

// The block starts to copy `count` items into `tile`, converting them. They are there after
// await_stage().
template <int Threads, class It, class T, int Capacity>
RAMJET_DEVICE void stage(const It& first, int count, shared_tile<T, Capacity>& tile) {
  const int thread = hw::thread_x();
  const auto copy_rest_from = [&](int done) {
    RAMJET_NO_UNROLL
    for (int i = done + thread; i < count; i += Threads) {
      ::new (&tile[i]) T(detail::convert<T, value_t<It>>(*(first + i)));
    }
  };

  if constexpr (std::is_pointer_v<It> && std::same_as<held_t<value_t<It>>, T>) {
    if (is_aligned<16>(first)) {
      constexpr int tile_words = Capacity * sizeof(T) / 16;
      constexpr int group = 16 / word_bytes(sizeof(T));  // items that end on a whole word
      const unsigned whole = static_cast<unsigned>(count) / group * group;
      const auto words = static_cast<int>(whole * unsigned{sizeof(T)} / 16);
      const auto* const from = reinterpret_cast<const word<16>*>(first) + thread;
      const hw::shared_address to(reinterpret_cast<word<16>*>(tile.bytes) + thread);
      cuda::for_rounds<greater_of(1, ceil_div(tile_words, Threads))>(
          static_cast<int>(static_cast<unsigned>(words - thread + Threads - 1) / Threads),
          [&](int round) { hw::copy_async(to, 16 * round * Threads, from + round * Threads); });
      return copy_rest_from(static_cast<int>(whole));
    }
  }

  // A chunk of wide results would have its lanes' stores collide in the banks.
  constexpr int items =
      lesser(chunk_items(leaves_of<It>.widest), greater_of(4, chunk_items(sizeof(T))));
  constexpr int rounds =
      lesser(ceil_div(Capacity, Threads * items), load_rounds(items * fetched_bytes<It>));
  const int chunks = count / items;
  RAMJET_NO_UNROLL
  for (int start = (thread & -warp_size) * rounds; start < chunks; start += Threads * rounds) {
    T* const own = &tile[(start + hw::lane()) * items];
    cuda::load_chunks<items, rounds>(
        first + start * items, chunks - start, [&](int round, auto item) {
          cuda::store_chunk<items>(own + round * warp_size * items,
                                   [&](int k) { return detail::convert<T>(item(k)); });
        });
  }
  copy_rest_from(chunks * items);
}

RAMJET_DEVICE void await_stage() {
  hw::await_copies();
  hw::sync_block();
}

}  // namespace ramjet::detail::cuda
