#pragma once

#include <ramjet/copy.h>
#include <ramjet/detail/write_through.h>

#include <new>

namespace ramjet {

namespace detail {

struct construct_there {
  RAMJET_EITHER_SIDE
  template <class It, class Source>
  RAMJET_HOST_DEVICE void operator()(It place, const Source& source) const {
    ::new (static_cast<void*>(cstd::addressof(*place))) value_t<It>(source);
  }
};

// Assigning to these is the same as constructing them, or else there is no other way to write them.
template <class Out>
concept assigned_when_new =
    std::is_trivially_copyable_v<value_t<Out>> || !std::is_reference_v<reference_t<lowered_t<Out>>>;

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class Out>
RAMJET_HOST_DEVICE Out construct_n(Policy policy, const char* algorithm, const In& first, index_t n,
                                   const Out& result) {
  if constexpr (assigned_when_new<Out> && writable_iterator<Out, value_t<In>>) {
    return detail::elementwise(policy, algorithm, first, n, result);
  } else {
    return detail::visit(policy, algorithm, first, n, result, construct_there{});
  }
}

template <class In, class Out>
Out construct_anywhere(const char* algorithm, const In& first, index_t n, const Out& result) {
  if constexpr (assigned_when_new<Out> && writable_iterator<Out, value_t<In>>) {
    return detail::copy_anywhere(algorithm, first, n, result);
  } else {
    return detail::construct_n(detail::policy_for(first, result), algorithm, first, n, result);
  }
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

/// Constructs copies of n items at `result`, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_output_iterator Out>
  requires std::constructible_from<detail::value_t<Out>, detail::value_t<In>&>
RAMJET_HOST_DEVICE Out uninitialized_copy_n(Policy policy, In first, std::ptrdiff_t n, Out result) {
  return detail::construct_n(policy, "uninitialized_copy_n", first, n, result);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, multipass_output_iterator Out>
RAMJET_HOST_DEVICE Out uninitialized_copy(Policy policy, In first, In last, Out result) {
  return detail::construct_n(policy, "uninitialized_copy", first,
                             detail::length("uninitialized_copy", first, last), result);
}

/// With no policy, items that are plain bytes may go between the host and the device.
template <multipass_iterator In, multipass_output_iterator Out>
Out uninitialized_copy_n(In first, std::ptrdiff_t n, Out result) {
  return detail::construct_anywhere("uninitialized_copy_n", first, n, result);
}

template <multipass_iterator In, multipass_output_iterator Out>
Out uninitialized_copy(In first, In last, Out result) {
  return detail::construct_anywhere("uninitialized_copy", first,
                                    detail::length("uninitialized_copy", first, last), result);
}

RAMJET_OTHERWISE(uninitialized_copy_n)
RAMJET_OTHERWISE(uninitialized_copy)

}  // namespace RAMJET_ABI
}  // namespace ramjet
