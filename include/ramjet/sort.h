// Sorting, and asking whether a range is sorted. Every sort is stable. Under `less` and `greater`
// alike, NaN comes last, and -0 ties with 0. A sort that cannot get its scratch changes nothing.
#pragma once

#include <ramjet/detail/find.h>
#include <ramjet/detail/sort.h>

namespace ramjet {

/// Its items can be read and written in any order.
template <class It>
concept sortable_iterator = indexed_iterator<It> && writable_iterator<It, detail::value_t<It>>;

namespace detail {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Less>
RAMJET_HOST_DEVICE In first_fall(Policy policy, const char* algorithm, const In& first,
                                 const In& last, const Less& comparison) {
  const auto falls = detail::neighbours_tested<false, true>(
      first, detail::order_under<Policy, value_t<In>>(comparison));
  return detail::advanced(
      first, detail::first_set(policy, algorithm, falls, detail::length(algorithm, first, last)));
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, sortable_iterator It, pair_predicate<It> Less = less<>>
RAMJET_HOST_DEVICE void sort(Policy policy, It first, It last, Less comparison = {}) {
  detail::sort_range(policy, "sort", detail::make_keyed(first), last, comparison);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, sortable_iterator It, pair_predicate<It> Less = less<>>
RAMJET_HOST_DEVICE void stable_sort(Policy policy, It first, It last, Less comparison = {}) {
  detail::sort_range(policy, "stable_sort", detail::make_keyed(first), last, comparison);
}

/// Each value goes where its key does.
RAMJET_EITHER_SIDE
template <execution_policy Policy, sortable_iterator Keys, sortable_iterator Values,
          pair_predicate<Keys> Less = less<>>
RAMJET_HOST_DEVICE void sort_by_key(Policy policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Less comparison = {}) {
  detail::sort_range(policy, "sort_by_key", detail::make_keyed(keys_first, values_first), keys_last,
                     comparison);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, sortable_iterator Keys, sortable_iterator Values,
          pair_predicate<Keys> Less = less<>>
RAMJET_HOST_DEVICE void stable_sort_by_key(Policy policy, Keys keys_first, Keys keys_last,
                                           Values values_first, Less comparison = {}) {
  detail::sort_range(policy, "stable_sort_by_key", detail::make_keyed(keys_first, values_first),
                     keys_last, comparison);
}

/// Returns the first item that is less than the one before it, or `last`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, pair_predicate<In> Less = less<>>
RAMJET_HOST_DEVICE In is_sorted_until(Policy policy, In first, In last, Less comparison = {}) {
  return detail::first_fall(policy, "is_sorted_until", first, last, comparison);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, pair_predicate<In> Less = less<>>
RAMJET_HOST_DEVICE bool is_sorted(Policy policy, In first, In last, Less comparison = {}) {
  return detail::first_fall(policy, "is_sorted", first, last, comparison) == last;
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(sort, 1, RAMJET_SORT_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(stable_sort, 1, RAMJET_SORT_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(sort_by_key, 3, RAMJET_SORT_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(stable_sort_by_key, 3, RAMJET_SORT_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(is_sorted_until, 1, RAMJET_ORDER_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(is_sorted, 1, RAMJET_ORDER_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
