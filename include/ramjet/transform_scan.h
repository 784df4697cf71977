// The scans of scan.h over transform(item), in one pass.
#pragma once

#include <ramjet/detail/map.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/detail/scan.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform,
          transformed_reduction_operator<detail::no_seed, Transform, In, detail::value_t<Out>> Op>
RAMJET_HOST_DEVICE Out transform_inclusive_scan(Policy policy, In first, In last, Out result,
                                                Transform transform, Op op) {
  const char* const name = "transform_inclusive_scan";
  return detail::scan_n<true>(policy, name,
                              detail::map<detail::value_t<Out>, true>(first, transform),
                              detail::length(name, first, last), result, detail::no_seed{}, op);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
RAMJET_HOST_DEVICE Out transform_inclusive_scan(Policy policy, In first, In last, Out result,
                                                Transform transform, Init init, Op op) {
  const char* const name = "transform_inclusive_scan";
  return detail::scan_n<true>(policy, name,
                              detail::map<detail::plain_t<Init>, true>(first, transform),
                              detail::length(name, first, last), result, init, op);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
RAMJET_HOST_DEVICE Out transform_exclusive_scan(Policy policy, In first, In last, Out result,
                                                Transform transform, Init init, Op op) {
  const char* const name = "transform_exclusive_scan";
  return detail::scan_n<false>(policy, name,
                               detail::map<detail::plain_t<Init>, true>(first, transform),
                               detail::length(name, first, last), result, init, op);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(transform_inclusive_scan, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(transform_exclusive_scan, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
