// The base of the iterators that wrap an index or another iterator.
#pragma once

#include <ramjet/detail/iterator_operators.h>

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

template <class It>
concept counts_own_steps = requires(const It& it) { it.steps_from(it); };

// An iterator is a Position that moves and compares (an index, or another iterator) and a Derived
// class whose operator* says what is there.
template <class Derived, class Position, class Value, class Reference,
          class Category = typename position_category<Position>::type>
class iterator_base : public iterator_operators<Derived, Value, Reference, Category> {
 public:
  using iterator_base::iterator_operators::operator++;
  using iterator_base::iterator_operators::operator--;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator++() {
    ++position_;
    return this->self();
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator--() {
    --position_;
    return this->self();
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Derived& operator+=(std::ptrdiff_t n) {
    position_ += n;
    return this->self();
  }

  // Where the position is not all that places an iterator, Derived has steps_from(other).
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend std::ptrdiff_t operator-(const Derived& a, const Derived& b) {
    if constexpr (counts_own_steps<Derived>) {
      return a.steps_from(b);
    } else {
      return a.position_ - b.position_;
    }
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE friend bool operator==(const Derived& a, const Derived& b) {
    if constexpr (counts_own_steps<Derived>) {
      return a.steps_from(b) == 0;
    } else {
      return a.position_ == b.position_;
    }
  }

 private:
  friend Derived;

  iterator_base() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit iterator_base(const Position& position) : position_(position) {}

  Position position_{};
};

}  // namespace ramjet::detail::exposed

RAMJET_END_EITHER_SIDE
