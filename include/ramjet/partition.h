// Putting the items for which a predicate holds, or holds of their stencil, before the others.
// Every form is stable. Those in place return the first of the others, and those that copy return
// the ends of both outputs.
#pragma once

#include <ramjet/detail/find.h>
#include <ramjet/detail/select.h>

namespace ramjet {

namespace detail {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class True, class False, class Predicate>
RAMJET_HOST_DEVICE pair<True, False> split_copy(Policy policy, const char* algorithm,
                                                const In& first, const In& last,
                                                const True& out_true, const False& out_false,
                                                const Predicate& predicate) {
  return detail::split(policy, algorithm, detail::choose<Policy, true>(first, predicate),
                       detail::length(algorithm, first, last), out_true, out_false);
}

RAMJET_EITHER_SIDE
template <class Policy, class In, class Stencil, class True, class False, class Predicate>
RAMJET_HOST_DEVICE pair<True, False> split_copy(Policy policy, const char* algorithm,
                                                const In& first, const In& last,
                                                const Stencil& stencil, const True& out_true,
                                                const False& out_false,
                                                const Predicate& predicate) {
  return detail::split(policy, algorithm, detail::choose<Policy, true>(first, stencil, predicate),
                       detail::length(algorithm, first, last), out_true, out_false);
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, item_predicate<It> Predicate>
RAMJET_HOST_DEVICE It stable_partition(Policy policy, It first, It last, Predicate predicate) {
  return detail::split_in_place(policy, "stable_partition", first, last, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator It, multipass_iterator Stencil,
          item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE It stable_partition(Policy policy, It first, It last, Stencil stencil,
                                       Predicate predicate) {
  return detail::split_in_place(policy, "stable_partition", first, last, stencil, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> True, writable_iterator<detail::value_t<In>> False,
          item_predicate<In> Predicate>
RAMJET_HOST_DEVICE pair<True, False> stable_partition_copy(Policy policy, In first, In last,
                                                           True out_true, False out_false,
                                                           Predicate predicate) {
  return detail::split_copy(policy, "stable_partition_copy", first, last, out_true, out_false,
                            predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Stencil,
          writable_iterator<detail::value_t<In>> True, writable_iterator<detail::value_t<In>> False,
          item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE pair<True, False> stable_partition_copy(Policy policy, In first, In last,
                                                           Stencil stencil, True out_true,
                                                           False out_false, Predicate predicate) {
  return detail::split_copy(policy, "stable_partition_copy", first, last, stencil, out_true,
                            out_false, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class... Rest>
RAMJET_HOST_DEVICE auto partition(Policy policy, Rest... rest)
    -> decltype(ramjet::stable_partition(policy, rest...)) {
  return detail::split_in_place(policy, "partition", rest...);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class... Rest>
RAMJET_HOST_DEVICE auto partition_copy(Policy policy, Rest... rest)
    -> decltype(ramjet::stable_partition_copy(policy, rest...)) {
  return detail::split_copy(policy, "partition_copy", rest...);
}

/// Returns the first item for which `predicate` does not hold, or `last`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE In partition_point(Policy policy, In first, In last, Predicate predicate) {
  return detail::first_with<false>(policy, "partition_point", first, last, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE bool is_partitioned(Policy policy, In first, In last, Predicate predicate) {
  const auto rises =
      detail::neighbours_tested<false>(detail::tested<Policy>(first, predicate), less<bool>{});
  const detail::index_t n = detail::length("is_partitioned", first, last);
  return detail::first_set(policy, "is_partitioned", rises, n) == n;
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(stable_partition, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(stable_partition_copy, 5)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(partition, 3)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(partition_copy, 5)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(partition_point, 1)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(is_partitioned, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
