#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/iterator/constant_iterator.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Assigns `value` to n items, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> Out>
RAMJET_HOST_DEVICE Out fill_n(Policy policy, Out first, std::ptrdiff_t n, T value) {
  return detail::elementwise(policy, "fill", ramjet::make_constant_iterator(value), n, first,
                             "first");
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> Out>
RAMJET_HOST_DEVICE void fill(Policy policy, Out first, Out last, T value) {
  ramjet::fill_n(policy, first, detail::length("fill", first, last), value);
}

template <class T, writable_iterator<const T> Out>
Out fill_n(Out first, std::ptrdiff_t n, T value) {
  return ramjet::fill_n(detail::policy_for(first), first, n, value);
}

template <class T, writable_iterator<const T> Out>
void fill(Out first, Out last, T value) {
  ramjet::fill(detail::policy_for(first), first, last, value);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
