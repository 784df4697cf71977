// Moving a block's items between memory and its threads. See shape.h for the rules. Items past
// `valid` are neither read nor written, in memory or in the threads' arrays.
#pragma once

#include <ramjet/block/shape.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/cuda/warp_transpose.h>

namespace ramjet {

namespace block {

/// How the items travel. They end up in the same places whichever way.
enum class arrangement : std::uint8_t {
  /// Each thread moves its own, one at a time.
  direct,
  /// Each thread moves its own, up to 16 bytes at a time where the address allows.
  vectorised,
  /// Each warp moves its items in coalesced 16-byte pieces, and deals them out through shared
  /// memory.
  warp_transposed,
};

/// Empty, unless the arrangement is warp_transposed.
template <bitwise_value T, shape Shape, int N,
          arrangement Arrangement = arrangement::warp_transposed>
struct tile_storage {};

template <bitwise_value T, shape Shape, int N>
struct tile_storage<T, Shape, N, arrangement::warp_transposed> {
  static_assert(layout<Shape>::threads % detail::warp_size == 0,
                "ramjet: warp_transposed needs whole warps, since every lane carries other lanes' "
                "items. For this block size use arrangement::vectorised");

  static constexpr int items = detail::lesser(N & -N, detail::cuda::chunk_items(sizeof(T)));
  static constexpr int rounds = N / items;
  detail::cuda::warp_transpose<detail::chunk<T, items>, rounds> warps[layout<Shape>::warps];
};

/// Thread t gets first[tN] to first[tN + N - 1].
template <class T, shape Shape, int N, arrangement Arrangement, indexed_iterator In,
          valid_count Count = all_valid>
  requires std::constructible_from<T, detail::value_t<In>>
RAMJET_DEVICE void load(tile_storage<T, Shape, N, Arrangement>& storage, In first, T (&items)[N],
                        Count valid = {}) {
  using Block = layout<Shape>;
  namespace cuda = detail::cuda;
  const auto in = detail::raw(first);
  const int own = Block::template own_items<N>(valid);
  if constexpr (Arrangement == arrangement::warp_transposed) {
    constexpr int span = detail::warp_size * N;
    if (detail::valid_among<span>(valid, Block::warp() * span) == span) {
      constexpr int width = tile_storage<T, Shape, N>::items;
      constexpr int rounds = N / width;
      auto& transpose = storage.warps[Block::warp()];
      cuda::lane_chunks<std::remove_const_t<decltype(in)>, width, rounds> loaded(
          in + (Block::warp() * span + detail::hw::lane() * width), rounds,
          cuda::warp_stride<width>{});
      cuda::for_rounds<rounds>(rounds, [&](int round) {
        cuda::store_chunk<width>(transpose.striped(round).item,
                                 [&](int k) { return static_cast<T>(loaded.item(round, k)); });
      });
      detail::hw::sync_warp();
      cuda::for_rounds<rounds>(rounds, [&](int round) {
        const auto chunk = detail::read_words<detail::chunk<T, width>>(&transpose.blocked(round));
        cuda::for_rounds<width>(width, [&](int k) { items[round * width + k] = chunk.item[k]; });
      });
      return;
    }
  } else if constexpr (Arrangement == arrangement::vectorised) {
    if (own == N) {
      cuda::lane_chunks<std::remove_const_t<decltype(in)>, N, 1> loaded(in + Block::rank() * N, 1,
                                                                        cuda::warp_stride<N>{});
      return cuda::for_rounds<N>(N, [&](int k) { items[k] = static_cast<T>(loaded.item(0, k)); });
    }
  }
  cuda::for_rounds<N>(own, [&](int k) {
    items[k] = static_cast<T>(static_cast<detail::value_t<In>>(*(in + Block::rank() * N + k)));
  });
}

/// Thread t writes first[tN] to first[tN + N - 1].
template <class T, shape Shape, int N, arrangement Arrangement, indexed_iterator Out,
          valid_count Count = all_valid>
  requires writable_iterator<Out, const T>
RAMJET_DEVICE void store(tile_storage<T, Shape, N, Arrangement>& storage, Out first,
                         const T (&items)[N], Count valid = {}) {
  using Block = layout<Shape>;
  namespace cuda = detail::cuda;
  const auto out = detail::raw(first);
  const int own = Block::template own_items<N>(valid);
  if constexpr (Arrangement == arrangement::warp_transposed) {
    constexpr int span = detail::warp_size * N;
    if (detail::valid_among<span>(valid, Block::warp() * span) == span) {
      constexpr int width = tile_storage<T, Shape, N>::items;
      constexpr int rounds = N / width;
      auto& transpose = storage.warps[Block::warp()];
      cuda::for_rounds<rounds>(rounds, [&](int round) {
        cuda::store_chunk<width>(transpose.blocked(round).item,
                                 [&](int k) { return items[round * width + k]; });
      });
      detail::hw::sync_warp();
      const auto to = out + (Block::warp() * span + detail::hw::lane() * width);
      return cuda::for_rounds<rounds>(rounds, [&](int round) {
        const auto chunk = detail::read_words<detail::chunk<T, width>>(&transpose.striped(round));
        cuda::write_items<width>(to + round * detail::warp_size * width,
                                 [&](int k) { return chunk.item[k]; });
      });
    }
  } else if constexpr (Arrangement == arrangement::vectorised) {
    if (own == N)
      return cuda::write_items<N>(out + Block::rank() * N, [&](int k) { return items[k]; });
  }
  cuda::for_rounds<N>(own, [&](int k) { *(out + Block::rank() * N + k) = items[k]; });
}

}  // namespace block
}  // namespace ramjet
