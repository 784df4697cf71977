#pragma once

#include <ramjet/detail/find.h>
#include <ramjet/pair.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Returns the first two items that are not equal, or else the ends of the ranges.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          pair_predicate<In1, In2> Equal = equal_to<>>
RAMJET_HOST_DEVICE pair<In1, In2> mismatch(Policy policy, In1 first1, In1 last1, In2 first2,
                                           Equal equal = {}) {
  const detail::index_t place = detail::first_unequal(
      policy, "mismatch", first1, first2, detail::length("mismatch", first1, last1), equal);
  return {detail::advanced(first1, place), detail::advanced(first2, place)};
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(mismatch, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
