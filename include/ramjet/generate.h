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

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class Out, class Generator>
RAMJET_HOST_DEVICE Out write_generated(Policy policy, const char* algorithm, const Out& first,
                                       index_t n, const Generator& generator) {
  auto callable = detail::callable_under<Policy, value_t<Out>>(generator);
  const auto values = ramjet::make_transform_iterator(counting_iterator<index_t>(0),
                                                      generated<decltype(callable)>{callable});
  if constexpr (runs_on_gpu<Policy>) {
    return detail::elementwise(policy, algorithm, values, n, first, "first");
  } else {
    return detail::elementwise(seq_policy{}, algorithm, values, n, first, "first");
  }
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

/// Assigns generator() to each of n items, and returns their end. On the host it is called in
/// order, on one thread. On the GPU each thread has a copy.
RAMJET_EITHER_SIDE
template <execution_policy Policy, output_iterator Out, detail::callable_with<> Generator>
RAMJET_HOST_DEVICE Out generate_n(Policy policy, Out first, std::ptrdiff_t n, Generator generator) {
  return detail::write_generated(policy, "generate_n", first, n, generator);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_output_iterator Out, detail::callable_with<> Generator>
RAMJET_HOST_DEVICE void generate(Policy policy, Out first, Out last, Generator generator) {
  detail::write_generated(policy, "generate", first, detail::length("generate", first, last),
                          generator);
}

RAMJET_WITH_NO_POLICY(generate_n, 1)
RAMJET_WITH_NO_POLICY(generate, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
