// Searching a sorted range. Each search has a form for one value, and one for a range of values in
// any order. That writes the answer for each, with positions in place of iterators, and returns the
// end of its output. A comparison only ever gets one item and one value, so their types may differ.
#pragma once

#include <ramjet/detail/bounds.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Returns the first item that is not before `value`, or `last`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, std::copy_constructible T,
          pair_predicate<In, detail::plain_t<T>*> Less = less<>>
RAMJET_HOST_DEVICE In lower_bound(Policy policy, In first, In last, T value, Less comparison = {}) {
  return detail::advanced(first, detail::search_one<detail::lower_search>(
                                     policy, "lower_bound", first, last, value, comparison));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Values,
          writable_iterator<std::ptrdiff_t> Out, pair_predicate<In, Values> Less = less<>>
RAMJET_HOST_DEVICE Out lower_bound(Policy policy, In first, In last, Values values_first,
                                   Values values_last, Out result, Less comparison = {}) {
  return detail::search_each<detail::lower_search>(policy, "lower_bound", first, last, values_first,
                                                   values_last, result, comparison);
}

/// Returns the first item that is after `value`, or `last`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, std::copy_constructible T,
          pair_predicate<detail::plain_t<T>*, In> Less = less<>>
RAMJET_HOST_DEVICE In upper_bound(Policy policy, In first, In last, T value, Less comparison = {}) {
  return detail::advanced(first, detail::search_one<detail::upper_search>(
                                     policy, "upper_bound", first, last, value, comparison));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Values,
          writable_iterator<std::ptrdiff_t> Out, pair_predicate<Values, In> Less = less<>>
RAMJET_HOST_DEVICE Out upper_bound(Policy policy, In first, In last, Values values_first,
                                   Values values_last, Out result, Less comparison = {}) {
  return detail::search_each<detail::upper_search>(policy, "upper_bound", first, last, values_first,
                                                   values_last, result, comparison);
}

/// Says whether some item is neither before nor after `value`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, std::copy_constructible T,
          order_between<In, detail::plain_t<T>*> Less = less<>>
RAMJET_HOST_DEVICE bool binary_search(Policy policy, In first, In last, T value,
                                      Less comparison = {}) {
  return detail::search_one<detail::presence_search>(policy, "binary_search", first, last, value,
                                                     comparison);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Values,
          writable_iterator<bool> Out, order_between<In, Values> Less = less<>>
RAMJET_HOST_DEVICE Out binary_search(Policy policy, In first, In last, Values values_first,
                                     Values values_last, Out result, Less comparison = {}) {
  return detail::search_each<detail::presence_search>(
      policy, "binary_search", first, last, values_first, values_last, result, comparison);
}

/// Returns the lower bound and the upper.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, std::copy_constructible T,
          order_between<In, detail::plain_t<T>*> Less = less<>>
RAMJET_HOST_DEVICE pair<In, In> equal_range(Policy policy, In first, In last, T value,
                                            Less comparison = {}) {
  const auto bounds = detail::search_one<detail::range_search>(policy, "equal_range", first, last,
                                                               value, comparison);
  return {detail::advanced(first, bounds.first), detail::advanced(first, bounds.second)};
}

/// Writes a pair of positions for each value, which a zip of two outputs can take.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Values,
          writable_iterator<pair<std::ptrdiff_t, std::ptrdiff_t>> Out,
          order_between<In, Values> Less = less<>>
RAMJET_HOST_DEVICE Out equal_range(Policy policy, In first, In last, Values values_first,
                                   Values values_last, Out result, Less comparison = {}) {
  return detail::search_each<detail::range_search>(policy, "equal_range", first, last, values_first,
                                                   values_last, result, comparison);
}

// A lone value does not choose the policy, even if it is a pointer.
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(lower_bound, (sizeof...(Rest) < 4 ? 2 : 5),
                                     RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(upper_bound, (sizeof...(Rest) < 4 ? 2 : 5),
                                     RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(binary_search, (sizeof...(Rest) < 4 ? 2 : 5),
                                     RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(equal_range, (sizeof...(Rest) < 4 ? 2 : 5),
                                     RAMJET_ORDER_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
