#pragma once

#include <ramjet/detail/iterator_base.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Reads or writes `first[i * stride]`. The end of a range may lie past that of the items beneath.
template <indexed_iterator It>
class strided_iterator
    : public detail::iterator_base<strided_iterator<It>, detail::index_t, detail::value_t<It>,
                                   detail::reference_t<It>> {
 public:
  static constexpr unsigned touches = detail::memory_of<It>;

  strided_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE strided_iterator(It first, std::ptrdiff_t stride)
      : strided_iterator::iterator_base(0), first_(first), stride_(stride) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::reference_t<It> operator*() const { return *base(); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE It base() const { return first_ + this->position_ * stride_; }

  [[nodiscard]] RAMJET_HOST_DEVICE std::ptrdiff_t stride() const { return stride_; }

  // Two of these may have been made from different places of one range.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE std::ptrdiff_t steps_from(const strided_iterator& other) const {
    const std::ptrdiff_t apart = stride_ == 0 ? 0 : (first_ - other.first_) / stride_;
    return apart + this->position_ - other.position_;
  }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto first = detail::lower(first_, visitor);
    return strided_iterator<decltype(first)>(first, stride_) + this->position_;
  }

 private:
  It first_{};
  std::ptrdiff_t stride_ = 1;
};

RAMJET_EITHER_SIDE
template <indexed_iterator It>
RAMJET_HOST_DEVICE strided_iterator<It> make_strided_iterator(It first, std::ptrdiff_t stride) {
  return {first, stride};
}

RAMJET_EITHER_SIDE
template <std::ptrdiff_t Stride, indexed_iterator It>
RAMJET_HOST_DEVICE strided_iterator<It> make_strided_iterator(It first) {
  return {first, Stride};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
