#pragma once

#include <ramjet/device_allocator.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// Room for n items, or for n bytes if there is no type.
template <class T = void>
device_ptr<T> device_malloc(std::size_t n) {
  return device_ptr<T>(static_cast<T*>(detail::allocate_on_device(
      {}, n, sizeof(std::conditional_t<std::is_void_v<T>, char, T>), "device_malloc")));
}

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
