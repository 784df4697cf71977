#pragma once

#include <ramjet/device_allocator.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// Thrust's name for an allocator to derive from.
template <class T>
class device_malloc_allocator : public device_allocator<T> {
 public:
  using device_allocator<T>::device_allocator;
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
