// Merging two sorted ranges. Of equal keys, those of the first range come first. Each form returns
// the end of its output, which must not overlap the inputs.
#pragma once

#include <ramjet/detail/combine.h>

namespace ramjet {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_for_both<In1, In2> Out, order_between<In1, In2> Less = less<>>
RAMJET_HOST_DEVICE Out merge(Policy policy, In1 first1, In1 last1, In2 first2, In2 last2,
                             Out result, Less comparison = {}) {
  return detail::combine(policy, "merge", detail::make_keyed(first1), last1,
                         detail::make_keyed(first2), last2, detail::make_keyed(result), comparison,
                         detail::keep_all{})
      .first;
}

/// Each value goes where its key does.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys1, multipass_iterator Keys2,
          multipass_iterator Values1, multipass_iterator Values2,
          output_for_both<Keys1, Keys2> KeysOut, output_for_both<Values1, Values2> ValuesOut,
          order_between<Keys1, Keys2> Less = less<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> merge_by_key(Policy policy, Keys1 keys_first1,
                                                         Keys1 keys_last1, Keys2 keys_first2,
                                                         Keys2 keys_last2, Values1 values_first1,
                                                         Values2 values_first2, KeysOut keys_result,
                                                         ValuesOut values_result,
                                                         Less comparison = {}) {
  return detail::combine(policy, "merge_by_key", detail::make_keyed(keys_first1, values_first1),
                         keys_last1, detail::make_keyed(keys_first2, values_first2), keys_last2,
                         detail::make_keyed(keys_result, values_result), comparison,
                         detail::keep_all{});
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(merge, 5, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(merge_by_key, 8, RAMJET_ORDER_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
