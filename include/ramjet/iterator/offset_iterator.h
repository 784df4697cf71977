#pragma once

#include <ramjet/detail/iterator_base.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Reads or writes `it[offset + i]`. The offset is a number, or an iterator to one that is read at
/// each access, and so may be the result of an earlier async call.
template <indexed_iterator It, class Offset = std::ptrdiff_t>
  requires std::integral<Offset> || readable_iterator<Offset>
class offset_iterator : public detail::iterator_base<offset_iterator<It, Offset>, It,
                                                     detail::value_t<It>, detail::reference_t<It>> {
  static constexpr bool is_number = std::integral<Offset>;

 public:
  static constexpr unsigned touches =
      detail::memory_of<It> | detail::memory_of<std::conditional_t<is_number, It, Offset>>;

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): implicit in Thrust
  RAMJET_HOST_DEVICE offset_iterator(It it = {}, Offset offset = {})
      : offset_iterator::iterator_base(it), offset_(offset) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::reference_t<It> operator*() const { return *(base() + shift()); }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_; }
  RAMJET_HOST_DEVICE const Offset& offset() const { return offset_; }
  RAMJET_HOST_DEVICE Offset& offset() { return offset_; }

  // An offset that both share is not read, since it may not be ready.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE std::ptrdiff_t steps_from(const offset_iterator& other) const {
    return (base() - other.base()) + (offset_ == other.offset_ ? 0 : shift() - other.shift());
  }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    if constexpr (is_number) {
      return detail::lower(base() + shift(), visitor);
    } else {
      auto it = detail::lower(base(), visitor);
      auto offset = detail::lower(offset_, visitor);
      return offset_iterator<decltype(it), decltype(offset)>(it, offset);
    }
  }

 private:
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE std::ptrdiff_t shift() const {
    if constexpr (is_number) {
      return static_cast<std::ptrdiff_t>(offset_);
    } else {
      const detail::value_t<Offset> offset = *offset_;
      return static_cast<std::ptrdiff_t>(offset);
    }
  }

  Offset offset_;
};

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
