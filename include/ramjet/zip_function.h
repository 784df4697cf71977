#pragma once

#include <ramjet/detail/functor.h>
#include <ramjet/tuple.h>

#include <utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Makes a functor of several arguments into one of a tuple, such as a zip_iterator gives.
template <std::copy_constructible F>
class zip_function {
  mutable F f_;

  RAMJET_EITHER_SIDE
  template <class Tuple, std::size_t... I>
  RAMJET_HOST_DEVICE static auto spread(F& f, Tuple& items, std::index_sequence<I...> /*indices*/)
      -> decltype(f(detail::cstd::get<I>(items)...)) {
    return f(detail::cstd::get<I>(items)...);
  }

  template <class Tuple>
  using indices = std::make_index_sequence<detail::cstd::tuple_size_v<std::remove_cvref_t<Tuple>>>;

 public:
  zip_function() = default;

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): implicit in Thrust
  RAMJET_HOST_DEVICE zip_function(F f) : f_(f) {}

  RAMJET_EITHER_SIDE
  template <class Tuple>
  RAMJET_HOST_DEVICE auto operator()(Tuple&& items) const
      -> decltype(spread(std::declval<F&>(), items, indices<Tuple>{})) {
    return spread(f_, items, indices<Tuple>{});
  }

  RAMJET_HOST_DEVICE F& underlying_function() const { return f_; }
};

RAMJET_EITHER_SIDE
template <std::copy_constructible F>
RAMJET_HOST_DEVICE zip_function<F> make_zip_function(F f) {
  return f;
}

namespace detail {

template <class F>
inline constexpr bool hides_result<zip_function<F>> = hides_result<F>;

}  // namespace detail
}  // namespace ramjet

RAMJET_END_EITHER_SIDE
