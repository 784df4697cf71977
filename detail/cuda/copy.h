// The elementwise engine: out[i] = in[i].
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>

namespace ramjet::detail::cuda {

template <class In, class Out>
struct copy_kernel {
  static constexpr int items = takes_wide_stores<Out, value_t<In>>
                                   ? chunk_items((leaves_of<In> + leaves_of<Out>).widest)
                                   : 1;
  static constexpr warp_tiling tiling = copy_tiling(items, sizeof(value_t<In>));
  static constexpr int rounds = tiling.rounds;
  static constexpr int warp_items = tiling.warp_items();
  static constexpr int tile_items = tiling.tile_items();

  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks = 1;
  struct shared {};

  In in;
  Out out;
  index_t n;

  RAMJET_DEVICE void operator()(shared& /*memory*/) {
    const index_t start =
        index_t{hw::block_index()} * tile_items + (hw::thread_x() >> 5) * warp_items;
    if (start >= n) return;
    const int count = static_cast<int>(lesser<index_t>(n - start, warp_items));
    const int chunks = count / items;
    const int lane = hw::lane();

    cuda::load_chunks<items, rounds>(in + start, chunks, [&](int round, auto item) {
      cuda::write_items<items>(out + (start + (round * warp_size + lane) * items), item);
    });
    if constexpr (items > 1) {
      const index_t i = start + chunks * items + lane;
      if (i < start + count) *(out + i) = static_cast<value_t<In>>(*(in + i));
    }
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
