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

  template <class Void>
    requires std::is_void_v<Void>
  RAMJET_HOST_DEVICE explicit device_ptr(const device_ptr<Void>& other)
      : device_ptr(static_cast<T*>(other.get()), other.stream()) {}

  RAMJET_HOST_DEVICE explicit device_ptr(T* raw, CUstream_st* stream = nullptr)
      : device_ptr::iterator_base(raw), stream_(stream) {}

  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return this->position_; }
  [[nodiscard]] RAMJET_HOST_DEVICE CUstream_st* stream() const { return stream_; }

  RAMJET_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }
  RAMJET_HOST_DEVICE device_reference<T> operator*() const { return {get(), stream_}; }

  /// For device code.
  RAMJET_HOST_DEVICE T* operator->() const { return get(); }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE T* lowered(Visitor& visitor) const {
    visitor.pointer(*this, get());
    return get();
  }

 private:
  CUstream_st* stream_ = nullptr;
};

/// A pointer to device memory of no type.
template <class T>
  requires std::is_void_v<T>
class device_ptr<T> {
 public:
  using element_type = T;

  device_ptr() = default;

  // NOLINTBEGIN(google-explicit-constructor): the conversions of a raw pointer
  RAMJET_HOST_DEVICE device_ptr(std::nullptr_t) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  RAMJET_HOST_DEVICE device_ptr(const device_ptr<U>& other)
      : raw_(other.get()), stream_(other.stream()) {}
  // NOLINTEND(google-explicit-constructor)

  RAMJET_HOST_DEVICE explicit device_ptr(T* raw) : raw_(raw) {}

  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return raw_; }
  [[nodiscard]] RAMJET_HOST_DEVICE CUstream_st* stream() const { return stream_; }
  RAMJET_HOST_DEVICE explicit operator bool() const { return raw_ != nullptr; }
  RAMJET_HOST_DEVICE bool operator==(const device_ptr& other) const { return raw_ == other.raw_; }

 private:
  T* raw_ = nullptr;
  CUstream_st* stream_ = nullptr;
};

template <class Char, class Traits, class T>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const device_ptr<T>& pointer) {
  return out << static_cast<const void*>(pointer.get());
}

}  // namespace RAMJET_DEVICE_TYPES

template <class T>
RAMJET_HOST_DEVICE device_ptr<T> device_pointer_cast(T* raw) {
  return device_ptr<T>(raw);
}

template <class T>
RAMJET_HOST_DEVICE device_ptr<T> device_pointer_cast(const device_ptr<T>& pointer) {
  return pointer;
}

/// The address in a device_ptr, a universal_ptr or one of Thrust's pointers.
RAMJET_EITHER_SIDE
template <class Pointer>
  requires std::is_pointer_v<decltype(std::declval<const Pointer&>().get())>
RAMJET_HOST_DEVICE auto* raw_pointer_cast(const Pointer& pointer) {
  return pointer.get();
}

template <class T>
RAMJET_HOST_DEVICE T* raw_pointer_cast(T* pointer) {
  return pointer;
}

namespace qualified {

/// The item itself, which for one on the device only device code can use.
template <class T>
RAMJET_HOST_DEVICE auto& raw_reference_cast(T&& item) {
  if constexpr (detail::instance_of<std::remove_cvref_t<T>, device_reference>) {
    return *(&item).get();
  } else {
    return item;
  }
}

}  // namespace qualified
}  // namespace ramjet
