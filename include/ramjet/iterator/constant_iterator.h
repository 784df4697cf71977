#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/iterator/iterator_categories.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// One value, any number of times, with no memory behind it.
template <std::copy_constructible T, class Index = use_default, class System = use_default>
class constant_iterator
    : public detail::iterator_base<constant_iterator<T, Index, System>, detail::index_t, T, T> {
 public:
  static constexpr unsigned touches = detail::memory_of_system<System>;

  constant_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit constant_iterator(const T& value, std::ptrdiff_t index = 0)
      : constant_iterator::iterator_base(index), value_(value) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE T operator*() const { return value_; }

  RAMJET_HOST_DEVICE const T& value() const { return value_; }

 private:
  T value_;
};

RAMJET_EITHER_SIDE
template <std::copy_constructible T>
RAMJET_HOST_DEVICE auto make_constant_iterator(T value, std::ptrdiff_t index = 0) {
  return constant_iterator<detail::plain_t<T>>(value, index);
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
