// A pointer that the host can follow, whose type says whether the device can too.
#pragma once

#include <ramjet/detail/iterator_base.h>

#include <iosfwd>

namespace ramjet::detail::exposed {

template <class T, unsigned Memory = memory::host>
class host_iterator : public iterator_base<host_iterator<T, Memory>, T*, std::remove_cv_t<T>, T&> {
 public:
  using pointer = T*;
  using element_type = T;
  using iterator_concept = std::contiguous_iterator_tag;
  static constexpr unsigned touches = Memory;

  template <class U>
  using rebind = host_iterator<U, Memory>;

  host_iterator() = default;
  RAMJET_HOST_DEVICE explicit host_iterator(T* item) : host_iterator::iterator_base(item) {}

  // NOLINTBEGIN(google-explicit-constructor): the conversions of a raw pointer
  template <std::same_as<std::nullptr_t> Null>  // a template, or `v.erase(0)` would compile
  RAMJET_HOST_DEVICE host_iterator(Null /*null*/) : host_iterator() {}

  template <class U>
    requires std::same_as<const U, T> ||
             (std::is_void_v<U> && (std::is_const_v<T> || !std::is_const_v<U>))
  RAMJET_HOST_DEVICE explicit(std::is_void_v<U>)
      host_iterator(const host_iterator<U, Memory>& other)
      : host_iterator(static_cast<T*>(other.get())) {}
  // NOLINTEND(google-explicit-constructor)

  RAMJET_HOST_DEVICE explicit operator bool() const { return get() != nullptr; }
  RAMJET_HOST_DEVICE T& operator*() const { return *this->position_; }
  RAMJET_HOST_DEVICE T* operator->() const { return this->position_; }
  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return this->position_; }
};

template <class T, unsigned Memory>
  requires std::is_void_v<T>
class host_iterator<T, Memory> {
 public:
  using element_type = T;

  template <class U>
  using rebind = host_iterator<U, Memory>;

  host_iterator() = default;
  RAMJET_HOST_DEVICE explicit host_iterator(T* raw) : raw_(raw) {}

  // NOLINTBEGIN(google-explicit-constructor): the conversions of a raw pointer
  RAMJET_HOST_DEVICE host_iterator(std::nullptr_t) {}

  template <class U>
    requires std::convertible_to<U*, T*>
  RAMJET_HOST_DEVICE host_iterator(const host_iterator<U, Memory>& other) : raw_(other.get()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return raw_; }
  RAMJET_HOST_DEVICE explicit operator bool() const { return raw_ != nullptr; }
  RAMJET_HOST_DEVICE bool operator==(const host_iterator& other) const {
    return raw_ == other.raw_;
  }

 private:
  T* raw_ = nullptr;
};

template <class Char, class Traits, class T, unsigned Memory>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const host_iterator<T, Memory>& pointer) {
  return out << static_cast<const void*>(pointer.get());
}

}  // namespace ramjet::detail::exposed
