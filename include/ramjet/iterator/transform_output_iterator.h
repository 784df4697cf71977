#pragma once

#include <ramjet/detail/iterator_base.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

namespace detail {

template <class F, class It>
struct transform_on_write {
  It it;
  mutable F f;

  RAMJET_EITHER_SIDE
  template <class T>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy writes through, even when const
  RAMJET_HOST_DEVICE const transform_on_write& operator=(const T& value) const {
    *It(it) = f(value);
    return *this;
  }
};

}  // namespace detail

/// Writing `x` here writes `f(x)` to `*it`.
template <std::copy_constructible F, any_iterator It>
class transform_output_iterator
    : public detail::iterator_base<transform_output_iterator<F, It>, It, void,
                                   detail::transform_on_write<F, It>> {
 public:
  static constexpr unsigned touches = detail::memory_of<It>;

  transform_output_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE transform_output_iterator(It it, F f)
      : transform_output_iterator::iterator_base(it), box_{f} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::transform_on_write<F, It> operator*() const {
    return {base(), box_.f};
  }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto it = detail::lower(base(), visitor);
    auto f = visitor.functor(box_.f);
    return transform_output_iterator<decltype(f), decltype(it)>(it, f);
  }

 private:
  detail::functor_box<F> box_;
};

RAMJET_EITHER_SIDE
template <any_iterator It, std::copy_constructible F>
RAMJET_HOST_DEVICE transform_output_iterator<F, It> make_transform_output_iterator(It it, F f) {
  return {it, f};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
