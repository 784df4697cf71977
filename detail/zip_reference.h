// What a zip_iterator gives for an item.
#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/tuple>

#include <utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::exposed {

// A tuple of references that writes through even when const, which libcu++ 3.0's own does not.
// NOLINTBEGIN(misc-unconventional-assign-operator)
template <class... References>
struct zip_reference : cstd::tuple<References...> {
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit zip_reference(References... references)
      : cstd::tuple<References...>(static_cast<References&&>(references)...) {}

  zip_reference(const zip_reference&) = default;
  ~zip_reference() = default;

  template <class... Values>
    requires(sizeof...(Values) == sizeof...(References) &&
             (std::is_convertible_v<References, Values> && ...))
  // NOLINTNEXTLINE(google-explicit-constructor): a reference converts to its value
  RAMJET_HOST_DEVICE operator cstd::tuple<Values...>() const {
    return read<Values...>(std::index_sequence_for<References...>{});
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each item is assigned to itself
  RAMJET_HOST_DEVICE const zip_reference& operator=(const zip_reference& other) const {
    return assign(other, std::index_sequence_for<References...>{});
  }

  template <class... Values>
    requires(sizeof...(Values) == sizeof...(References))
  RAMJET_HOST_DEVICE const zip_reference& operator=(const cstd::tuple<Values...>& values) const {
    return assign(values, std::index_sequence_for<References...>{});
  }

  template <class First, class Second>
    requires(sizeof...(References) == 2)
  RAMJET_HOST_DEVICE const zip_reference& operator=(const cstd::pair<First, Second>& values) const {
    return assign(values, std::index_sequence<0, 1>{});
  }

 private:
  RAMJET_EITHER_SIDE
  template <class... Values, std::size_t... I>
  RAMJET_HOST_DEVICE cstd::tuple<Values...> read(std::index_sequence<I...> /*indices*/) const {
    return cstd::tuple<Values...>(static_cast<Values>(cstd::get<I>(*this))...);
  }

  RAMJET_EITHER_SIDE
  template <class Values, std::size_t... I>
  RAMJET_HOST_DEVICE const zip_reference& assign(const Values& values,
                                                 std::index_sequence<I...> /*indices*/) const {
    ((static_cast<References>(cstd::get<I>(*this)) = cstd::get<I>(values)), ...);
    return *this;
  }
};
// NOLINTEND(misc-unconventional-assign-operator)

}  // namespace ramjet::detail::exposed

// Inside the namespace, since nvcc garbles a qualified name here after `using namespace ramjet`.
namespace cuda::std {

template <class... References>
struct tuple_size<ramjet::detail::zip_reference<References...>>
    : integral_constant<size_t, sizeof...(References)> {};

template <size_t I, class... References>
struct tuple_element<I, ramjet::detail::zip_reference<References...>>
    : tuple_element<I, tuple<References...>> {};

}  // namespace cuda::std

// Structured bindings look in std.
// NOLINTBEGIN(bugprone-std-namespace-modification)
template <class... References>
struct std::tuple_size<ramjet::detail::zip_reference<References...>>
    : integral_constant<size_t, sizeof...(References)> {};

template <std::size_t I, class... References>
struct std::tuple_element<I, ramjet::detail::zip_reference<References...>>
    : ::cuda::std::tuple_element<I, ::cuda::std::tuple<References...>> {};
// NOLINTEND(bugprone-std-namespace-modification)

RAMJET_END_EITHER_SIDE
