// What the merges and the set operations share above the engines.
#pragma once

#include <ramjet/detail/host/merge.h>
#include <ramjet/detail/host/set_operation.h>
#include <ramjet/detail/natural_order.h>
#include <ramjet/detail/two_ranges.h>
#include <ramjet/pair.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/merge.h>
#include <ramjet/detail/cuda/set_operation.h>
#endif

namespace ramjet::detail {

// Stands for the rule of a merge, which pairs nothing.
struct keep_all {};

inline namespace RAMJET_ABI {

// Returns the ends of the output's keys and values.
RAMJET_EITHER_SIDE
template <class Policy, class A, class B, class KeysOut, class ValuesOut, class Less, class Rule>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> combine(
    Policy policy, const char* algorithm, const A& first1, const typename A::key_iterator& last1,
    const B& first2, const typename B::key_iterator& last2, const keyed<KeysOut, ValuesOut>& result,
    const Less& comparison, [[maybe_unused]] Rule rule) {
  const index_t a_count = detail::length(algorithm, first1.keys, last1);
  const index_t b_count = detail::length(algorithm, first2.keys, last2);
  if (a_count + b_count == 0) return {result.keys, result.values};

  constexpr bool by_key = A::has_values;
  auto call = detail::begin_call(policy, algorithm);
  auto a = detail::make_keyed(
      call.argument(by_key ? "keys_first1" : "first1", first1.keys, a_count == 0),
      call.argument("values_first1", first1.values, a_count == 0));
  auto b = detail::make_keyed(
      call.argument(by_key ? "keys_first2" : "first2", first2.keys, b_count == 0),
      call.argument("values_first2", first2.values, b_count == 0));
  auto out = detail::make_keyed(call.output(by_key ? "keys_result" : "result", result.keys),
                                call.output("values_result", result.values));
  auto order = detail::order_under<Policy, value_t<typename A::key_iterator>,
                                   value_t<typename B::key_iterator>>(comparison);

  index_t written = a_count + b_count;
  if constexpr (std::same_as<Rule, keep_all>) {
    require(!detail::is_null(result.keys) && !detail::is_null(result.values), algorithm,
            "the output is a null pointer");
    run_merge(call, a, a_count, b, b_count, out, order);
  } else {
    written = run_set_operation(call, a, a_count, b, b_count, out, order, rule);
  }
  return {detail::end_of(result.keys, out.keys, written),
          detail::end_of(result.values, out.values, written)};
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
