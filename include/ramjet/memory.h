#pragma once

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

/// Room for n items where a policy runs, or for n bytes if there is no type. It is a device_ptr
/// under `device`, and else a raw pointer.
template <class T = void, execution_policy Policy>
auto malloc([[maybe_unused]] const Policy& policy, std::size_t n) {
  constexpr std::size_t item_bytes = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  if constexpr (std::derived_from<Policy, device_policy>) {
    return device_ptr<T>(
        static_cast<T*>(detail::allocate_on_device(policy, n, item_bytes, "malloc")));
  } else {
    if (n > PTRDIFF_MAX / item_bytes) throw std::bad_array_new_length();
    return static_cast<T*>(::operator new(n * item_bytes, detail::device_alignment));
  }
}

template <execution_policy Policy, class Pointer>
void free([[maybe_unused]] const Policy& policy, Pointer memory) {
  if constexpr (std::derived_from<Policy, device_policy>) {
    detail::free_on_device(policy, ramjet::raw_pointer_cast(memory));
  } else {
    ::operator delete(memory, detail::device_alignment);
  }
}

/// The same, with the number of items beside the pointer.
template <class T, execution_policy Policy>
auto get_temporary_buffer(const Policy& policy, std::ptrdiff_t n) {
  return ramjet::make_pair(ramjet::malloc<T>(policy, static_cast<std::size_t>(n)), n);
}

template <execution_policy Policy, class Pointer>
void return_temporary_buffer(const Policy& policy, Pointer memory, std::ptrdiff_t /*n*/) {
  ramjet::free(policy, memory);
}

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
