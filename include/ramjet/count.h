#pragma once

#include <ramjet/detail/predicates.h>
#include <ramjet/detail/reduce.h>

namespace ramjet {

namespace detail {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Predicate>
RAMJET_HOST_DEVICE index_t count_where(Policy policy, const char* algorithm, const In& first,
                                       const In& last, const Predicate& predicate) {
  return detail::reduce_n(policy, algorithm, detail::tested<Policy>(first, predicate),
                          detail::length(algorithm, first, last), no_seed{}, plus<>{});
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE std::ptrdiff_t count_if(Policy policy, In first, In last, Predicate predicate) {
  return detail::count_where(policy, "count_if", first, last, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, comparable_value<In> T>
RAMJET_HOST_DEVICE std::ptrdiff_t count(Policy policy, In first, In last, T value) {
  return detail::count_where(policy, "count", first, last, detail::equals<Policy>(value));
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(count_if, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(count, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
