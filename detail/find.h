// What the searches and the extrema share above the engines.
#pragma once

#include <ramjet/detail/adjacent.h>
#include <ramjet/detail/host/leaders.h>
#include <ramjet/detail/map.h>
#include <ramjet/detail/predicates.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/leaders.h>
#endif

namespace ramjet::detail {

// Stands for the comparison of a call that names none.
struct default_less : less<> {};

inline namespace RAMJET_ABI {

// The place of the first of n flags that is set, or n.
RAMJET_EITHER_SIDE
template <class Policy, class Flags>
RAMJET_HOST_DEVICE index_t first_set(Policy policy, const char* algorithm, const Flags& flags,
                                     index_t n) {
  if (n == 0) return 0;
  auto call = detail::begin_call(policy, algorithm);
  return run_find(call, call.argument("first", flags), n);
}

// The first item for which `predicate` gives the `Wanted` answer, or `last`.
RAMJET_EITHER_SIDE
template <bool Wanted, class Policy, class In, class Predicate>
RAMJET_HOST_DEVICE In first_with(Policy policy, const char* algorithm, const In& first,
                                 const In& last, const Predicate& predicate) {
  return detail::advanced(
      first, detail::first_set(policy, algorithm, detail::tested<Policy, Wanted>(first, predicate),
                               detail::length(algorithm, first, last)));
}

// The place of the first of n pairs that are not equal, or n.
RAMJET_EITHER_SIDE
template <class Policy, class In1, class In2, class Equal>
RAMJET_HOST_DEVICE index_t first_unequal(Policy policy, const char* algorithm, const In1& first1,
                                         const In2& first2, index_t n, const Equal& equal) {
  return detail::first_set(
      policy, algorithm,
      detail::map<bool, false>(first1, first2, detail::test_under<Policy, false>(equal)), n);
}

// The place of the least item, or the greatest, for each of `Greatest`. With no items they are 0.
RAMJET_EITHER_SIDE
template <bool... Greatest, class Policy, class In, class Less>
RAMJET_HOST_DEVICE chunk<index_t, sizeof...(Greatest)> extremes(Policy policy,
                                                                const char* algorithm,
                                                                const In& first, const In& last,
                                                                const Less& comparison) {
  const index_t n = detail::length(algorithm, first, last);
  if (n == 0) return {};
  constexpr bool by_default = std::same_as<Less, default_less>;
  constexpr bool nan_wins = by_default && real_number<value_t<In>> && !std::integral<value_t<In>>;
  auto test =
      detail::test_under<Policy, true, std::conditional_t<by_default, less<>, Less>>(comparison);
  auto call = detail::begin_call(policy, algorithm);
  return run_contest(call, call.argument("first", first), n,
                     extreme_contest<decltype(test), nan_wins, Greatest...>{test});
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
