// inclusive_scan, exclusive_scan, and their forms by key.
//
// `op` must be associative, and is a sum unless given. The accumulator is that of reduce, and an
// exclusive scan with no `init` starts from zero. `result` may be `first`, or `keys_first`, and
// must not overlap them otherwise. Each returns the end of the output.
#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/detail/scan.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Writes, for each item, the reduction of the items up to and including it.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out inclusive_scan(Policy policy, In first, In last, Out result, Op op = {}) {
  return detail::scan_n<true>(policy, "inclusive_scan", first,
                              detail::length("inclusive_scan", first, last), result,
                              detail::no_seed{}, op);
}

/// The same, with `init` in front.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out, class Init,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op>
RAMJET_HOST_DEVICE Out inclusive_scan(Policy policy, In first, In last, Out result, Init init,
                                      Op op) {
  return detail::scan_n<true>(policy, "inclusive_scan", first,
                              detail::length("inclusive_scan", first, last), result, init, op);
}

/// Writes, for each item, the reduction of `init` and the items before it.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out exclusive_scan(Policy policy, In first, In last, Out result, Init init = {},
                                      Op op = {}) {
  return detail::scan_n<false>(policy, "exclusive_scan", first,
                               detail::length("exclusive_scan", first, last), result, init, op);
}

/// An inclusive scan of each run of keys in which `equal` holds of every two neighbours.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator In,
          output_iterator Out, key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out inclusive_scan_by_key(Policy policy, Keys keys_first, Keys keys_last,
                                             In first, Out result, Equal equal = {}, Op op = {}) {
  return detail::scan_by_key<true>(policy, "inclusive_scan_by_key", keys_first, keys_last, first,
                                   result, detail::no_seed{}, equal, op);
}

/// An exclusive scan of each such run. Every run starts from `init`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator In,
          output_iterator Out, class Init = detail::no_seed,
          key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out exclusive_scan_by_key(Policy policy, Keys keys_first, Keys keys_last,
                                             In first, Out result, Init init = {}, Equal equal = {},
                                             Op op = {}) {
  return detail::scan_by_key<false>(policy, "exclusive_scan_by_key", keys_first, keys_last, first,
                                    result, init, equal, op);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(inclusive_scan, 3, RAMJET_SCAN_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(exclusive_scan, 3, RAMJET_SUM_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(inclusive_scan_by_key, 4)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(exclusive_scan_by_key, 4)

}  // namespace RAMJET_ABI
}  // namespace ramjet
