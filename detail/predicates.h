// A user's functors, made ready to go inside our own.
#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/iterator/transform_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Says yes or no to an item of `It`.
template <class Predicate, class It>
concept item_predicate = detail::callable_with<Predicate, detail::argument_t<It>>;

/// Says yes or no to an item of `A` with one of `B`.
template <class Predicate, class A, class B = A>
concept pair_predicate =
    detail::callable_with<Predicate, detail::argument_t<A>, detail::argument_t<B>>;

}  // namespace ramjet

namespace ramjet::detail {

// call.argument() finds only the functors that an iterator holds itself. `Result` is for a lambda
// that hides its own.
RAMJET_EITHER_SIDE
template <class Policy, class Result, class F>
RAMJET_HOST_DEVICE auto callable_under(const F& f) {
  auto visible = detail::with_visible_result<Result, false>(f);
#if defined(RAMJET_HAS_KERNELS)
  if constexpr (runs_on_gpu<Policy>) {
    return cuda::on_device(visible);
  } else
#endif
  {
    return visible;
  }
}

// Whether `f` gives the `Wanted` answer.
template <bool Wanted, class F>
struct answers {
  F f;

  RAMJET_EITHER_SIDE
  template <class... Items>
  RAMJET_HOST_DEVICE bool operator()(Items&&... items) {
    return static_cast<bool>(f(items...)) == Wanted;
  }
};

RAMJET_EITHER_SIDE
template <class Policy, bool Wanted = true, class F>
RAMJET_HOST_DEVICE auto test_under(const F& f) {
  auto callable = detail::callable_under<Policy, bool>(f);
  return answers<Wanted, decltype(callable)>{callable};
}

// Whether `predicate` gives the `Wanted` answer, for each item.
RAMJET_EITHER_SIDE
template <class Policy, bool Wanted = true, class It, class Predicate>
RAMJET_HOST_DEVICE auto tested(const It& first, const Predicate& predicate) {
  return ramjet::make_transform_iterator(first, detail::test_under<Policy, Wanted>(predicate));
}

template <class Equal, class T>
struct equal_to_value {
  Equal equal;
  T value;

  RAMJET_EITHER_SIDE
  template <class Item>
  RAMJET_HOST_DEVICE bool operator()(const Item& item) {
    return equal(item, value);
  }
};

RAMJET_EITHER_SIDE
template <class Policy, class T>
RAMJET_HOST_DEVICE auto equals(const T& value) {
  auto equal = detail::test_under<Policy>(equal_to<>{});
  return equal_to_value<decltype(equal), plain_t<T>>{equal, detail::plain_value(value)};
}

// The type in which to hand `Out` a value: its own, if it has one.
template <class Out, class Otherwise>
using written_t = std::conditional_t<std::is_void_v<value_t<Out>>, Otherwise, value_t<Out>>;

}  // namespace ramjet::detail

namespace ramjet {

/// An item of `It` can be compared with it by `==`.
template <class T, class It>
concept comparable_value = std::copy_constructible<T> &&
                           std::invocable<equal_to<>, detail::value_t<It>&, detail::plain_t<T>&>;

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
