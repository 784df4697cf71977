#pragma once

#include <ramjet/device_allocator.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// Thrust's name for an allocator to derive from.
template <class T>
class device_malloc_allocator : public device_allocator<T> {
 public:
  template <class U>
  struct rebind {
    using other = device_malloc_allocator<U>;
  };

  using device_allocator<T>::device_allocator;

  [[nodiscard]] device_ptr<T> address(device_reference<T> item) const { return &item; }
  [[nodiscard]] device_ptr<const T> address(device_reference<const T> item) const { return &item; }
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
