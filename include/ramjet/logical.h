// Each stops soon after it knows the answer.
#pragma once

#include <ramjet/detail/find.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE bool all_of(Policy policy, In first, In last, Predicate predicate) {
  return detail::first_with<false>(policy, "all_of", first, last, predicate) == last;
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE bool any_of(Policy policy, In first, In last, Predicate predicate) {
  return !(detail::first_with<true>(policy, "any_of", first, last, predicate) == last);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE bool none_of(Policy policy, In first, In last, Predicate predicate) {
  return detail::first_with<true>(policy, "none_of", first, last, predicate) == last;
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(all_of, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(any_of, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(none_of, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
