#pragma once

#include <ramjet/detail/iterator_base.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Reads or writes `elements[*indices]`.
template <any_iterator Elements, readable_iterator Indices>
  requires indexed_iterator<Elements> && std::integral<detail::value_t<Indices>>
class permutation_iterator
    : public detail::iterator_base<permutation_iterator<Elements, Indices>, Indices,
                                   detail::value_t<Elements>, detail::reference_t<Elements>> {
 public:
  static constexpr unsigned touches = detail::memory_of<Elements> | detail::memory_of<Indices>;

  permutation_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE permutation_iterator(Elements elements, Indices indices)
      : permutation_iterator::iterator_base(indices), elements_(elements) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::reference_t<Elements> operator*() const {
    const detail::value_t<Indices> index = *base();
    return *(elements_ + static_cast<std::ptrdiff_t>(index));
  }

  RAMJET_HOST_DEVICE const Indices& base() const { return this->position_; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto elements = detail::lower(elements_, visitor);
    auto indices = detail::lower(base(), visitor);
    return permutation_iterator<decltype(elements), decltype(indices)>(elements, indices);
  }

 private:
  Elements elements_;
};

RAMJET_EITHER_SIDE
template <any_iterator Elements, readable_iterator Indices>
RAMJET_HOST_DEVICE permutation_iterator<Elements, Indices> make_permutation_iterator(
    Elements elements, Indices indices) {
  return {elements, indices};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
