#pragma once

#include <ramjet/uninitialized_copy.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Constructs n copies of `value`, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Out, std::copy_constructible T>
RAMJET_HOST_DEVICE Out uninitialized_fill_n(Policy policy, Out first, std::ptrdiff_t n, T value) {
  return ramjet::uninitialized_copy_n(policy, ramjet::make_constant_iterator(value), n, first);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Out, std::copy_constructible T>
RAMJET_HOST_DEVICE void uninitialized_fill(Policy policy, Out first, Out last, T value) {
  ramjet::uninitialized_fill_n(policy, first, detail::length("uninitialized_fill", first, last),
                               value);
}

RAMJET_WITH_NO_POLICY(uninitialized_fill_n, 1)
RAMJET_WITH_NO_POLICY(uninitialized_fill, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
