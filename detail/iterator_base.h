// The operators of every Ramjet iterator.
#pragma once

#include <ramjet/detail/iterator_traits.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::exposed {

template <class Position>
struct position_category {
  using type = std::random_access_iterator_tag;
};
template <any_iterator Position>
  requires(!indexed_iterator<Position>)
struct position_category<Position> {
  using type = category_t<Position>;
};

// An iterator is a Position that moves and compares (an index, or another iterator) and a Derived
// class whose operator* says what is there.
template <class Derived, class Position, class Value, class Reference,
          class Category = typename position_category<Position>::type>
class iterator_base {
 public:
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = Category;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Reference operator[](difference_type n) const { return *(self() + n); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator++() {
    ++position_;
    return self();
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator--() {
    --position_;
    return self();
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived operator++(int) {
    Derived before = self();
    ++position_;
    return before;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived operator--(int) {
    Derived before = self();
    --position_;
    return before;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator+=(difference_type n) {
    position_ += n;
    return self();
  }

  RAMJET_HOST_DEVICE Derived& operator-=(difference_type n) { return *this += -n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator+(Derived it, difference_type n) { return it += n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator+(difference_type n, Derived it) { return it += n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend Derived operator-(Derived it, difference_type n) { return it -= n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend difference_type operator-(const Derived& a, const Derived& b) {
    return a.position_ - b.position_;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend bool operator==(const Derived& a, const Derived& b) {
    return a.position_ == b.position_;
  }

  RAMJET_HOST_DEVICE friend bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  RAMJET_HOST_DEVICE friend bool operator>(const Derived& a, const Derived& b) { return b < a; }
  RAMJET_HOST_DEVICE friend bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  RAMJET_HOST_DEVICE friend bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 private:
  friend Derived;

  iterator_base() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit iterator_base(const Position& position) : position_(position) {}

  RAMJET_HOST_DEVICE Derived& self() { return static_cast<Derived&>(*this); }
  RAMJET_HOST_DEVICE const Derived& self() const { return static_cast<const Derived&>(*this); }

  Position position_{};
};

}  // namespace ramjet::detail::exposed

RAMJET_END_EITHER_SIDE
