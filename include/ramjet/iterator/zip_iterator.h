#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/detail/zip_reference.h>
#include <ramjet/tuple.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

namespace detail {

// Several iterators in step. The first one speaks for all in a comparison.
template <class Indices, class... Its>
struct zip_position;

template <std::size_t... I, class... Its>
struct zip_position<std::index_sequence<I...>, Its...> {
  tuple<Its...> its;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void operator++() { (++cstd::get<I>(its), ...); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void operator--() { (--cstd::get<I>(its), ...); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void operator+=(index_t n) { ((cstd::get<I>(its) += n), ...); }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE index_t operator-(const zip_position& other) const {
    return cstd::get<0>(its) - cstd::get<0>(other.its);
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE bool operator==(const zip_position& other) const {
    return cstd::get<0>(its) == cstd::get<0>(other.its);
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE zip_reference<reference_t<Its>...> operator*() const {
    return zip_reference<reference_t<Its>...>(*cstd::get<I>(its)...);
  }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    return cstd::make_tuple(detail::lower(cstd::get<I>(its), visitor)...);
  }
};

// A write-only member has no value type, and a tuple cannot hold void.
template <class It>
using zipped_value_t =
    std::conditional_t<std::is_void_v<value_t<It>>, reference_t<It>, value_t<It>>;

}  // namespace detail

/// Several ranges read or written in step, as one range of tuples.
template <class IteratorTuple>
class zip_iterator;

template <any_iterator... Its>
class zip_iterator<tuple<Its...>>
    : public detail::iterator_base<
          zip_iterator<tuple<Its...>>,
          detail::zip_position<std::index_sequence_for<Its...>, Its...>,
          tuple<detail::zipped_value_t<Its>...>, detail::zip_reference<detail::reference_t<Its>...>,
          std::common_type_t<std::random_access_iterator_tag, detail::category_t<Its>...>> {
 public:
  static constexpr unsigned touches = (detail::memory_of<Its> | ...);

  zip_iterator() = default;

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): implicit in Thrust
  RAMJET_HOST_DEVICE zip_iterator(tuple<Its...> its) : zip_iterator::iterator_base({its}) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit(sizeof...(Its) == 1) zip_iterator(Its... its)
      : zip_iterator(tuple<Its...>(its...)) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::zip_reference<detail::reference_t<Its>...> operator*() const {
    return *this->position_;
  }

  RAMJET_HOST_DEVICE const tuple<Its...>& get_iterator_tuple() const { return this->position_.its; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto its = this->position_.lowered(visitor);
    return zip_iterator<decltype(its)>(its);
  }
};

template <class... Its>
zip_iterator(tuple<Its...>) -> zip_iterator<tuple<Its...>>;
template <any_iterator First, any_iterator Second, any_iterator... Rest>
zip_iterator(First, Second, Rest...) -> zip_iterator<tuple<First, Second, Rest...>>;

RAMJET_EITHER_SIDE
template <any_iterator... Its>
RAMJET_HOST_DEVICE zip_iterator<tuple<Its...>> make_zip_iterator(tuple<Its...> its) {
  return {its};
}

RAMJET_EITHER_SIDE
template <any_iterator... Its>
RAMJET_HOST_DEVICE zip_iterator<tuple<Its...>> make_zip_iterator(Its... its) {
  return {tuple<Its...>(its...)};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
