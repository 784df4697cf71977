#pragma once

#include <ramjet/detail/pointer.h>
#include <ramjet/detail/policy_bytes.h>
#include <ramjet/device_allocator.h>
#include <ramjet/device_ptr.h>
#include <ramjet/pair.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// The bytes of scratch that are cached for the current GPU.
inline std::size_t cached_scratch_bytes() {
#if defined(RAMJET_DEVICE_IS_HOST)
  return 0;
#else
  return detail::cuda::cached_bytes("cached_scratch_bytes");
#endif
}

/// Frees that scratch, once any async calls that use it have ended.
inline void release_scratch() {
#if !defined(RAMJET_DEVICE_IS_HOST)
  detail::cuda::release_workspaces("release_scratch");
#endif
}

/// Room for n items where a policy runs, or for n bytes if there is no type.
template <class T = void, execution_policy Policy>
pointer<T, Policy> malloc([[maybe_unused]] const Policy& policy, std::size_t n) {
  constexpr std::size_t item_bytes = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  if constexpr (detail::runs_as<Policy, device_policy>) {
    return detail::pointer_cast<pointer<T, Policy>>(
        detail::allocate_on_device(detail::plain_policy(policy), n, item_bytes, "malloc"));
  } else {
    return detail::pointer_cast<pointer<T, Policy>>(
        ::operator new(detail::bytes_for(n, item_bytes), detail::device_alignment));
  }
}

template <execution_policy Policy, class Pointer>
void free([[maybe_unused]] const Policy& policy, Pointer memory) {
  if constexpr (detail::runs_as<Policy, device_policy>) {
    detail::free_on_device(detail::plain_policy(policy), ramjet::raw_pointer_cast(memory));
  } else {
    ::operator delete(ramjet::raw_pointer_cast(memory), detail::device_alignment);
  }
}

/// Room for n items, and n. It is from the policy's allocator if there is one.
template <class T, execution_policy Policy>
pair<pointer<T, Policy>, std::ptrdiff_t> get_temporary_buffer(const Policy& policy,
                                                              std::ptrdiff_t n) {
  const auto size = static_cast<std::size_t>(n);
  if constexpr (detail::has_allocator<detail::plain_policy_t<Policy>>) {
    void* const raw = detail::policy_bytes(detail::plain_policy(policy), alignof(T))
                          .allocate(detail::bytes_for(size, sizeof(T)));
    return {detail::pointer_cast<pointer<T, Policy>>(raw), n};
  } else {
    return {ramjet::malloc<T>(policy, size), n};
  }
}

template <execution_policy Policy, class Pointer>
void return_temporary_buffer(const Policy& policy, Pointer memory,
                             [[maybe_unused]] std::ptrdiff_t n) {
  if constexpr (detail::has_allocator<detail::plain_policy_t<Policy>>) {
    using T = detail::value_t<Pointer>;
    detail::policy_bytes(detail::plain_policy(policy), alignof(T))
        .deallocate(ramjet::raw_pointer_cast(memory), static_cast<std::size_t>(n) * sizeof(T));
  } else {
    ramjet::free(policy, memory);
  }
}

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
