// Keeping the first item of each run of equal ones. Neighbours are compared, the left one first.
// Each form returns the end of what it keeps.
#pragma once

#include <ramjet/detail/reduce.h>
#include <ramjet/detail/select.h>

namespace ramjet {

namespace detail {

template <class Test>
struct test_keys {
  Test test;

  RAMJET_EITHER_SIDE
  template <class Pair>
  RAMJET_HOST_DEVICE bool operator()(Pair& a, Pair& b) {
    return test(cstd::get<0>(a), cstd::get<0>(b));
  }
};

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out, class Equal>
RAMJET_HOST_DEVICE Out select_heads(Policy policy, const char* algorithm, const In& first,
                                    const In& last, const Out& result, const Equal& equal) {
  return detail::select(policy, algorithm,
                        detail::choose_heads(first, detail::test_under<Policy, false>(equal)),
                        detail::length(algorithm, first, last), result);
}

RAMJET_EITHER_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> select_heads_by_key(
    Policy policy, const char* algorithm, const Keys& keys_first, const Keys& keys_last,
    const Values& values_first, const KeysOut& keys_result, const ValuesOut& values_result,
    const Equal& equal) {
  auto differ = detail::test_under<Policy, false>(equal);
  const auto heads = detail::choose_heads(ramjet::make_zip_iterator(keys_first, values_first),
                                          test_keys<decltype(differ)>{differ});
  const auto [keys_end, values_end] =
      detail::select(policy, algorithm, heads, detail::length(algorithm, keys_first, keys_last),
                     ramjet::make_zip_iterator(keys_result, values_result))
          .get_iterator_tuple();
  return {keys_end, values_end};
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out, pair_predicate<In> Equal = equal_to<>>
RAMJET_HOST_DEVICE Out unique_copy(Policy policy, In first, In last, Out result, Equal equal = {}) {
  return detail::select_heads(policy, "unique_copy", first, last, result, equal);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, pair_predicate<It> Equal = equal_to<>>
RAMJET_HOST_DEVICE It unique(Policy policy, It first, It last, Equal equal = {}) {
  return detail::select_heads(policy, "unique", first, last, first, equal);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut,
          writable_iterator<detail::value_t<Values>> ValuesOut,
          pair_predicate<Keys> Equal = equal_to<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> unique_by_key_copy(Policy policy, Keys keys_first,
                                                               Keys keys_last, Values values_first,
                                                               KeysOut keys_result,
                                                               ValuesOut values_result,
                                                               Equal equal = {}) {
  return detail::select_heads_by_key(policy, "unique_by_key_copy", keys_first, keys_last,
                                     values_first, keys_result, values_result, equal);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator Values,
          pair_predicate<Keys> Equal = equal_to<>>
RAMJET_HOST_DEVICE pair<Keys, Values> unique_by_key(Policy policy, Keys keys_first, Keys keys_last,
                                                    Values values_first, Equal equal = {}) {
  return detail::select_heads_by_key(policy, "unique_by_key", keys_first, keys_last, values_first,
                                     keys_first, values_first, equal);
}

/// Returns the number of runs.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, pair_predicate<In> Equal = equal_to<>>
RAMJET_HOST_DEVICE std::ptrdiff_t unique_count(Policy policy, In first, In last, Equal equal = {}) {
  return detail::reduce_n(
      policy, "unique_count",
      detail::neighbours_tested<true>(first, detail::test_under<Policy, false>(equal)),
      detail::length("unique_count", first, last), detail::no_seed{}, plus<>{});
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(unique_copy, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(unique, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(unique_by_key_copy, 5)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(unique_by_key, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(unique_count, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
