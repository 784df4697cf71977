#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/map.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/iterator/counting_iterator.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Assigns op(i) to item i.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_output_iterator Out,
          detail::callable_with<std::ptrdiff_t&> Op>
RAMJET_HOST_DEVICE void tabulate(Policy policy, Out first, Out last, Op op) {
  detail::elementwise(
      policy, "tabulate",
      detail::map<detail::value_t<Out>, false>(counting_iterator<std::ptrdiff_t>(0), op),
      detail::length("tabulate", first, last), first, "first");
}

RAMJET_WITH_NO_POLICY(tabulate, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
