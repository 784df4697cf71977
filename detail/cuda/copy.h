// The elementwise engine: out[i] = in[i].
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::cuda {

template <class In, class Out>
inline constexpr int copied_items =
    takes_wide_stores<Out, value_t<In>> ? chunk_items((leaves_of<In> + leaves_of<Out>).widest) : 1;

// A block copies the tile at `first`, or as much of it as comes before n.
template <warp_tiling Tiling, class In, class Out, class Index>
RAMJET_DEVICE void copy_tile(const In& in, const Out& out, Index first, Index n) {
  constexpr int items = Tiling.items;
  constexpr int warp_items = warp_size * items * Tiling.rounds;
  const Index start = first + (hw::thread_x() >> 5) * warp_items;
  if (start >= n) return;
  const int count = static_cast<int>(lesser<Index>(n - start, warp_items));
  const int chunks = count / items;
  const int lane = hw::lane();

  cuda::load_chunks<items, Tiling.rounds>(in + start, chunks, [&](int round, auto item) {
    cuda::write_items<items>(out + (start + (round * warp_size + lane) * items), item);
  });
  if constexpr (items > 1) {
    const Index i = start + chunks * items + lane;
    if (i < start + count) cuda::write_item(out + i, static_cast<value_t<In>>(*(in + i)));
  }
}

// One block of `Threads` copies many items, so each thread has several loads in flight.
template <int Threads, class In, class Out>
RAMJET_DEVICE void copy_in_block(const In& in, int n, const Out& out) {
  constexpr int items = copied_items<In, Out>;
  constexpr int rounds = lesser(4, load_rounds(items * fetched_bytes<In>));
  RAMJET_NO_UNROLL
  for (int first = 0; first < n; first += Threads * items * rounds)
    cuda::copy_tile<warp_tiling{Threads, items, rounds}>(in, out, first, n);
}

template <class In, class Out,
          warp_tiling Tiling = copy_tiling(copied_items<In, Out>, sizeof(value_t<In>))>
struct copy_kernel {
  static constexpr int tile_items = Tiling.tile_items();
  static constexpr int max_threads = Tiling.threads;
  static constexpr int min_blocks = 1;
  struct shared {};

  In in;
  Out out;
  index_t n;

  RAMJET_DEVICE void operator()(shared& /*memory*/) {
    cuda::copy_tile<Tiling>(in, out, index_t{hw::block_index()} * tile_items, n);
  }
};

inline namespace RAMJET_ABI {

template <class In, class Out>
void run_copy(gpu& call, In in, index_t n, Out out) {
  if constexpr (std::is_pointer_v<In> && std::is_pointer_v<Out> &&
                std::same_as<value_t<In>, value_t<Out>>) {
    call.copy_bytes(out, in, static_cast<std::size_t>(n) * sizeof(*in));
  } else {
    using kernel = copy_kernel<In, Out>;
    call.launch(kernel{in, out, n}, call.grid_size(ceil_div<index_t>(n, kernel::tile_items)));
    call.wait_unless_async();
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
