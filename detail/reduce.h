// What the reductions share above the engines: empty input, and which arguments to check.
#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/host/exact_sum.h>
#include <ramjet/detail/host/reduce.h>
#include <ramjet/detail/reproducible.h>
#include <ramjet/iterator/constant_iterator.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/exact_sum.h>
#include <ramjet/detail/cuda/reduce_rows.h>
#endif

namespace ramjet::detail {
inline namespace RAMJET_ABI {

// For results that are known with no look at the items.
RAMJET_EITHER_SIDE
template <class Policy, class T, class Out>
RAMJET_HOST_DEVICE Out write_copies(Policy policy, const char* algorithm, const T& value, index_t n,
                                    const Out& out, const char* out_name) {
  return detail::elementwise(policy, algorithm, ramjet::make_constant_iterator(value), n, out,
                             out_name);
}

RAMJET_EITHER_SIDE
template <class Acc, class Policy, class In>
RAMJET_HOST_DEVICE exact_sum<Acc> exact_sum_of(Policy policy, const char* algorithm,
                                               const In& first, index_t n) {
  if (n == 0) return {};
  auto call = detail::begin_call(policy, algorithm);
  return run_exact_sum(call, call.argument("first", first), n, exact_terms_of<Acc, value_t<In>>{});
}

RAMJET_EITHER_SIDE
template <class Policy, class In, class Init, class Op,
          class Acc = accumulator_t<Op, Init, value_t<In>>>
RAMJET_HOST_DEVICE Acc reduce_n(Policy policy, const char* algorithm, const In& first, index_t n,
                                const Init& init, const Op& op) {
  if constexpr (sums_exactly<Policy, Op, Init, value_t<In>>) {
    auto sum = detail::exact_sum_of<Acc>(policy, algorithm, first, n);
    return detail::add_init(sum, init).rounded();
  } else {
    auto reduction = detail::reduction_under<Policy, value_t<In>>(init, op);
    if (n == 0) return reduction.empty();
    auto call = detail::begin_call(policy, algorithm);
    return run_reduce(call, call.argument("first", first), n, reduction);
  }
}

// With `OneRow`, the kernel for short rows need not be compiled.
RAMJET_EITHER_SIDE
template <bool OneRow, class Policy, class In, class Out, class Init, class Op>
RAMJET_HOST_DEVICE Out reduce_rows_into(Policy policy, const char* algorithm, const In& first,
                                        index_t rows, index_t cols, const Out& out,
                                        const Init& init, const Op& op) {
  auto reduction = detail::reduction_under<Policy, value_t<In>, value_t<Out>>(init, op);
  if (matrix_size(rows, cols, algorithm) == 0)
    return detail::write_copies(policy, algorithm, reduction.empty(), rows, out, "out");
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", first);
  const store_at<decltype(call.argument("out", out))> sink{call.argument("out", out)};
  if constexpr (OneRow) {
    run_reduce_into(call, in, cols, reduction, sink);
  } else {
    run_reduce_rows(call, in, rows, cols, reduction, sink);
  }
  return out + rows;
}

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out, class Init, class Op>
RAMJET_HOST_DEVICE void reduce_n_into(Policy policy, const char* algorithm, const In& first,
                                      index_t n, const Out& out, const Init& init, const Op& op) {
  if constexpr (sums_exactly<Policy, Op, Init, value_t<In>, value_t<Out>>) {
    using Acc = accumulator_t<Op, Init, value_t<In>, value_t<Out>>;
    auto call = detail::begin_call(policy, algorithm);
    auto to = call.argument("out", out);
    run_exact_sum_into(call, call.argument("first", first, n == 0), n,
                       exact_terms_of<Acc, value_t<In>>{},
                       store_rounded<Init, decltype(to)>{init, {to}});
  } else {
    detail::reduce_rows_into<true>(policy, algorithm, first, 1, n, out, init, op);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
