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

// The block starts to copy `count` items into `tile`, converting them. They are there after
// await_stage(). `place` is a multiple of 16.
template <int Threads, class It, class T, int Capacity>
RAMJET_DEVICE void stage(const It& first, int count, shared_tile<T, Capacity>& whole_tile,
                         int place = 0) {
  T* const tile = &whole_tile[place];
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
      const hw::shared_address to(reinterpret_cast<word<16>*>(tile) + thread);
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

// The same to any place. It is quickest if both ends are as far from a 16-byte boundary.
template <int Threads, class T, class It>
RAMJET_DEVICE void stage_anywhere(const It& first, int count, held_t<T>* to) {
  constexpr int bytes = sizeof(T);
  const int thread = hw::thread_x();
  if constexpr (std::is_pointer_v<It> && std::same_as<value_t<It>, T> && alignof(T) == bytes &&
                bytes >= 4 && bytes <= 16) {
    const hw::shared_address start(to);
    const auto skew = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(first) % 16);
    if (start.skew() == skew) {
      constexpr int word_items = 16 / bytes;
      const int head = lesser(static_cast<int>((0 - skew) % 16 / bytes), count);
      const auto tail = static_cast<int>(static_cast<unsigned>(count - head) % word_items);
      if (const int i = thread < head ? thread : count - 1 - (thread - head); thread < head + tail)
        hw::copy_async<bytes>(start, i * bytes, first + i);
      const T* from = first + (head + thread * word_items);
      RAMJET_NO_UNROLL
      for (int on = head * bytes + thread * 16; on < (count - tail) * bytes;
           on += Threads * 16, from += Threads * word_items)
        hw::copy_async(start, on, from);
      return;
    }
  }
  constexpr int rounds = lesser(8, load_rounds(bytes));
  RAMJET_NO_UNROLL
  for (int i = thread; i < count; i += rounds * Threads) {
    const auto own_rounds =
        static_cast<int>(static_cast<unsigned>(count - i + Threads - 1) / Threads);
    lane_chunks<It, 1, rounds> loaded(first + i, own_rounds, index_t{Threads});
    cuda::for_rounds<rounds>(own_rounds, [&](int round) {
      detail::construct(to + i + round * Threads,
                        detail::convert<held_t<T>, value_t<It>>(loaded.item(round, 0)));
    });
  }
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
    constexpr int group = 16 / word_bytes(sizeof(T));  // items that end on a whole word
    if (is_aligned<16>(to)) done = count / group * group;
    if (done > 0) hw::copy_out(to, from, done * int{sizeof(T)});
  }
  hw::sync_warp();
  for (int i = done + hw::lane(); i < count; i += warp_size) *(to + i) = cuda::unheld(from[i]);
}

// A block of `Threads` copies `count` items.
template <int Threads, class From, class To>
RAMJET_DEVICE void copy_items(const From& from, int count, const To& to) {
  constexpr int items =
      takes_wide_stores<To, value_t<From>> ? chunk_items(leaves_of<From>.widest) : 1;
  cuda::load_all_chunks<Threads, items, lesser(4, load_rounds(items * fetched_bytes<From>))>(
      from, count / items,
      [&](int place, auto item) { cuda::write_items<items>(to + place, item); });
  if (const int i = count / items * items + hw::thread_x(); i < count)
    *(to + i) = static_cast<value_t<From>>(*(from + i));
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
