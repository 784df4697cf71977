// Reductions along an axis: which engine takes them.
#pragma once

#include <ramjet/detail/host/reduce_columns.h>
#include <ramjet/detail/reduce.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/reduce_columns.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class Out, int Rank>
struct store_by_axes {
  store_at<Out> store;
  kept_axes<Rank> kept;

  RAMJET_EITHER_SIDE
  template <class Acc>
  RAMJET_HOST_DEVICE void operator()(index_t row, const Acc& result) const {
    store(kept[row].out, result);
  }
};

// Of a row-major matrix.
RAMJET_HOST_DEVICE inline kept_axes<1> all_columns(index_t cols) {
  kept_axes<1> columns;
  columns.add({cols, {1, 1}});
  return columns;
}

inline namespace RAMJET_ABI {

// Each result is that of `length` items, `step` apart. Unless `MayBeRows`, the kernels for rows
// need not be compiled.
RAMJET_EITHER_SIDE
template <bool MayBeRows, class Policy, class In, int Rank, class Out, class Init, class Op>
RAMJET_HOST_DEVICE Out reduce_along(Policy policy, const char* algorithm, const char* in_name,
                                    const In& first, index_t length, index_t step,
                                    const kept_axes<Rank>& kept, const Out& out, const Init& init,
                                    const Op& op) {
  auto reduction =
      detail::reduction_under<Policy, value_t<In>, value_t<Out>>(detail::plain_value(init), op);
  const index_t results = kept.size();
  if (length == 0 || results == 0)
    return detail::write_copies(policy, algorithm, reduction.empty(), results, out, "out");

  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument(in_name, first);
  auto to = call.argument("out", out);
  if constexpr (MayBeRows) {
    if (step == 1 && kept.is_packed(length)) {
      run_reduce_rows(call, in, results, length, reduction,
                      store_by_axes<decltype(to), Rank>{{to}, kept});
      return out + results;
    }
  }
  run_reduce_columns(call, in, column_shape(length, step, kept), reduction, to);
  return out + results;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
