// reduce_by_unsorted_key above the engines: a sort, of as little as may be, and a reduction of
// runs.
#pragma once

#include <ramjet/detail/host/groups.h>
#include <ramjet/detail/reduce_by_key.h>
#include <ramjet/detail/sort.h>
#include <ramjet/pair.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/groups.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class Order>
struct tie_under {
  Order order;

  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE bool operator()(A&& a, B&& b) {
    return !order(a, b) && !order(b, a);
  }
};

inline namespace RAMJET_ABI {

// Sorts keys into a temporary, each with a value or a partial result, and writes their groups.
template <class Call, class KeysOut, class ValuesOut, class Order, class Reduction>
struct group_writer {
  Call* call;
  KeysOut keys_out;
  ValuesOut values_out;
  Order order;
  Reduction reduction;
  index_t* groups;

  RAMJET_EITHER_SIDE
  template <class Key, class Value, class Source = in_place>
  RAMJET_HOST_DEVICE void operator()(Key* keys, Value* values, index_t n,
                                     const Source& source = {}) const {
    run_sort(*call, source, detail::make_keyed(keys, values), n, order);
    *groups = run_reduce_by_key(*call, keys, n, values, keys_out, values_out,
                                tie_under<Order>{order}, reduction);
  }
};

// Returns the number of groups.
RAMJET_EITHER_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Op>
RAMJET_HOST_DEVICE index_t reduce_groups(Policy policy, const char* algorithm,
                                         const Keys& keys_first, const Keys& keys_last,
                                         const Values& values_first, const KeysOut& keys_output,
                                         const ValuesOut& values_output, const Op& op) {
  const index_t n = detail::length(algorithm, keys_first, keys_last);
  if (n == 0) return 0;

  auto order = detail::order_under<Policy, value_t<Keys>>(less<>{});
  auto reduction =
      detail::reduction_under<Policy, value_t<Values>, value_t<ValuesOut>>(no_seed{}, op);
  auto call = detail::begin_call(policy, algorithm);
  auto keys = call.argument("keys_first", keys_first);
  auto values = call.argument("values_first", values_first);
  auto keys_out = call.argument("keys_output", keys_output);
  auto values_out = call.argument("values_output", values_output);

  index_t groups = 0;
  const group_writer<decltype(call), decltype(keys_out), decltype(values_out), decltype(order),
                     decltype(reduction)>
      finish{&call, keys_out, values_out, order, reduction, &groups};
  if (run_gather_groups(call, keys, n, values, order, reduction, finish)) return groups;

  const auto all_keys = detail::room_for(call, keys, n);
  const auto all_values = detail::room_for(call, values, n);
  finish(all_keys.data(), all_values.data(), n, detail::make_keyed(keys, values));
  return groups;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
