// Moving a tile into shared memory and out again, for kernels whose threads take long runs of
// items.
#pragma once

#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// It starts on a 16-byte boundary, wherever its items came from.
template <class T, int Count>
using shared_tile = uninitialized<T, Count, 16>;

// The fewest items that end on a 16-byte boundary, if they start on one.
template <class T>
inline constexpr int word_group = 16 / word_bytes(sizeof(T));

// Reading through It gives the bytes of a T.
template <class It, class T>
concept loads_as_bytes = std::is_pointer_v<It> && std::same_as<held_t<value_t<It>>, T>;

// The block starts to copy `count` items to any `place` in a tile, converting them. They are there
// after await_stage(). It is quickest if source and place are as far from a 16-byte boundary.
template <int Threads, class It, class T, int Capacity, std::size_t Alignment>
  requires(Alignment >= 16)
RAMJET_DEVICE void stage(const It& source, int all,
                         uninitialized<T, Capacity, Alignment>& whole_tile, int place = 0) {
  const int thread = hw::thread_x();
  // The items before the tile's next boundary go one by one, like those after its last.
  const auto head = static_cast<int>(lesser<unsigned>(-place & (word_group<T> - 1), all));
  const It first = source + head;
  const int count = all - head;
  T* const tile = &whole_tile[place + head];
  const auto copy_one = [&](int i) {
    if constexpr (loads_as_bytes<It, T> && sizeof(T) >= 4 && word_bytes(alignof(T)) == sizeof(T)) {
      hw::copy_async<sizeof(T)>(hw::shared_address(tile), i * int{sizeof(T)}, first + i);
    } else {
      detail::construct(tile + i, detail::convert<T, value_t<It>>(*(first + i)));
    }
  };
  // The last warp takes them, since it has the least of the others.
  const auto copy_rest_from = [&](int done) {
    RAMJET_NO_UNROLL
    for (int i = done + Threads - 1 - thread; i < all; i += Threads)
      copy_one(head > 0 && i >= count ? i - all : i);
  };

  if constexpr (loads_as_bytes<It, T>) {
    if (is_aligned<16>(first)) {
      constexpr int tile_words = Capacity * sizeof(T) / 16;
      const unsigned whole = static_cast<unsigned>(count) / word_group<T> * word_group<T>;
      const auto words = static_cast<int>(whole * unsigned{sizeof(T)} / 16);
      const auto* const from = reinterpret_cast<const word<16>*>(first);
      const hw::shared_address to(reinterpret_cast<word<16>*>(tile) + thread);
      cuda::for_rounds<greater_of(1, ceil_div(tile_words, Threads))>(
          static_cast<int>(static_cast<unsigned>(words - thread + Threads - 1) / Threads),
          [&](int round) {
            hw::copy_async(to, 16 * round * Threads, from + thread + round * Threads);
          });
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

// Assigning a T through Out leaves the same bytes there.
template <class Out, class T>
concept stores_as_bytes =
    std::is_pointer_v<Out> &&
    (std::same_as<held_t<value_t<Out>>, T> || (std::integral<T> && std::integral<value_t<Out>> &&
                                               sizeof(T) == sizeof(value_t<Out>) && sizeof(T) > 1));

// The calling warp writes out `count` items that its lanes have put in shared memory, from a
// 16-byte boundary.
template <class T, class Out>
RAMJET_DEVICE void unstage(T* from, int count, const Out& to) {
  int done = 0;
  if constexpr (stores_as_bytes<Out, T>) {
    if (is_aligned<16>(to)) done = count / word_group<T> * word_group<T>;
    if (done > 0) hw::copy_out(to, from, done * int{sizeof(T)});
  }
  hw::sync_warp();
  for (int i = done + hw::lane(); i < count; i += warp_size)
    cuda::write_item(to + i, cuda::unheld(from[i]));
}

// Calls f(i) for this thread's share of `count` items that go to `place` in an output. Each lane
// keeps to its own column of that, so that a warp's stores fill whole cache lines.
template <int Threads, class F>
RAMJET_DEVICE void for_aligned_places(int thread, index_t place, int count, F f) {
  int i = thread - static_cast<int>(place % warp_size);
  if (i >= 0 && i < count) f(i);
  while ((i += Threads) < count) f(i);
}

// One thread asks for `count` items of the arrays beneath an iterator to be brought into the L2
// cache, so that a later stage() finds them there.
template <class It>
RAMJET_DEVICE void prefetch(const It& first, int count) {
  if constexpr (!has_leaves<It>) {
    return;
  } else if constexpr (std::is_pointer_v<It>) {
    const auto before = static_cast<int>((0 - reinterpret_cast<std::uintptr_t>(first)) % 16);
    const int bytes = (count * int{sizeof(*first)} - before) & -16;
    if (bytes > 0) hw::prefetch(reinterpret_cast<const char*>(first) + before, bytes);
  } else if constexpr (instance_of<It, zip_iterator>) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (cuda::prefetch(cstd::get<I>(first.get_iterator_tuple()), count), ...);
    }(std::make_index_sequence<cstd::tuple_size_v<value_t<It>>>{});
  } else {
    cuda::prefetch(first.base(), count);
  }
}

}  // namespace ramjet::detail::cuda
