#pragma once

#include <ramjet/detail/transfer.h>

#include <algorithm>
#include <vector>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Copies n items to `result`, and returns its end. The ranges must not overlap.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out>
RAMJET_HOST_DEVICE Out copy_n(Policy policy, In first, std::ptrdiff_t n, Out result) {
  return detail::elementwise(policy, "copy_n", first, n, result);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out>
RAMJET_HOST_DEVICE Out copy(Policy policy, In first, In last, Out result) {
  return detail::elementwise(policy, "copy", first, detail::length("copy", first, last), result);
}

/// With no policy, either range may be on the host or on the device.
template <multipass_iterator In, writable_iterator<detail::value_t<In>> Out>
Out copy_n(In first, std::ptrdiff_t n, Out result) {
  const auto policy = detail::policy_for(first, result);
  if constexpr (detail::touches_device<In> || detail::touches_device<Out>) {
    return detail::transfer(policy, "copy", first, n, result);
  } else {
    return detail::elementwise(policy, "copy", first, n, result);
  }
}

template <readable_iterator In, writable_iterator<detail::value_t<In>> Out>
Out copy(In first, In last, Out result) {
  if constexpr (multipass_iterator<In>) {
    return ramjet::copy_n(first, detail::length("copy", first, last), result);
  } else {
    const std::vector<detail::value_t<In>> items(first, last);
    return ramjet::copy(items.begin(), items.end(), result);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
