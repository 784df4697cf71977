// Leaving out the items for which a predicate holds, or holds of their stencil. The rest keep their
// order, and each form returns their end.
#pragma once

#include <ramjet/detail/select.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE Out remove_copy_if(Policy policy, In first, In last, Out result,
                                      Predicate predicate) {
  return detail::select_where<false>(policy, "remove_copy_if", first, last, result, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Stencil,
          writable_iterator<detail::value_t<In>> Out, item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE Out remove_copy_if(Policy policy, In first, In last, Stencil stencil, Out result,
                                      Predicate predicate) {
  return detail::select_where<false>(policy, "remove_copy_if", first, last, result, stencil,
                                     predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out, comparable_value<In> T>
RAMJET_HOST_DEVICE Out remove_copy(Policy policy, In first, In last, Out result, T value) {
  return detail::select_where<false>(policy, "remove_copy", first, last, result,
                                     detail::equals<Policy>(value));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, item_predicate<It> Predicate>
RAMJET_HOST_DEVICE It remove_if(Policy policy, It first, It last, Predicate predicate) {
  return detail::select_where<false>(policy, "remove_if", first, last, first, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, multipass_iterator Stencil,
          item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE It remove_if(Policy policy, It first, It last, Stencil stencil,
                                Predicate predicate) {
  return detail::select_where<false>(policy, "remove_if", first, last, first, stencil, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, comparable_value<It> T>
RAMJET_HOST_DEVICE It remove(Policy policy, It first, It last, T value) {
  return detail::select_where<false>(policy, "remove", first, last, first,
                                     detail::equals<Policy>(value));
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(remove_copy_if, 4)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(remove_copy, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(remove_if, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(remove, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
