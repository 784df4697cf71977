#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/iterator/constant_iterator.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Assigns `value` to n items, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> Out>
RAMJET_HOST_DEVICE Out fill_n(Policy policy, Out first, std::ptrdiff_t n, T value) {
  return detail::elementwise(policy, "fill_n", ramjet::make_constant_iterator(value), n, first,
                             "first");
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, class T, writable_iterator<const T> Out>
RAMJET_HOST_DEVICE void fill(Policy policy, Out first, Out last, T value) {
  detail::elementwise(policy, "fill", ramjet::make_constant_iterator(value),
                      detail::length("fill", first, last), first, "first");
}

RAMJET_WITH_NO_POLICY(fill_n, 1)
RAMJET_WITH_NO_POLICY(fill, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
