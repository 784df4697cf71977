#pragma once

#include <ramjet/uninitialized_copy.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Constructs n copies of `value`, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_output_iterator Out, std::copy_constructible T>
RAMJET_HOST_DEVICE Out uninitialized_fill_n(Policy policy, Out first, std::ptrdiff_t n, T value) {
  return detail::construct_n(policy, "uninitialized_fill_n", ramjet::make_constant_iterator(value),
                             n, first);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_output_iterator Out, std::copy_constructible T>
RAMJET_HOST_DEVICE void uninitialized_fill(Policy policy, Out first, Out last, T value) {
  detail::construct_n(policy, "uninitialized_fill", ramjet::make_constant_iterator(value),
                      detail::length("uninitialized_fill", first, last), first);
}

RAMJET_WITH_NO_POLICY(uninitialized_fill_n, 1)
RAMJET_WITH_NO_POLICY(uninitialized_fill, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
