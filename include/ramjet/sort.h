#pragma once

#include <ramjet/detail/find.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Returns the first item that is less than the one before it, or `last`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, pair_predicate<In> Less = less<>>
RAMJET_HOST_DEVICE In is_sorted_until(Policy policy, In first, In last, Less comparison = {}) {
  const auto falls =
      detail::neighbours_tested<false, true>(first, detail::test_under<Policy>(comparison));
  return detail::advanced(first, detail::first_set(policy, "is_sorted", falls,
                                                   detail::length("is_sorted", first, last)));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, pair_predicate<In> Less = less<>>
RAMJET_HOST_DEVICE bool is_sorted(Policy policy, In first, In last, Less comparison = {}) {
  return ramjet::is_sorted_until(policy, first, last, comparison) == last;
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(is_sorted_until, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(is_sorted, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
