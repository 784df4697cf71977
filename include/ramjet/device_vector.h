#pragma once

#include <ramjet/detail/basic_vector.h>
#include <ramjet/detail/with_vectors.h>

namespace ramjet {

namespace detail::exposed {

// A user's allocator of device memory, whose pointers are raw ones or Thrust's.
template <class Allocator>
struct as_device_allocator : Allocator {
  using value_type = typename Allocator::value_type;
  using pointer = device_ptr<value_type>;
  using const_pointer = device_ptr<const value_type>;

  using Allocator::Allocator;
  as_device_allocator() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for that allocator
  as_device_allocator(const Allocator& allocator) : Allocator(allocator) {}

  pointer allocate(std::size_t n) {
    return pointer(ramjet::raw_pointer_cast(Allocator::allocate(n)));
  }

  void deallocate(pointer memory, std::size_t n) {
    Allocator::deallocate(decltype(Allocator::allocate(n))(memory.get()), n);
  }
};

template <class T, class Allocator>
using device_vector_base = basic_vector<
    T, std::conditional_t<our_device_pointer<typename std::allocator_traits<Allocator>::pointer>,
                          Allocator, as_device_allocator<Allocator>>>;

}  // namespace detail::exposed

inline namespace RAMJET_DEVICE_TYPES {

/// std::vector in device memory. Give `device.on(stream)` as a constructor's last argument, and all
/// its work goes to that stream, which must outlive it.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::device_vector_base<T, Allocator> {
 public:
  using device_vector::basic_vector::basic_vector;
  using detail::device_vector_base<T, Allocator>::operator=;

  friend void swap(device_vector& a, device_vector& b) noexcept { a.swap(b); }
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
