#pragma once

#include <ramjet/detail/find.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// It stops soon after the first two items that differ.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          pair_predicate<In1, In2> Equal = equal_to<>>
RAMJET_HOST_DEVICE bool equal(Policy policy, In1 first1, In1 last1, In2 first2, Equal same = {}) {
  const detail::index_t n = detail::length("equal", first1, last1);
  return detail::first_unequal(policy, "equal", first1, first2, n, same) == n;
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(equal, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
