// Each returns the first such item, or `last`, and stops soon after it has found one.
#pragma once

#include <ramjet/detail/find.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, comparable_value<In> T>
RAMJET_HOST_DEVICE In find(Policy policy, In first, In last, T value) {
  return detail::first_with<true>(policy, "find", first, last, detail::equals<Policy>(value));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE In find_if(Policy policy, In first, In last, Predicate predicate) {
  return detail::first_with<true>(policy, "find_if", first, last, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE In find_if_not(Policy policy, In first, In last, Predicate predicate) {
  return detail::first_with<false>(policy, "find_if_not", first, last, predicate);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(find, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(find_if, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(find_if_not, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
