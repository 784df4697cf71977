#pragma once

#include <ramjet/detail/groups.h>

namespace ramjet {

/// `<` orders its items.
template <class It>
concept ordered_iterator = multipass_iterator<It> && pair_predicate<less<>, It>;

inline namespace RAMJET_ABI {

/// For each distinct key, in ascending order, writes its first copy and the reduction of its values
/// in the order of the input. Keys are the same if neither is less, and all NaNs are one key, which
/// comes last. The inputs are not changed. Returns the ends of the outputs.
RAMJET_EITHER_SIDE
template <execution_policy Policy, ordered_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, output_iterator ValuesOut,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_unsorted_key(
    Policy policy, Keys keys_first, Keys keys_last, Values values_first, KeysOut keys_output,
    ValuesOut values_output, Op op = {}) {
  const detail::index_t groups =
      detail::reduce_groups(policy, "reduce_by_unsorted_key", keys_first, keys_last, values_first,
                            keys_output, values_output, op);
  return {detail::advanced(keys_output, groups), detail::advanced(values_output, groups)};
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(reduce_by_unsorted_key, 5, RAMJET_SCAN_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
