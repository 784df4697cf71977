#pragma once

#include <ramjet/detail/basic_vector.h>
#include <ramjet/detail/with_vectors.h>
#include <ramjet/universal_allocator.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// std::vector in memory that the host and the device can both use. Its own members run on the
/// host, so async calls on its items must have ended first.
template <class T, class Allocator = universal_allocator<T>>
class universal_vector : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;

  friend void swap(universal_vector& a, universal_vector& b) noexcept { a.swap(b); }
};

template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
