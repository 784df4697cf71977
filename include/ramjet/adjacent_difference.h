#pragma once

#include <ramjet/detail/host/adjacent.h>
#include <ramjet/detail/predicates.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/adjacent.h>
#endif

namespace ramjet {

namespace detail {

template <class Result, class Op>
struct difference {
  using result = Result;
  Op op;

  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE static Result first(const T& item) {
    return static_cast<Result>(item);
  }

  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE Result operator()(T& before, T& item) {
    return static_cast<Result>(op(item, before));
  }
};

}  // namespace detail

inline namespace RAMJET_ABI {

/// Writes the first item, and then op(item, the one before) for each other. `result` may be
/// `first`. Returns the end of the output.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          pair_predicate<In> Op = minus<>>
RAMJET_HOST_DEVICE Out adjacent_difference(Policy policy, In first, In last, Out result,
                                           Op op = {}) {
  using T = detail::value_t<In>;
  using Result = detail::written_t<Out, detail::result_or_t<T, Op, T&, T&>>;
  const char* const algorithm = "adjacent_difference";
  const detail::index_t n = detail::length(algorithm, first, last);
  if (n == 0) return result;

  auto call = detail::begin_call(policy, algorithm);
  const auto in = call.argument("first", first);
  [[maybe_unused]] const auto out = call.argument("result", result);
  auto callable = detail::callable_under<Policy, Result>(op);
  const detail::difference<Result, decltype(callable)> step{callable};
  if constexpr (multipass_iterator<Out>) {
    run_adjacent(call, in, n, out, step);
    return detail::advanced(result, n);
  } else {
    return run_adjacent(call, in, n, result, step);
  }
}

RAMJET_WITH_NO_POLICY(adjacent_difference, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
