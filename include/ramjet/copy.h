#pragma once

#include <ramjet/detail/select.h>
#include <ramjet/detail/transfer.h>

#include <algorithm>
#include <vector>

namespace ramjet {

namespace detail {
inline namespace RAMJET_ABI {

template <class In, class Out>
Out copy_anywhere(const char* algorithm, const In& first, index_t n, const Out& result) {
  const auto policy = detail::policy_for(first, result);
  if constexpr (touches_device<In> || touches_device<Out>) {
    return detail::transfer(policy, algorithm, first, n, result);
  } else {
    return detail::elementwise(policy, algorithm, first, n, result);
  }
}

}  // namespace RAMJET_ABI
}  // namespace detail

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
  return detail::copy_anywhere("copy_n", first, n, result);
}

template <readable_iterator In, writable_iterator<detail::value_t<In>> Out>
Out copy(In first, In last, Out result) {
  if constexpr (multipass_iterator<In>) {
    return detail::copy_anywhere("copy", first, detail::length("copy", first, last), result);
  } else {
    const std::vector<detail::value_t<In>> items(first, last);
    return ramjet::copy(items.begin(), items.end(), result);
  }
}

/// Copies the items for which `predicate` holds, in order, and returns the end of the output.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In,
          writable_iterator<detail::value_t<In>> Out, item_predicate<In> Predicate>
RAMJET_HOST_DEVICE Out copy_if(Policy policy, In first, In last, Out result, Predicate predicate) {
  return detail::select_where<true>(policy, "copy_if", first, last, result, predicate);
}

/// The same where it holds of stencil[i].
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_iterator Stencil,
          writable_iterator<detail::value_t<In>> Out, item_predicate<Stencil> Predicate>
RAMJET_HOST_DEVICE Out copy_if(Policy policy, In first, In last, Stencil stencil, Out result,
                               Predicate predicate) {
  return detail::select_where<true>(policy, "copy_if", first, last, result, stencil, predicate);
}

RAMJET_OTHERWISE(copy_n)
RAMJET_OTHERWISE(copy)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(copy_if, 4)

}  // namespace RAMJET_ABI
}  // namespace ramjet
