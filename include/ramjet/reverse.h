#pragma once

#include <ramjet/iterator/reverse_iterator.h>
#include <ramjet/swap.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, reversible_iterator It>
RAMJET_HOST_DEVICE void reverse(Policy policy, It first, It last) {
  detail::swap_n(policy, "reverse", first, detail::length("reverse", first, last) / 2,
                 detail::back_from(last));
}

/// Returns the end of the output, which must not overlap the input.
RAMJET_EITHER_SIDE
template <execution_policy Policy, reversible_iterator In,
          writable_iterator<detail::value_t<In>> Out>
RAMJET_HOST_DEVICE Out reverse_copy(Policy policy, In first, In last, Out result) {
  return detail::elementwise(policy, "reverse_copy", detail::back_from(last),
                             detail::length("reverse_copy", first, last), result);
}

RAMJET_WITH_NO_POLICY(reverse, 1)
RAMJET_WITH_NO_POLICY(reverse_copy, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
