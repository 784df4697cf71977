// The first of equal items wins. With no `comparison`, so does the first NaN, wherever it stands.
// An empty range gives `last`.
#pragma once

#include <ramjet/detail/find.h>
#include <ramjet/pair.h>

// libcu++ 3.0 has no public header for these.
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>

namespace ramjet {

namespace qualified {
using ::cuda::std::max;
using ::cuda::std::min;
}  // namespace qualified

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          pair_predicate<In> Less = detail::default_less>
RAMJET_HOST_DEVICE In min_element(Policy policy, In first, In last, Less comparison = {}) {
  const auto places = detail::extremes<false>(policy, "min_element", first, last, comparison);
  return detail::advanced(first, places.item[0]);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          pair_predicate<In> Less = detail::default_less>
RAMJET_HOST_DEVICE In max_element(Policy policy, In first, In last, Less comparison = {}) {
  const auto places = detail::extremes<true>(policy, "max_element", first, last, comparison);
  return detail::advanced(first, places.item[0]);
}

/// Returns what min_element and max_element would, from one pass.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          pair_predicate<In> Less = detail::default_less>
RAMJET_HOST_DEVICE pair<In, In> minmax_element(Policy policy, In first, In last,
                                               Less comparison = {}) {
  const auto places =
      detail::extremes<false, true>(policy, "minmax_element", first, last, comparison);
  return {detail::advanced(first, places.item[0]), detail::advanced(first, places.item[1])};
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(min_element, 1, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(max_element, 1, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(minmax_element, 1, RAMJET_ORDER_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
