#pragma once

#include <ramjet/detail/write_through.h>
#include <ramjet/iterator/permutation_iterator.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Assigns first[i] to result[map[i]]. No index may come twice.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Map,
          writable_iterator<detail::value_t<In>> Out>
RAMJET_HOST_DEVICE void scatter(Policy policy, In first, In last, Map map, Out result) {
  detail::elementwise(policy, "scatter", first, detail::length("scatter", first, last),
                      ramjet::make_permutation_iterator(result, map));
}

/// The same where `predicate` holds of stencil[i]. The other indices need not be valid.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Map,
          multipass_iterator Stencil, writable_iterator<detail::value_t<In>> Out,
          item_predicate<Stencil> Predicate = identity<>>
RAMJET_HOST_DEVICE void scatter_if(Policy policy, In first, In last, Map map, Stencil stencil,
                                   Out result, Predicate predicate = {}) {
  detail::assign_if(policy, "scatter_if", first, detail::length("scatter_if", first, last), stencil,
                    ramjet::make_permutation_iterator(result, map), predicate);
}

RAMJET_WITH_NO_POLICY(scatter, 4)
RAMJET_WITH_NO_POLICY(scatter_if, 5)

}  // namespace RAMJET_ABI
}  // namespace ramjet
