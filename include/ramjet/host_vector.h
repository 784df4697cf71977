#pragma once

#include <ramjet/detail/basic_vector.h>
#include <ramjet/detail/with_vectors.h>

namespace ramjet {

/// std::vector, with copies to and from device_vector, and with no packing of bool.
template <class T, class Allocator = std::allocator<T>>
class host_vector : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;

  friend void swap(host_vector& a, host_vector& b) noexcept { a.swap(b); }
};

}  // namespace ramjet
