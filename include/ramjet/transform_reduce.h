#pragma once

#include <ramjet/detail/map.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/detail/reduce.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Returns the reduction of init and transform(item) for each item, in one pass.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
RAMJET_HOST_DEVICE detail::mapped_accumulator_t<Op, Init, Transform, In> transform_reduce(
    Policy policy, In first, In last, Transform transform, Init init, Op op) {
  return detail::reduce_n(
      policy, "transform_reduce", detail::map<detail::plain_t<Init>, true>(first, transform),
      detail::length("transform_reduce", first, last), detail::plain_value(init), op);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(transform_reduce, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
