// Set operations on two sorted ranges, which may hold duplicates. As in std::, the k-th copy of a
// key in the first range pairs with the k-th in the second, and a pair is written as its item of
// the first. In the `_by_key` forms, each value goes where its key does. Each form returns the end
// of its output, which must not overlap the inputs.
#pragma once

#include <ramjet/detail/combine.h>

namespace ramjet {

namespace detail {

RAMJET_HOST_DEVICE constexpr set_rule union_rule() {
  return {.first_alone = true, .second_alone = true, .pairs = true};
}

RAMJET_HOST_DEVICE constexpr set_rule intersection_rule() {
  return {.first_alone = false, .second_alone = false, .pairs = true};
}

RAMJET_HOST_DEVICE constexpr set_rule difference_rule() {
  return {.first_alone = true, .second_alone = false, .pairs = false};
}

RAMJET_HOST_DEVICE constexpr set_rule symmetric_difference_rule() {
  return {.first_alone = true, .second_alone = true, .pairs = false};
}

}  // namespace detail

inline namespace RAMJET_ABI {

/// Writes the pairs, and the items of either range that have no partner.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_for_both<In1, In2> Out, order_between<In1, In2> Less = less<>>
RAMJET_HOST_DEVICE Out set_union(Policy policy, In1 first1, In1 last1, In2 first2, In2 last2,
                                 Out result, Less comparison = {}) {
  return detail::combine(policy, "set_union", detail::make_keyed(first1), last1,
                         detail::make_keyed(first2), last2, detail::make_keyed(result), comparison,
                         detail::union_rule())
      .first;
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys1, multipass_iterator Keys2,
          multipass_iterator Values1, multipass_iterator Values2,
          output_for_both<Keys1, Keys2> KeysOut, output_for_both<Values1, Values2> ValuesOut,
          order_between<Keys1, Keys2> Less = less<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> set_union_by_key(
    Policy policy, Keys1 keys_first1, Keys1 keys_last1, Keys2 keys_first2, Keys2 keys_last2,
    Values1 values_first1, Values2 values_first2, KeysOut keys_result, ValuesOut values_result,
    Less comparison = {}) {
  return detail::combine(policy, "set_union_by_key", detail::make_keyed(keys_first1, values_first1),
                         keys_last1, detail::make_keyed(keys_first2, values_first2), keys_last2,
                         detail::make_keyed(keys_result, values_result), comparison,
                         detail::union_rule());
}

/// Writes the pairs.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_for_both<In1, In2> Out, order_between<In1, In2> Less = less<>>
RAMJET_HOST_DEVICE Out set_intersection(Policy policy, In1 first1, In1 last1, In2 first2, In2 last2,
                                        Out result, Less comparison = {}) {
  return detail::combine(policy, "set_intersection", detail::make_keyed(first1), last1,
                         detail::make_keyed(first2), last2, detail::make_keyed(result), comparison,
                         detail::intersection_rule())
      .first;
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys1, multipass_iterator Keys2,
          multipass_iterator Values1, output_for_both<Keys1, Keys2> KeysOut,
          writable_iterator<detail::value_t<Values1>> ValuesOut,
          order_between<Keys1, Keys2> Less = less<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> set_intersection_by_key(
    Policy policy, Keys1 keys_first1, Keys1 keys_last1, Keys2 keys_first2, Keys2 keys_last2,
    Values1 values_first1, KeysOut keys_result, ValuesOut values_result, Less comparison = {}) {
  return detail::combine(
      policy, "set_intersection_by_key", detail::make_keyed(keys_first1, values_first1), keys_last1,
      detail::make_keyed(keys_first2), keys_last2, detail::make_keyed(keys_result, values_result),
      comparison, detail::intersection_rule());
}

/// Writes the items of the first range that have no partner.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_for_both<In1, In2> Out, order_between<In1, In2> Less = less<>>
RAMJET_HOST_DEVICE Out set_difference(Policy policy, In1 first1, In1 last1, In2 first2, In2 last2,
                                      Out result, Less comparison = {}) {
  return detail::combine(policy, "set_difference", detail::make_keyed(first1), last1,
                         detail::make_keyed(first2), last2, detail::make_keyed(result), comparison,
                         detail::difference_rule())
      .first;
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys1, multipass_iterator Keys2,
          multipass_iterator Values1, multipass_iterator Values2,
          output_for_both<Keys1, Keys2> KeysOut, output_for_both<Values1, Values2> ValuesOut,
          order_between<Keys1, Keys2> Less = less<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> set_difference_by_key(
    Policy policy, Keys1 keys_first1, Keys1 keys_last1, Keys2 keys_first2, Keys2 keys_last2,
    Values1 values_first1, Values2 values_first2, KeysOut keys_result, ValuesOut values_result,
    Less comparison = {}) {
  return detail::combine(
      policy, "set_difference_by_key", detail::make_keyed(keys_first1, values_first1), keys_last1,
      detail::make_keyed(keys_first2, values_first2), keys_last2,
      detail::make_keyed(keys_result, values_result), comparison, detail::difference_rule());
}

/// Writes the items of either range that have no partner.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2,
          output_for_both<In1, In2> Out, order_between<In1, In2> Less = less<>>
RAMJET_HOST_DEVICE Out set_symmetric_difference(Policy policy, In1 first1, In1 last1, In2 first2,
                                                In2 last2, Out result, Less comparison = {}) {
  return detail::combine(policy, "set_symmetric_difference", detail::make_keyed(first1), last1,
                         detail::make_keyed(first2), last2, detail::make_keyed(result), comparison,
                         detail::symmetric_difference_rule())
      .first;
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys1, multipass_iterator Keys2,
          multipass_iterator Values1, multipass_iterator Values2,
          output_for_both<Keys1, Keys2> KeysOut, output_for_both<Values1, Values2> ValuesOut,
          order_between<Keys1, Keys2> Less = less<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> set_symmetric_difference_by_key(
    Policy policy, Keys1 keys_first1, Keys1 keys_last1, Keys2 keys_first2, Keys2 keys_last2,
    Values1 values_first1, Values2 values_first2, KeysOut keys_result, ValuesOut values_result,
    Less comparison = {}) {
  return detail::combine(policy, "set_symmetric_difference_by_key",
                         detail::make_keyed(keys_first1, values_first1), keys_last1,
                         detail::make_keyed(keys_first2, values_first2), keys_last2,
                         detail::make_keyed(keys_result, values_result), comparison,
                         detail::symmetric_difference_rule());
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_union, 5, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_union_by_key, 8, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_intersection, 5, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_intersection_by_key, 7, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_difference, 5, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_difference_by_key, 8, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_symmetric_difference, 5, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(set_symmetric_difference_by_key, 8, RAMJET_ORDER_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
