#pragma once

#include <ramjet/iterator/iterator_facade.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// An iterator that does what `Base` does, but for the members of iterator_facade that `Derived`
/// has of its own.
template <class Derived, any_iterator Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default,
          class Difference = use_default>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): public in Thrust
class iterator_adaptor
    : public iterator_facade<
          Derived, detail::given_or_t<Value, iterator_value_t<Base>>, System,
          detail::given_or_t<Traversal, iterator_traversal_t<Base>>,
          detail::given_or_t<Reference, std::conditional_t<std::same_as<Value, use_default>,
                                                           iterator_reference_t<Base>,
                                                           std::add_lvalue_reference_t<Value>>>,
          detail::given_or_t<Difference, iterator_difference_t<Base>>> {
 protected:
  using super_t = typename iterator_adaptor::iterator_facade;

 public:
  using base_type = Base;
  using typename super_t::difference_type;
  using typename super_t::reference;
  static constexpr unsigned touches = detail::memory_of_system<System, detail::memory_of<Base>>;

  iterator_adaptor() = default;  // NOLINT(bugprone-crtp-constructor-accessibility)

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility)
  RAMJET_HOST_DEVICE explicit iterator_adaptor(const Base& it) : base_(it) {}

  RAMJET_HOST_DEVICE const Base& base() const { return base_; }

  // It stays as it is, but brings its base's stream. Where the base points is its own affair.
  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE Derived lowered([[maybe_unused]] Visitor& visitor) const {
    if constexpr (Visitor::seeks_stream) detail::lower(base_, visitor);
    return this->self();
  }

 protected:
  RAMJET_HOST_DEVICE const Base& base_reference() const { return base_; }
  RAMJET_HOST_DEVICE Base& base_reference() { return base_; }

 private:
  friend class iterator_core_access;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE reference dereference() const { return *base_; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void increment() { ++base_; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void decrement() { --base_; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void advance(difference_type n) { base_ += n; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE bool equal(const iterator_adaptor& other) const {
    return base_ == other.base_;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE difference_type distance_to(const iterator_adaptor& other) const {
    return other.base_ - base_;
  }

  Base base_{};
};

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
