#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/device_reference.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// A pointer to device memory, which host code may dereference too. It knows the stream on which
/// its memory is used: host accesses go there, and so do calls that name no policy.
template <class T>
class device_ptr
    : public detail::iterator_base<device_ptr<T>, T*, std::remove_cv_t<T>, device_reference<T>> {
 public:
  using pointer = device_ptr;
  using element_type = T;
  static constexpr unsigned touches = detail::memory::device;

  device_ptr() = default;

  // NOLINTBEGIN(google-explicit-constructor): the conversions of a raw pointer
  RAMJET_HOST_DEVICE device_ptr(std::nullptr_t) : device_ptr() {}

  template <class U>
    requires std::convertible_to<U*, T*>
  RAMJET_HOST_DEVICE device_ptr(const device_ptr<U>& other)
      : device_ptr(other.get(), other.stream()) {}
  // NOLINTEND(google-explicit-constructor)

  RAMJET_HOST_DEVICE explicit device_ptr(T* raw, CUstream_st* stream = nullptr)
      : device_ptr::iterator_base(raw), stream_(stream) {}

  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return this->position_; }
  [[nodiscard]] RAMJET_HOST_DEVICE CUstream_st* stream() const { return stream_; }

  RAMJET_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }
  RAMJET_HOST_DEVICE device_reference<T> operator*() const { return {get(), stream_}; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE T* lowered(Visitor& visitor) const {
    visitor.pointer(*this, get());
    return get();
  }

 private:
  CUstream_st* stream_ = nullptr;
};

}  // namespace RAMJET_DEVICE_TYPES

template <class T>
RAMJET_HOST_DEVICE device_ptr<T> device_pointer_cast(T* raw) {
  return device_ptr<T>(raw);
}

template <class T>
RAMJET_HOST_DEVICE T* raw_pointer_cast(const device_ptr<T>& pointer) {
  return pointer.get();
}

template <class T>
RAMJET_HOST_DEVICE T* raw_pointer_cast(T* pointer) {
  return pointer;
}

}  // namespace ramjet
