// What the searches in a sorted range share above the engines.
#pragma once

#include <ramjet/detail/host/bounds.h>
#include <ramjet/detail/natural_order.h>
#include <ramjet/detail/reduce.h>
#include <ramjet/detail/searches.h>
#include <ramjet/detail/two_ranges.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/bounds.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <template <class> class Search, class Policy, class In, class T, class Less>
RAMJET_HOST_DEVICE auto search_one(Policy policy, const char* algorithm, const In& first,
                                   const In& last, const T& value, const Less& comparison) {
  auto order = detail::order_under<Policy, value_t<In>, plain_t<T>>(comparison);
  using search = Search<decltype(order)>;
  using answer = typename search::answer;
  const index_t n = detail::length(algorithm, first, last);
  if (n == 0) return answer{};

  auto call = detail::begin_call(policy, algorithm);
  auto items = call.argument("first", first);
  search_in<decltype(items), search> find{items, n, {{order}}};
  if constexpr (runs_on_gpu<Policy>) {
    const auto answers = ramjet::make_transform_iterator(
        ramjet::make_constant_iterator(detail::plain_value(value)), find);
    return run_reduce(call, answers, 1, keep_first<answer>{});
  } else {
    return find(detail::plain_value(value));
  }
}

// Returns the end of the output.
RAMJET_EITHER_SIDE
template <template <class> class Search, class Policy, class In, class Needles, class Out,
          class Less>
RAMJET_HOST_DEVICE Out search_each(Policy policy, const char* algorithm, const In& first,
                                   const In& last, const Needles& values_first,
                                   const Needles& values_last, const Out& result,
                                   const Less& comparison) {
  const index_t n = detail::length(algorithm, first, last);
  const index_t count = detail::length(algorithm, values_first, values_last);
  if (count == 0) return result;

  auto call = detail::begin_call(policy, algorithm);
  auto items = call.argument("first", first, n == 0);
  auto needles = call.argument("values_first", values_first);
  auto out = call.argument("result", result);
  auto order = detail::order_under<Policy, value_t<In>, value_t<Needles>>(comparison);
  run_bounds(call, items, n, needles, count, out, Search<decltype(order)>{{order}});
  return detail::end_of(result, out, count);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
