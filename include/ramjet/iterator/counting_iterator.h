#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/iterator/iterator_categories.h>

namespace ramjet {

namespace detail {

// The steps are kept apart from the start, so a range may be longer than T can count.
template <class T>
struct count {
  T start;
  index_t steps;

  RAMJET_HOST_DEVICE void operator++() { ++steps; }
  RAMJET_HOST_DEVICE void operator--() { --steps; }
  RAMJET_HOST_DEVICE void operator+=(index_t n) { steps += n; }
  RAMJET_HOST_DEVICE bool operator==(const count& other) const { return *this - other == 0; }

  RAMJET_HOST_DEVICE index_t operator-(const count& other) const {
    using wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, T>;
    return static_cast<index_t>(static_cast<wide>(start) - static_cast<wide>(other.start)) +
           (steps - other.steps);
  }
};

}  // namespace detail

/// start, start + 1, start + 2, ... with no memory behind them.
template <class T, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
  requires std::is_arithmetic_v<T>
class counting_iterator
    : public detail::iterator_base<counting_iterator<T, System, Traversal, Difference>,
                                   detail::count<T>, T, T> {
 public:
  static constexpr unsigned touches = detail::memory_of_system<System>;

  counting_iterator() = default;
  RAMJET_HOST_DEVICE explicit counting_iterator(T start)
      : counting_iterator::iterator_base({start, 0}) {}

  RAMJET_HOST_DEVICE T operator*() const {
    return static_cast<T>(this->position_.start + this->position_.steps);
  }
  RAMJET_HOST_DEVICE T base() const { return **this; }
};

template <class T>
RAMJET_HOST_DEVICE counting_iterator<T> make_counting_iterator(T start) {
  return counting_iterator<T>(start);
}

}  // namespace ramjet
