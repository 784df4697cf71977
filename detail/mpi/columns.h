// Column reductions over ranks. Each rank joins one slice of the columns, so none holds more than
// two rows of partial results, however many ranks there are.
#pragma once

#include <ramjet/detail/mpi/partials.h>
#include <ramjet/detail/reduce_axis.h>

#include <algorithm>

namespace ramjet::detail::mpi {
inline namespace RAMJET_ABI {

// Reduces `cols` columns of rows that are `step` apart, into host memory.
template <class Policy, class In, class Reduction, class Acc>
void columns_to_host(const Policy& policy, const char* algorithm, const In& first, index_t rows,
                     index_t cols, index_t step, const Reduction& reduction, Acc* totals) {
  auto call = detail::begin_call(policy, algorithm);
  const auto in = call.argument("first", first);
  const column_shape shape(rows, step, detail::all_columns(cols));
  if constexpr (runs_on_gpu<Policy>) {
    Acc* const there = call.template borrow<Acc>(cols);
    run_reduce_columns(call, in, shape, reduction, there);
    call.must_wait();
    call.copy_bytes(totals, there, static_cast<std::size_t>(cols) * sizeof(Acc));
  } else {
    run_reduce_columns(call, in, shape, reduction, totals);
  }
}

template <class Local, class In, class Out, class Init, class Op>
void columns_over(ranks& team, const Local& local, const In& first, index_t rows, index_t cols,
                  const Out& out, const Init& init, const Op& op) {
  using Acc = accumulator_t<Op, plain_t<Init>, value_t<In>, value_t<Out>>;
  static_assert(mpi::check_travels<Acc>());
  const char* const algorithm = team.algorithm();
  const auto slice = ceil_div<index_t>(cols, team.size());
  host_buffer<Acc> memory({});
  struct shape {
    index_t rows;
    index_t cols;
  };

  const gathered<shape> shapes(team, [&] {
    detail::matrix_size(rows, cols, algorithm);
    require(slice <= INT_MAX, algorithm, "there are 2^31 columns or more for each rank");
    if (cols == 0) return shape{rows, cols};
    mpi::check_output(local, algorithm, "out", out);
    host_buffer<Acc>({}, static_cast<std::size_t>(2 * slice * team.size())).swap(memory);
    const index_t filled = rows > 0 ? cols : 0;
    std::memset(static_cast<void*>(memory.data() + filled), 0,
                static_cast<std::size_t>(slice * team.size() - filled) * sizeof(Acc));
    if (rows > 0) {
      mpi::columns_to_host(local, algorithm, first, rows, cols, cols,
                           detail::seedless_reduction<plain_t<Init>, value_t<In>, value_t<Out>>(op),
                           memory.data());
    }
    return shape{rows, cols};
  });
  for (int rank = 0; rank < team.size(); ++rank) {
    if (shapes[rank].cols == shapes[0].cols) continue;
    team.together([&] { require(cols == shapes[0].cols, algorithm, "`cols` is not rank 0's"); });
  }
  if (cols == 0) return;

  Acc* const totals = memory.data();
  Acc* const slices = totals + slice * team.size();
  team.deal(totals, slices, static_cast<int>(slice));
  team.together([&] {
    index_t count = 0;
    for (int rank = 0; rank < team.size(); ++rank) {
      if (shapes[rank].rows == 0) continue;
      if (count < rank) std::copy_n(slices + rank * slice, slice, slices + count * slice);
      ++count;
    }
    const index_t start = team.own() * slice;
    const index_t width = lesser(cols - start, slice);
    const auto reduction =
        detail::reduction_under<Local, value_t<In>, value_t<Out>>(detail::plain_value(init), op);
    if (width <= 0) return;
    if (count == 0) {
      std::fill_n(totals + start, width, reduction.empty());
      return;
    }
    mpi::use_partials<plain_reduction<decltype(reduction)>>(
        local, algorithm, slices, count * slice, [&](auto policy, const Acc* partials) {
          mpi::columns_to_host(policy, algorithm, partials, count, width, slice, reduction,
                               totals + start);
        });
  });
  team.share(totals, static_cast<int>(slice));
  team.together([&] {
    mpi::use_partials<false>(local, algorithm, totals, cols, [&](auto policy, const Acc* results) {
      detail::elementwise(policy, algorithm, results, cols, out, "out");
    });
  });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
