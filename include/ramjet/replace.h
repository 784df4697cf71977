// Putting `new_value` in place of the items for which a predicate holds, or holds of their stencil.
// The forms that copy return the end of the output.
#pragma once

#include <ramjet/detail/map.h>
#include <ramjet/detail/write_through.h>

namespace ramjet {

namespace detail {

template <class Result, class T, class Test>
struct replaced {
  T new_value;
  Test test;

  RAMJET_EITHER_SIDE
  template <class Item, class... Stencil>
  RAMJET_HOST_DEVICE Result operator()(Item&& item, Stencil&&... stencil) {
    if constexpr (sizeof...(Stencil) == 0) {
      if (test(item)) return static_cast<Result>(new_value);
    } else {
      if (test(stencil...)) return static_cast<Result>(new_value);
    }
    return static_cast<Result>(item);
  }
};

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out, class Predicate, class T>
RAMJET_HOST_DEVICE auto replacing(const Predicate& predicate, const T& new_value) {
  auto test = detail::test_under<Policy>(predicate);
  return replaced<written_t<Out, value_t<In>>, plain_t<T>, decltype(test)>{new_value, test};
}

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out, class Predicate, class T>
RAMJET_HOST_DEVICE Out copy_replacing(Policy policy, const char* algorithm, const In& first,
                                      const In& last, const Out& result, const Predicate& predicate,
                                      const T& new_value) {
  return detail::elementwise(policy, algorithm,
                             ramjet::make_transform_iterator(
                                 first, detail::replacing<Policy, In, Out>(predicate, new_value)),
                             detail::length(algorithm, first, last), result);
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> It,
          multipass_iterator Stencil, item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE void replace_if(Policy policy, It first, It last, Stencil stencil,
                                   Predicate predicate, T new_value) {
  detail::assign_if(policy, "replace_if", ramjet::make_constant_iterator(new_value),
                    detail::length("replace_if", first, last), stencil, first, predicate);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> It,
          item_predicate<It> Predicate>
RAMJET_HOST_DEVICE void replace_if(Policy policy, It first, It last, Predicate predicate,
                                   T new_value) {
  ramjet::replace_if(policy, first, last, first, predicate, new_value);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> It, comparable_value<It> Old>
RAMJET_HOST_DEVICE void replace(Policy policy, It first, It last, Old old_value, T new_value) {
  detail::assign_if(policy, "replace", ramjet::make_constant_iterator(new_value),
                    detail::length("replace", first, last), first, first,
                    detail::equals<Policy>(old_value));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Stencil, class T,
          writable_iterator<const T> Out, item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE Out replace_copy_if(Policy policy, In first, In last, Stencil stencil,
                                       Out result, Predicate predicate, T new_value) {
  return detail::elementwise(
      policy, "replace_copy_if",
      detail::map<void, false>(first, stencil,
                               detail::replacing<Policy, In, Out>(predicate, new_value)),
      detail::length("replace_copy_if", first, last), result);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, class T, writable_iterator<const T> Out,
          item_predicate<In> Predicate>
RAMJET_HOST_DEVICE Out replace_copy_if(Policy policy, In first, In last, Out result,
                                       Predicate predicate, T new_value) {
  return detail::copy_replacing(policy, "replace_copy_if", first, last, result, predicate,
                                new_value);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, class T, writable_iterator<const T> Out,
          comparable_value<In> Old>
RAMJET_HOST_DEVICE Out replace_copy(Policy policy, In first, In last, Out result, Old old_value,
                                    T new_value) {
  return detail::copy_replacing(policy, "replace_copy", first, last, result,
                                detail::equals<Policy>(old_value), new_value);
}

RAMJET_WITH_NO_POLICY(replace_if, 3)
RAMJET_WITH_NO_POLICY(replace, 1)
RAMJET_WITH_NO_POLICY(replace_copy_if, 4)
RAMJET_WITH_NO_POLICY(replace_copy, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
