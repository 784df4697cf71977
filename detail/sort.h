// What the sorts share above the engines.
#pragma once

#include <ramjet/detail/host/sort.h>
#include <ramjet/detail/keyed.h>
#include <ramjet/detail/natural_order.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/sort.h>
#endif

namespace ramjet::detail {
inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class Keys, class Values, class Less>
RAMJET_HOST_DEVICE void sort_range(Policy policy, const char* algorithm,
                                   const keyed<Keys, Values>& range, const Keys& last,
                                   const Less& comparison) {
  const index_t n = detail::length(algorithm, range.keys, last);
  if (n < 2) return;
  auto call = detail::begin_call(policy, algorithm);
  auto keys = call.argument(keyed<Keys, Values>::has_values ? "keys_first" : "first", range.keys);
  auto values = call.argument("values_first", range.values);
  run_sort(call, in_place{}, detail::make_keyed(keys, values), n,
           detail::order_under<Policy, value_t<Keys>>(comparison));
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
