// The engine for columns. No column is empty.
//
// A launch reduces each tile of rows to one row. If that leaves several, they go to scratch and are
// reduced in the same way. A carry would need a tree for every column.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/column_plan.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/short_columns.h>

#include <numeric>

namespace ramjet::detail::cuda {

// A thread keeps the totals of `Items` neighbouring columns, of which there are at least that many.
template <int Items, class In, int Rank, class Reduction, class Out>
struct columns_kernel {
  using Acc = held_t<typename Reduction::accumulator>;
  using totals = chunk<Acc, Items>;
  static constexpr warp_tiling tiling = columns_tiling(Items, fetched_bytes<In>, sizeof(Acc));
  static constexpr int rounds = tiling.rounds;

  static constexpr int max_threads = tiling.threads;
  using shared = uninitialized<totals, max_threads, 16>;
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, a reduction of columns takes values of up to 1 KiB");
  static constexpr int min_blocks =
      resident_blocks(max_threads, sizeof(shared), sizeof(totals), sizeof(Acc) <= 4 ? 64 : 80);

  In in;
  column_shape<Rank> shape;
  index_t spare_cols;  // of one more row, which is not whole
  index_t all_matrices;
  divisor strips;
  divisor tiles;
  divisor width;
  divisor ways;
  int matrices;
  int tile_rows;
  device_reduction<Reduction> op;
  Out out;
  letter<Acc>* partials;  // unless this launch writes the results
  std::uint32_t stamp;

  RAMJET_DEVICE void operator()(shared& others) const {
    const auto [band, strip] = strips.divide(hw::block_index());
    const auto [group, tile] = tiles.divide(band);
    const auto [line, lane] = width.divide(hw::thread_x());
    const auto [member, way] = ways.divide(line);
    const index_t matrix = index_t{group} * matrices + member;
    const index_t first_col = (index_t{strip} * width.value() + lane) * Items;
    // A row's last chunk overlaps the one before, so that every chunk is whole.
    const index_t col = lesser(first_col, shape.cols - Items);
    const index_t first_row = index_t{tile} * tile_rows;
    const auto rows = static_cast<int>(lesser<index_t>(shape.rows - first_row, tile_rows));
    const bool busy =
        member < matrices && matrix < all_matrices && first_col < shape.cols && way < rows;

    auto own = blank<totals>();
    place at;
    if (busy) {
      at = shape.matrices[matrix];
      // Where order is free, the ways take rows by turns, so that a warp reads neighbouring ones.
      const auto [each, extra] = ways.divide(rows);
      const int skipped = Reduction::commutes ? way : way * each + lesser(way, extra);
      fold_rows(own, in + (at.in + (first_row + skipped) * shape.row_step + col),
                shape.row_step * (Reduction::commutes ? ways.value() : 1),
                each + (way < extra ? 1 : 0));
    }
    if (Items > 1 && Reduction::commutes && busy && way == 0 && tile == tiles.value() - 1) {
      for_columns([&](int k) {
        if (col + k >= spare_cols) return;
        const value_t<In> item = *(in + (at.in + shape.rows * shape.row_step + col + k));
        own.item[k] = op(own.item[k], detail::convert<Acc>(item));
      });
    }
    gather_ways(others, own, busy, way, lesser(rows, ways.value()));
    if (!busy || way > 0) return;

    const auto repeated = static_cast<int>(first_col - col);
    if (partials == nullptr) return write(own, at.out + col * shape.result_step, repeated);
    letter<Acc>* const row = partials + ((matrix * tiles.value() + tile) * shape.cols + col);
    for_columns([&](int k) {
      if (k >= repeated) row[k].post(own.item[k], stamp);
    });
  }

  template <class F>
  RAMJET_DEVICE static void for_columns(F f) {
    RAMJET_UNROLL
    for (int k = 0; k < Items; ++k) f(k);
  }

  RAMJET_DEVICE void fold_rows(totals& own, const In& first, index_t step, int rows) const {
    RAMJET_NO_UNROLL
    for (int done = 0; done < rows; done += rounds) {
      lane_chunks<In, Items, rounds> loaded(first + done * step, rows - done, step);
      cuda::for_rounds<rounds>(rows - done, [&](int round) {
        for_columns([&](int k) {
          const Acc item = detail::convert<Acc>(loaded.item(round, k));
          own.item[k] = round == 0 && done == 0 ? item : op(own.item[k], item);
        });
      });
    }
  }

