#pragma once

#include <ramjet/detail/basic_vector.h>
#include <ramjet/memory.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// std::vector in device memory. Give `device.on(stream)` as a constructor's last argument, and all
/// its work goes to that stream, which must outlive it.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;

  friend void swap(device_vector& a, device_vector& b) noexcept { a.swap(b); }
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
