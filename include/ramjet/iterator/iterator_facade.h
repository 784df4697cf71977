#pragma once

#include <ramjet/detail/iterator_operators.h>
#include <ramjet/iterator/iterator_traits.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Make this a friend, and the members that iterator_facade calls can be private.
class iterator_core_access {
  template <class, class, class, class, class, class>
  friend class iterator_facade;

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static typename It::reference dereference(const It& it) {
    return it.dereference();
  }

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static void increment(It& it) {
    it.increment();
  }

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static void decrement(It& it) {
    it.decrement();
  }

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static void advance(It& it, typename It::difference_type n) {
    it.advance(n);
  }

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static bool equal(const It& a, const It& b) {
    return a.equal(b);
  }

  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE static typename It::difference_type distance(const It& from, const It& to) {
    return from.distance_to(to);
  }
};

/// Makes an iterator of a class that has dereference(), increment() and equal(other). To go
/// backwards it also needs decrement(), and for random access advance(n) and distance_to(other).
template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = std::ptrdiff_t>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): an adaptor comes between
class iterator_facade : public detail::iterator_operators<Derived, std::remove_const_t<Value>,
                                                          Reference, Traversal, Difference> {
  using access = iterator_core_access;

 public:
  static constexpr unsigned touches = detail::memory_of_system<System, detail::memory::unknown>;

  using iterator_facade::iterator_operators::operator++;
  using iterator_facade::iterator_operators::operator--;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Reference operator*() const { return access::dereference(this->self()); }

  RAMJET_HOST_DEVICE Derived& operator++() {
    access::increment(this->self());
    return this->self();
  }

  RAMJET_HOST_DEVICE Derived& operator--() {
    access::decrement(this->self());
    return this->self();
  }

  RAMJET_HOST_DEVICE Derived& operator+=(Difference n) {
    access::advance(this->self(), n);
    return this->self();
  }

  RAMJET_HOST_DEVICE friend Difference operator-(const Derived& a, const Derived& b) {
    return steps(b, a);
  }

  RAMJET_HOST_DEVICE friend bool operator==(const Derived& a, const Derived& b) {
    return meet(a, b);
  }

 private:
  // The friends above are no friends of `access`.
  RAMJET_HOST_DEVICE static Difference steps(const Derived& from, const Derived& to) {
    return access::distance(from, to);
  }

  RAMJET_HOST_DEVICE static bool meet(const Derived& a, const Derived& b) {
    return access::equal(a, b);
  }
};

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
