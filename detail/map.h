// The iterators through which algorithms apply a user's functor.
#pragma once

#include <ramjet/detail/reduction.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

namespace ramjet::detail {

// `Result` and `Exact` matter only for a lambda that hides its result: see assume_result.

RAMJET_EITHER_SIDE
template <class Result, bool Exact, class It, class F>
RAMJET_HOST_DEVICE auto map(const It& it, const F& f) {
  return ramjet::make_transform_iterator(it, detail::with_visible_result<Result, Exact>(f));
}

RAMJET_EITHER_SIDE
template <class Result, bool Exact, class A, class B, class F>
RAMJET_HOST_DEVICE auto map(const A& a, const B& b, const F& f) {
  auto visible = detail::with_visible_result<Result, Exact>(f);
  return ramjet::make_transform_iterator(ramjet::make_zip_iterator(a, b),
                                         spread_pair<decltype(visible)>{visible});
}

// What a reduction of `F`'s results returns.
template <class Op, class Init, class F, class... Its>
using mapped_accumulator_t =
    accumulator_t<Op, plain_t<Init>, result_or_t<plain_t<Init>, F, argument_t<Its>...>>;

}  // namespace ramjet::detail

namespace ramjet {

/// `op` reduces an Init and what `transform` makes of In's items. A lambda that hides its result is
/// taken to return an Assumed.
template <class Op, class Init, class Transform, class In, class Assumed = detail::plain_t<Init>>
concept transformed_reduction_operator =
    reduction_operator<Op, detail::plain_t<Init>,
                       detail::result_or_t<Assumed, Transform, detail::argument_t<In>>>;

}  // namespace ramjet
