// A pointer that the host can follow, whose type says whether the device can too.
#pragma once

#include <ramjet/detail/iterator_base.h>

namespace ramjet::detail::exposed {

template <class T, unsigned Memory = memory::host>
class host_iterator : public iterator_base<host_iterator<T, Memory>, T*, std::remove_cv_t<T>, T&> {
 public:
  using pointer = T*;
  using element_type = T;
  using iterator_concept = std::contiguous_iterator_tag;
  static constexpr unsigned touches = Memory;

  host_iterator() = default;
  RAMJET_HOST_DEVICE explicit host_iterator(T* item) : host_iterator::iterator_base(item) {}

  template <class U>
    requires std::same_as<const U, T>
  // NOLINTNEXTLINE(google-explicit-constructor): an iterator is a const_iterator
  RAMJET_HOST_DEVICE host_iterator(const host_iterator<U, Memory>& other)
      : host_iterator(other.operator->()) {}

  RAMJET_HOST_DEVICE T& operator*() const { return *this->position_; }
  RAMJET_HOST_DEVICE T* operator->() const { return this->position_; }
  [[nodiscard]] RAMJET_HOST_DEVICE T* get() const { return this->position_; }
};

}  // namespace ramjet::detail::exposed