  // Way 0 gets the totals of all `count`, which are joined eight at a time.
  RAMJET_DEVICE void gather_ways(shared& others, totals& own, bool busy, int way, int count) const {
    RAMJET_NO_UNROLL
    for (int gap = 1; gap < count; gap *= 8) {
      const bool gathers = (way & (8 * gap - 1)) == 0;
      if (busy && !gathers && (way & (gap - 1)) == 0)
        detail::write_words(&others[hw::thread_x()], own);
      hw::sync_block();
      if (!busy || !gathers) continue;
      for (int other = gap; other < lesser(8 * gap, count - way); other += gap) {
        const auto next =
            detail::read_words<totals>(&others[hw::thread_x() + other * width.value()]);
        for_columns([&](int k) { own.item[k] = op(own.item[k], next.item[k]); });
      }
    }
  }

  RAMJET_DEVICE void write(totals& own, index_t first, int repeated) const {
    for_columns([&](int k) { op.put_seed_before(own.item[k]); });
    const auto result = [&](int k) -> auto& { return cuda::unheld(own.item[k]); };
    if (Items > 1 && repeated == 0 && shape.result_step == 1)
      return cuda::write_items<Items>(out + first, result);
    for_columns([&](int k) {
      if (k >= repeated) *(out + (first + k * shape.result_step)) = result(k);
    });
  }
};

template <class T>
struct open_letter {
  RAMJET_DEVICE T operator()(const letter<T>& posted) const { return posted.contents(); }
};

inline namespace RAMJET_ABI {

// Takes each `abreast` rows as one. Returns the number of rows that it leaves in `memory`, or 1 if
// it has written the results. The first launch gets the scratch for all.
template <int Items, class In, int Rank, class Reduction, class Out, class Acc>
index_t launch_columns(gpu& call, In in, column_shape<Rank> shape, index_t abreast,
                       Reduction reduction, Out out, scratch<Acc>& memory) {
  using kernel = columns_kernel<Items, In, Rank, Reduction, Out>;
  const index_t spare_cols = shape.rows % abreast * shape.cols;
  shape.rows /= abreast;
  shape.cols *= abreast;
  shape.row_step *= abreast;
  const column_plan plan(shape, kernel::tiling, fetched_bytes<In>, sizeof(letter<Acc>));
  const int blocks = call.grid_size(plan.blocks);
  const index_t matrices = shape.matrices.size();
  const index_t left = plan.tiles * abreast;
  if (left > 1 && memory.letters == nullptr) {
    // Each later launch leaves at most an eighth of what it reads.
    const index_t letters = matrices * plan.tiles * shape.cols;
    memory = call.scratch_for<Acc>(letters + letters / 7);
  }
  const kernel work{in,
                    shape,
                    spare_cols,
                    matrices,
                    divisor(plan.strips),
                    divisor(plan.tiles),
                    divisor(plan.width),
                    divisor(plan.ways),
                    plan.matrices,
                    plan.tile_rows,
                    device_reduction(reduction),
                    out,
                    left > 1 ? memory.letters : nullptr,
                    memory.stamp};
  if (left > 1) {
    call.launch(reporting<kernel>{work, nullptr}, blocks, plan.threads());
  } else {
    call.finish_with(work, blocks, plan.threads());
  }
  return left;
}

template <class In, int Rank, class Reduction, class Out>
void run_reduce_columns(gpu& call, In in, column_shape<Rank> shape, Reduction reduction, Out out) {
  using Acc = held_t<typename Reduction::accumulator>;
  if constexpr (sizeof(value_t<In>) <= 16 && sizeof(Acc) <= 16) {
    if (cuda::run_short_columns(call, in, shape, reduction, out)) return;
  }

  constexpr index_t items =
      lesser(chunk_items(leaves_of<In>.widest), floor_power_of_two(64 / sizeof(Acc)));
  // Several rows side by side make whole chunks. They leave as many rows of partial results.
  index_t abreast = items / std::gcd(shape.cols, items);
  if (!Reduction::commutes || shape.row_step != shape.cols ||
      shape.rows / abreast < rows_for_partials(fetched_bytes<In>, sizeof(letter<Acc>))) {
    abreast = 1;
  }
  scratch<Acc> memory;
  index_t rows = shape.cols * abreast >= items
                     ? cuda::launch_columns<items>(call, in, shape, abreast, reduction, out, memory)
                     : cuda::launch_columns<1>(call, in, shape, 1, reduction, out, memory);
  while (rows > 1) {
    const auto partials = ramjet::make_transform_iterator(memory.letters, open_letter<Acc>{});
    memory.letters += shape.matrices.size() * rows * shape.cols;
    rows = cuda::launch_columns<1>(call, partials, shape.partial(rows), 1, reduction, out, memory);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
