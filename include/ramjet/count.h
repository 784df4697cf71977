#pragma once

#include <ramjet/detail/predicates.h>
#include <ramjet/detail/reduce.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE std::ptrdiff_t count_if(Policy policy, In first, In last, Predicate predicate) {
  return detail::reduce_n(policy, "count_if", detail::tested<Policy>(first, predicate),
                          detail::length("count_if", first, last), detail::no_seed{}, plus<>{});
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, comparable_value<In> T>
RAMJET_HOST_DEVICE std::ptrdiff_t count(Policy policy, In first, In last, T value) {
  return ramjet::count_if(policy, first, last, detail::equals<Policy>(value));
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(count_if, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(count, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
