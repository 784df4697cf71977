// The engine for long ranges: one of them, or the rows of a wide matrix. No range is empty.
#pragma once

#include <ramjet/block/reduce.h>
#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/fold.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/cuda/warp_transpose.h>

namespace ramjet::detail::cuda {

// A block reduces one tile of one row, from registers. The row's last tile gathers the others.
template <class In, class Reduction, class Sink>
struct reduce_kernel {
  using Acc = held_t<typename Reduction::accumulator>;
  static constexpr bool ordered = !Reduction::commutes;
  static constexpr int items = chunk_items(leaves_of<In>.widest);
  static constexpr warp_tiling tiling =
      reduce_tiling(items, fetched_bytes<In>, sizeof(Acc), ordered);
  static constexpr int rounds = tiling.rounds;
  static constexpr int warp_chunks = warp_size * rounds;
  static constexpr bool transposes = ordered && rounds > 1;

  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks = resident_blocks(max_threads, 0, sizeof(Acc));
  struct shared {
    std::conditional_t<transposes, warp_transpose<Acc, rounds>, char>
        totals[max_threads / warp_size];
    block::reduce_storage<Acc, max_threads, block::reduce_algorithm::warp_shuffles> block;
    typename carry<Acc>::storage found;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, an accumulator has at most 4 KiB");

  In in;
  unsigned rows;
  index_t cols;
  int tile_items;
  device_reduction<Reduction> op;
  carry<Acc> between_tiles;
  Sink sink;

  RAMJET_DEVICE void operator()(shared& memory) {
    // All rows' first tiles come first, so a row's last tile seldom has to wait for the others.
    const auto block = static_cast<unsigned>(hw::block_index());
    const auto tile = static_cast<int>(block / rows);
    const auto row = static_cast<int>(block % rows);
    const index_t start = index_t{tile} * tile_items;
    const int count = static_cast<int>(lesser<index_t>(cols - start, tile_items));
    Acc total = reduce_tile(memory, in + (row * cols + start), count);
    if (between_tiles.gather(memory.found, tile, total, op, row)) op.finish(sink, row, total);
  }

  // Thread 0 gets the result.
  RAMJET_DEVICE Acc reduce_tile(shared& memory, const In& first, int count) {
    const int chunks = count / items;
    const int before = (hw::thread_x() >> 5) * warp_chunks;
    const int own = lesser(chunks - before, int{warp_chunks});
    Acc total = reduce_span(memory, first + lesser(before, chunks) * items, own);

    const int threads = transposes ? ceil_div(chunks, int{rounds})
                                   : chunks / warp_chunks * warp_size +
                                         lesser(chunks % warp_chunks, int{warp_size});
    total = block::reduce(memory.block, total, op, threads);

    if (items > 1 && hw::thread_x() == 0) {
      RAMJET_NO_UNROLL
      for (int i = chunks * items; i < count; ++i) {
        const Acc item = detail::convert<Acc, value_t<In>>(*(first + i));
        total = i == 0 ? item : op(total, item);
      }
    }
    return total;
  }

  // Leaves each lane with a share of the warp's chunks: neighbouring ones, if order matters.
  RAMJET_DEVICE Acc reduce_span(shared& memory, const In& first, int chunks) {
    Acc total = blank<Acc>();
    const auto add = [&](int round, const Acc& next) {
      total = round == 0 ? next : op(total, next);
    };
    if constexpr (transposes) {
      // Only the chunks' totals change hands.
      auto& totals = memory.totals[hw::thread_x() >> 5];
      cuda::load_chunks<items, rounds>(first, chunks, [&](int round, auto item) {
        totals.striped(round) = cuda::fold_chunk<items>(op, item);
      });
      hw::sync_warp();
      cuda::for_rounds<rounds>(chunks - hw::lane() * rounds,
                               [&](int round) { add(round, totals.blocked(round)); });
    } else {
      cuda::load_chunks<items, rounds>(first, chunks, [&](int round, auto item) {
        add(round, cuda::fold_chunk<items>(op, item));
      });
    }
    return total;
  }
};

inline namespace RAMJET_ABI {

template <class In, class Reduction, class Sink>
void launch_long_rows(gpu& call, In in, index_t rows, index_t cols, Reduction reduction,
                      Sink sink) {
  using kernel = reduce_kernel<In, Reduction, Sink>;
  constexpr index_t warp_items = kernel::tiling.warp_items();
  // As few tiles as will do, and then as few warps, so that a row's last tile is not nearly empty.
  const auto tiles = ceil_div<index_t>(cols, kernel::tiling.tile_items());
  const auto warps = static_cast<int>(ceil_div(cols, tiles * warp_items));
  const int blocks = call.grid_size(rows * tiles);
  const auto tiles_per_row = static_cast<int>(tiles);
  using Acc = typename kernel::Acc;
  const auto memory = call.scratch_for<Acc>(rows * carry<Acc>::letters_needed(tiles_per_row));
  call.launch(kernel{in,
                     static_cast<unsigned>(rows),
                     cols,
                     static_cast<int>(warps * warp_items),
                     device_reduction(reduction),
                     {memory, tiles_per_row},
                     sink},
              blocks, warps * warp_size);
}

template <class In, class Reduction>
auto run_reduce(gpu& call, In in, index_t n, Reduction reduction) {
  using Acc = typename Reduction::accumulator;
  auto* const result = call.mailbox<Acc>();
  cuda::launch_long_rows(call, in, 1, n, reduction, post_to_host<Acc>{result});
  return call.await(*result);
}

template <class In, class Reduction, class Sink>
void run_reduce_into(gpu& call, In in, index_t n, Reduction reduction, Sink sink) {
  cuda::launch_long_rows(call, in, 1, n, reduction, sink);
  call.wait_unless_async();
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
