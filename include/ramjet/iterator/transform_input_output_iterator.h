#pragma once

#include <ramjet/iterator/transform_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

namespace detail {

// NOLINTBEGIN(misc-unconventional-assign-operator): a proxy writes through, even when const
template <class Read, class Write, class It>
struct transform_both_ways {
  using value = typename transform_result<Read, It>::value;

  It it;
  mutable Read read;
  mutable Write write;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE transform_both_ways(const It& place, const Read& reader, const Write& writer)
      : it(place), read(reader), write(writer) {}
  transform_both_ways(const transform_both_ways&) = default;
  ~transform_both_ways() = default;

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): a reference converts to its value
  RAMJET_HOST_DEVICE operator value() const {
    value_t<It> item = *it;
    return read(item);
  }

  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE const transform_both_ways& operator=(const T& item) const {
    *it = write(item);
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the item is assigned to itself
  RAMJET_HOST_DEVICE const transform_both_ways& operator=(const transform_both_ways& other) const {
    return *this = static_cast<value>(other);
  }
};
// NOLINTEND(misc-unconventional-assign-operator)

}  // namespace detail

/// Reads `read(*it)`, and writing `x` here writes `write(x)` to `*it`.
template <class Read, std::copy_constructible Write, readable_iterator It>
  requires detail::callable_with<Read, detail::argument_t<It>>
class transform_input_output_iterator
    : public detail::iterator_base<transform_input_output_iterator<Read, Write, It>, It,
                                   typename detail::transform_result<Read, It>::value,
                                   detail::transform_both_ways<Read, Write, It>> {
 public:
  static constexpr unsigned touches = detail::memory_of<It>;

  transform_input_output_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE transform_input_output_iterator(It it, Read read, Write write)
      : transform_input_output_iterator::iterator_base(it), read_{read}, write_{write} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::transform_both_ways<Read, Write, It> operator*() const {
    return {base(), read_.f, write_.f};
  }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto it = detail::lower(base(), visitor);
    auto read = visitor.functor(read_.f);
    auto write = visitor.functor(write_.f);
    return transform_input_output_iterator<decltype(read), decltype(write), decltype(it)>(it, read,
                                                                                          write);
  }

 private:
  detail::functor_box<Read> read_;
  detail::functor_box<Write> write_;
};

RAMJET_EITHER_SIDE
template <readable_iterator It, detail::callable_with<detail::argument_t<It>> Read,
          std::copy_constructible Write>
RAMJET_HOST_DEVICE transform_input_output_iterator<Read, Write, It>
make_transform_input_output_iterator(It it, Read read, Write write) {
  return {it, read, write};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
