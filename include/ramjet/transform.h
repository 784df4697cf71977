#pragma once

#include <ramjet/detail/map.h>
#include <ramjet/detail/write_through.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Writes op(item) for each item, and returns the end of the output. `result` may be `first`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Op>
RAMJET_HOST_DEVICE Out transform(Policy policy, In first, In last, Out result, Op op) {
  return detail::elementwise(policy, "transform",
                             detail::map<detail::value_t<Out>, false>(first, op),
                             detail::length("transform", first, last), result);
}

/// Writes op(item1, item2) for each pair of items. `result` may be either input.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_iterator Out,
          detail::callable_with<detail::argument_t<In1>, detail::argument_t<In2>> Op>
RAMJET_HOST_DEVICE Out transform(Policy policy, In1 first1, In1 last1, In2 first2, Out result,
                                 Op op) {
  return detail::elementwise(policy, "transform",
                             detail::map<detail::value_t<Out>, false>(first1, first2, op),
                             detail::length("transform", first1, last1), result);
}

/// Writes op(item) where `predicate` holds of stencil[i], and returns the end of the output.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Stencil,
          multipass_output_iterator Out, detail::callable_with<detail::argument_t<In>> Op,
          item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE Out transform_if(Policy policy, In first, In last, Stencil stencil, Out result,
                                    Op op, Predicate predicate) {
  return detail::assign_if(policy, "transform_if",
                           detail::map<detail::value_t<Out>, false>(first, op),
                           detail::length("transform_if", first, last), stencil, result, predicate);
}

/// The same, with the items as their own stencil.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Op, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE Out transform_if(Policy policy, In first, In last, Out result, Op op,
                                    Predicate predicate) {
  return ramjet::transform_if(policy, first, last, first, result, op, predicate);
}

/// The same for op(item1, item2).
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          multipass_iterator Stencil, multipass_output_iterator Out,
          detail::callable_with<detail::argument_t<In1>, detail::argument_t<In2>> Op,
          item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE Out transform_if(Policy policy, In1 first1, In1 last1, In2 first2,
                                    Stencil stencil, Out result, Op op, Predicate predicate) {
  return detail::assign_if(
      policy, "transform_if", detail::map<detail::value_t<Out>, false>(first1, first2, op),
      detail::length("transform_if", first1, last1), stencil, result, predicate);
}

RAMJET_WITH_NO_POLICY(transform, 4)
RAMJET_WITH_NO_POLICY(transform_if, 5)

}  // namespace RAMJET_ABI
}  // namespace ramjet
