// The operators of every Ramjet iterator.
#pragma once

#include <ramjet/detail/iterator_traits.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::exposed {

// Derived has the rest: *it, ++it, --it, it += n, a - b and a == b.
template <class Derived, class Value, class Reference, class Category,
          class Difference = std::ptrdiff_t>
class iterator_operators {
 public:
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;
  using iterator_category = Category;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Reference operator[](difference_type n) const { return *(self() + n); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived operator++(int) {
    Derived before = self();
    ++self();
    return before;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived operator--(int) {
    Derived before = self();
    --self();
    return before;
  }

  RAMJET_HOST_DEVICE Derived& operator-=(difference_type n) { return self() += -n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator+(Derived it, difference_type n) { return it += n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator+(difference_type n, Derived it) { return it += n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator-(Derived it, difference_type n) { return it -= n; }

  RAMJET_HOST_DEVICE friend bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  RAMJET_HOST_DEVICE friend bool operator>(const Derived& a, const Derived& b) { return b < a; }
  RAMJET_HOST_DEVICE friend bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  RAMJET_HOST_DEVICE friend bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 protected:
  iterator_operators() = default;  // NOLINT(bugprone-crtp-constructor-accessibility)

  RAMJET_HOST_DEVICE Derived& self() { return static_cast<Derived&>(*this); }
  RAMJET_HOST_DEVICE const Derived& self() const { return static_cast<const Derived&>(*this); }
};

}  // namespace ramjet::detail::exposed

RAMJET_END_EITHER_SIDE
