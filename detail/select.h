// What the selections share above the engines. An engine copies the chosen items to one output, in
// order, and perhaps the others to a second. Either may be where the items are read from.
#pragma once

#include <ramjet/detail/adjacent.h>
#include <ramjet/detail/host/select.h>
#include <ramjet/detail/predicates.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/zip_iterator.h>
#include <ramjet/pair.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/select.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class T, class Test>
struct flag_item {
  Test test;

  RAMJET_EITHER_SIDE
  template <class Item>
  RAMJET_HOST_DEVICE flagged<T> operator()(Item&& item) {
    const bool chosen = test(item);
    return {item, chosen};
  }
};

template <class T>
struct pair_with_flag {
  RAMJET_EITHER_SIDE
  template <class Pair>
  RAMJET_HOST_DEVICE flagged<T> operator()(const Pair& pair) const {
    return {cstd::get<0>(pair), cstd::get<1>(pair)};
  }
};

// The items for which `predicate` gives the `Wanted` answer are chosen.
RAMJET_EITHER_SIDE
template <class Policy, bool Wanted, class In, class Predicate>
RAMJET_HOST_DEVICE auto choose(const In& first, const Predicate& predicate) {
  auto test = detail::test_under<Policy, Wanted>(predicate);
  return ramjet::make_transform_iterator(first, flag_item<value_t<In>, decltype(test)>{test});
}

// The same, where it is asked about the stencil.
RAMJET_EITHER_SIDE
template <class Policy, bool Wanted, class In, class Stencil, class Predicate>
RAMJET_HOST_DEVICE auto choose(const In& first, const Stencil& stencil,
                               const Predicate& predicate) {
  return ramjet::make_transform_iterator(
      ramjet::make_zip_iterator(first, detail::tested<Policy, Wanted>(stencil, predicate)),
      pair_with_flag<value_t<In>>{});
}

template <class T, class Differ>
struct flag_head {
  using result = flagged<T>;
  Differ differ;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE static result first(const T& item) { return {item, true}; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE result operator()(T& before, T& item) {
    const bool chosen = differ(before, item);
    return {item, chosen};
  }
};

// The first item of each run is chosen.
RAMJET_EITHER_SIDE
template <class In, class Differ>
RAMJET_HOST_DEVICE auto choose_heads(const In& first, const Differ& differ) {
  return adjacent_iterator<In, flag_head<value_t<In>, Differ>>(first, {differ});
}

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out>
RAMJET_HOST_DEVICE Out select(Policy policy, const char* algorithm, const In& items, index_t n,
                              const Out& result) {
  if (n == 0) return result;
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", items);
  auto out = call.output("result", result);
  no_output none;
  const index_t chosen = run_select(call, in, n, out, none);
  return detail::end_of(result, out, chosen);
}

// `asked` is a predicate, or a stencil and a predicate.
RAMJET_EITHER_SIDE
template <bool Wanted, class Policy, class In, class Out, class... Asked>
RAMJET_HOST_DEVICE Out select_where(Policy policy, const char* algorithm, const In& first,
                                    const In& last, const Out& result, const Asked&... asked) {
  return detail::select(policy, algorithm, detail::choose<Policy, Wanted>(first, asked...),
                        detail::length(algorithm, first, last), result);
}

RAMJET_EITHER_SIDE
template <class Policy, class In, class Chosen, class Others>
RAMJET_HOST_DEVICE pair<Chosen, Others> split(Policy policy, const char* algorithm, const In& items,
                                              index_t n, const Chosen& out_true,
                                              const Others& out_false) {
  if (n == 0) return {out_true, out_false};
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", items);
  auto to_true = call.output("out_true", out_true);
  auto to_false = call.output("out_false", out_false);
  const index_t chosen = run_select(call, in, n, to_true, to_false);
  return {detail::end_of(out_true, to_true, chosen),
          detail::end_of(out_false, to_false, n - chosen)};
}

// The others wait in a temporary until their place is known.
RAMJET_EITHER_SIDE
template <class Policy, class Range, class... Asked>
RAMJET_HOST_DEVICE Range split_in_place(Policy policy, const char* algorithm, const Range& first,
                                        const Range& last, const Asked&... asked) {
  const index_t n = detail::length(algorithm, first, last);
  if (n == 0) return first;
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", detail::choose<Policy, true>(first, asked...));
  const auto range = call.argument("first", first);
  const auto others = detail::room_for(call, range, n);
  auto to_true = range;
  auto to_false = others.data();
  const index_t chosen = run_select(call, in, n, to_true, to_false);
  if (chosen < n) run_copy(call, others.data(), n - chosen, detail::advanced(range, chosen));
  return detail::advanced(first, chosen);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
