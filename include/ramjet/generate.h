#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/predicates.h>
#include <ramjet/iterator/counting_iterator.h>

namespace ramjet {

namespace detail {

template <class Generator>
struct generated {
  Generator generator;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE std::decay_t<std::invoke_result_t<Generator&>> operator()(index_t /*place*/) {
    return generator();
  }
};

}  // namespace detail

inline namespace RAMJET_ABI {

/// Assigns generator() to each of n items, and returns their end. On the host it is called in
/// order, on one thread. On the GPU each thread has a copy.
RAMJET_EITHER_SIDE
template <execution_policy Policy, any_iterator Out, detail::callable_with<> Generator>
RAMJET_HOST_DEVICE Out generate_n(Policy policy, Out first, std::ptrdiff_t n, Generator generator) {
  auto callable = detail::callable_under<Policy, detail::value_t<Out>>(generator);
  const auto values = ramjet::make_transform_iterator(
      counting_iterator<detail::index_t>(0), detail::generated<decltype(callable)>{callable});
  if constexpr (detail::runs_on_gpu<Policy>) {
    return detail::elementwise(policy, "generate", values, n, first, "first");
  } else {
    return detail::elementwise(seq_policy{}, "generate", values, n, first, "first");
  }
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Out, detail::callable_with<> Generator>
RAMJET_HOST_DEVICE void generate(Policy policy, Out first, Out last, Generator generator) {
  ramjet::generate_n(policy, first, detail::length("generate", first, last), generator);
}

RAMJET_WITH_NO_POLICY(generate_n, 1)
RAMJET_WITH_NO_POLICY(generate, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
