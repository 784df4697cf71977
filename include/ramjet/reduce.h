// reduce, reduce_into, reduce_rows, reduce_columns and, as in Thrust, reduce_by_key.
//
// `op` must be associative, and is a sum unless given. With no `init`, nothing is added to the
// items. The accumulator has the type of op(init, item), widened for sums as docs/guarantees.md
// describes.
#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/detail/reduce.h>
#include <ramjet/detail/reduce_axis.h>
#include <ramjet/reduce_by_key.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Returns the reduction of init and the items, in order.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE detail::accumulator_t<Op, detail::plain_t<Init>, detail::value_t<In>> reduce(
    Policy policy, In first, In last, Init init = {}, Op op = {}) {
  return detail::reduce_n(policy, "reduce", first, detail::length("reduce", first, last),
                          detail::plain_value(init), op);
}

/// Writes that result to `*out`, so the host need not wait for it.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE void reduce_into(Policy policy, In first, In last, Out out, Init init = {},
                                    Op op = {}) {
  detail::reduce_n_into(policy, "reduce_into", first, detail::length("reduce_into", first, last),
                        out, detail::plain_value(init), op);
}

/// Writes the reduction of each row of a row-major matrix, and returns `out + rows`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out reduce_rows(Policy policy, In first, std::int64_t rows, std::int64_t cols,
                                   Out out, Init init = {}, Op op = {}) {
  return detail::reduce_rows_into<false>(policy, "reduce_rows", first, rows, cols, out,
                                         detail::plain_value(init), op);
}

/// Writes the reduction of each column of a row-major matrix, and returns `out + cols`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out reduce_columns(Policy policy, In first, std::int64_t rows, std::int64_t cols,
                                      Out out, Init init = {}, Op op = {}) {
  detail::matrix_size(rows, cols, "reduce_columns");
  return detail::reduce_along<false>(policy, "reduce_columns", "first", first, rows, cols,
                                     detail::all_columns(cols), out, init, op);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(reduce, 1, RAMJET_SUM_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(reduce_into, 3, RAMJET_SUM_ADVICE)
RAMJET_WITH_NO_POLICY(reduce_rows, 4, RAMJET_SUM_ADVICE)
RAMJET_WITH_NO_POLICY(reduce_columns, 4, RAMJET_SUM_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
