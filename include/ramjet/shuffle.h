// Putting items in a random order. For the same state of the generator, the order is the same under
// every policy.
#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/detail/permutation.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/permutation_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

namespace ramjet {

/// Gives random integers, as the engines of <random> and of <ramjet/random.h> do.
template <class Generator>
concept bit_generator = std::integral<std::invoke_result_t<Generator&>>;

namespace detail {

RAMJET_EITHER_SIDE
template <class In, class Generator>
RAMJET_HOST_DEVICE auto shuffled(const In& first, index_t n, Generator& generator) {
  return ramjet::make_permutation_iterator(
      first, ramjet::make_transform_iterator(counting_iterator<index_t>(0),
                                             random_permutation(n, generator)));
}

}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, writable_iterator<detail::value_t<In>> Out,
          bit_generator Generator>
RAMJET_HOST_DEVICE void shuffle_copy(Policy policy, In first, In last, Out result,
                                     Generator&& generator) {
  const detail::index_t n = detail::length("shuffle_copy", first, last);
  detail::elementwise(policy, "shuffle_copy", detail::shuffled(first, n, generator), n, result);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator It, bit_generator Generator>
RAMJET_HOST_DEVICE void shuffle(Policy policy, It first, It last, Generator&& generator) {
  const detail::index_t n = detail::length("shuffle", first, last);
  if (n == 0) return;
  auto call = detail::begin_call(policy, "shuffle");
  const auto range = call.argument("first", first);
  const auto copy = detail::room_for(call, range, n);
  run_copy(call, range, n, copy.data());
  run_copy(call, detail::shuffled(copy.data(), n, generator), n, range);
}

RAMJET_WITH_NO_POLICY(shuffle_copy, 3)
RAMJET_WITH_NO_POLICY(shuffle, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
