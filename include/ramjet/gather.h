#pragma once

#include <ramjet/detail/write_through.h>
#include <ramjet/iterator/permutation_iterator.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Assigns input[map[i]] to result[i], and returns the end of the output.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Map, indexed_iterator In,
          writable_iterator<detail::value_t<In>> Out>
RAMJET_HOST_DEVICE Out gather(Policy policy, Map map_first, Map map_last, In input, Out result) {
  return detail::elementwise(policy, "gather", ramjet::make_permutation_iterator(input, map_first),
                             detail::length("gather", map_first, map_last), result);
}

/// The same where `predicate` holds of stencil[i]. The other indices need not be valid.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Map, multipass_iterator Stencil,
          indexed_iterator In, writable_iterator<detail::value_t<In>> Out,
          item_predicate<Stencil> Predicate = identity<>>
RAMJET_HOST_DEVICE Out gather_if(Policy policy, Map map_first, Map map_last, Stencil stencil,
                                 In input, Out result, Predicate predicate = {}) {
  return detail::assign_if(policy, "gather_if", ramjet::make_permutation_iterator(input, map_first),
                           detail::length("gather_if", map_first, map_last), stencil, result,
                           predicate);
}

RAMJET_WITH_NO_POLICY(gather, 4)
RAMJET_WITH_NO_POLICY(gather_if, 5)

}  // namespace RAMJET_ABI
}  // namespace ramjet
