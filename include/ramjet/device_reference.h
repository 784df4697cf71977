#pragma once

#include <ramjet/detail/uninitialized.h>
#include <ramjet/execution_policy.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <ramjet/detail/cuda/runtime.h>
#endif

#include <iosfwd>
#include <type_traits>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

template <class T>
class device_ptr;

/// An item in device memory. In host code each read or write is one copy, which waits.
// NOLINTBEGIN(misc-unconventional-assign-operator): a reference writes through, even when const
template <class T>
class device_reference {
 public:
  using value_type = std::remove_cv_t<T>;
  using referent = value_type;

  RAMJET_HOST_DEVICE device_reference(T* item, CUstream_st* stream)
      : item_(item), stream_(stream) {}
  RAMJET_HOST_DEVICE explicit device_reference(const device_ptr<T>& pointer)
      : device_reference(pointer.get(), pointer.stream()) {}
  device_reference(const device_reference&) = default;
  ~device_reference() = default;

  // NOLINTBEGIN(google-explicit-constructor): the conversions of a real reference
  template <class U>
    requires std::same_as<const U, T>
  RAMJET_HOST_DEVICE device_reference(const device_reference<U>& other)
      : device_reference((&other).get(), (&other).stream()) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE operator value_type() const {
#if defined(__CUDA_ARCH__) || defined(RAMJET_DEVICE_IS_HOST)
    return *item_;
#else
    detail::uninitialized<value_type> value;
    detail::cuda::copy_bytes({stream_}, value.bytes, item_, sizeof(T), "device_reference");
    return *value;
#endif
  }
  // NOLINTEND(google-explicit-constructor)

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE const device_reference& operator=(const value_type& value) const
    requires(!std::is_const_v<T>)
  {
#if defined(__CUDA_ARCH__) || defined(RAMJET_DEVICE_IS_HOST)
    *item_ = value;
#else
    detail::cuda::copy_bytes({stream_}, item_, &value, sizeof(T), "device_reference");
#endif
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the item is assigned to itself
  RAMJET_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return *this = other.read();
  }

  template <class U>
    requires std::convertible_to<U, value_type>
  RAMJET_HOST_DEVICE const device_reference& operator=(const device_reference<U>& other) const {
    return *this = static_cast<value_type>(other.read());
  }

  // NOLINTNEXTLINE(google-runtime-operator): the address of the item, as for a real reference
  RAMJET_HOST_DEVICE device_ptr<T> operator&() const { return device_ptr<T>(item_, stream_); }

#define RAMJET_UPDATE(assignment)                                                     \
  RAMJET_EITHER_SIDE                                                                  \
  template <class U>                                                                  \
  RAMJET_HOST_DEVICE const device_reference& operator assignment(const U& by) const { \
    value_type value = read();                                                        \
    value assignment by;                                                              \
    return *this = value;                                                             \
  }
  // clang-format off
  RAMJET_UPDATE(+=) RAMJET_UPDATE(-=) RAMJET_UPDATE(*=) RAMJET_UPDATE(/=) RAMJET_UPDATE(%=)
  RAMJET_UPDATE(&=) RAMJET_UPDATE(|=) RAMJET_UPDATE(^=) RAMJET_UPDATE(<<=) RAMJET_UPDATE(>>=)
#undef RAMJET_UPDATE

  RAMJET_HOST_DEVICE const device_reference& operator++() const { return *this += 1; }
  // clang-format on
  RAMJET_HOST_DEVICE const device_reference& operator--() const { return *this -= 1; }

  RAMJET_HOST_DEVICE value_type operator++(int) const {
    const value_type before = read();
    ++*this;
    return before;
  }

  RAMJET_HOST_DEVICE value_type operator--(int) const {
    const value_type before = read();
    --*this;
    return before;
  }

  // Arithmetic types compare by conversion. A class's member or template operator== would not.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE bool operator==(const value_type& other) const
    requires std::is_class_v<T> && std::equality_comparable<value_type>
  {
    return read() == other;
  }

  // NOLINTBEGIN(bugprone-exception-escape,performance-noexcept-swap): copies can fail
  RAMJET_HOST_DEVICE void swap(device_reference other) const {
    const value_type held = read();
    *this = other;
    other = held;
  }

  RAMJET_HOST_DEVICE friend void swap(device_reference a, device_reference b) { a.swap(b); }
  // NOLINTEND(bugprone-exception-escape,performance-noexcept-swap)

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const device_reference& item) {
    return out << item.read();
  }

 private:
  template <class>
  friend class device_reference;

  RAMJET_EITHER_SIDE
  [[nodiscard]] RAMJET_HOST_DEVICE value_type read() const { return operator value_type(); }

  T* item_;
  CUstream_st* stream_;
};
// NOLINTEND(misc-unconventional-assign-operator)

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
