#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/detail/reduction.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/tuple.h>

namespace ramjet {

namespace detail {

template <class T>
struct progression {
  T start;
  T step;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE T operator()(index_t i) const {
    if constexpr (real_number<T>) {
      using Wide = promoted_t<T>;
      return static_cast<T>(static_cast<Wide>(start) +
                            static_cast<Wide>(step) * static_cast<Wide>(i));
    } else if constexpr (complex_number<T>) {
      return start + step * static_cast<typename T::value_type>(i);
    } else {
      return start + step * i;
    }
  }

  // See cuda::name_operator.
  template <class Index>
    requires(!number<T>)
  RAMJET_DEVICE void name_operators(Index i) const {
    static_cast<void>(start + step * i);
  }
};

// Arithmetic is done in a type that holds the output's values too, so `sequence(v, 0)` can count
// past 2^31 into int64.
template <class... Ts>
struct progression_type : cstd::tuple_element<0, cstd::tuple<Ts...>> {};
template <class... Ts>
  requires(std::is_arithmetic_v<Ts> && ...)
struct progression_type<Ts...> : std::common_type<Ts...> {};

}  // namespace detail

inline namespace RAMJET_ABI {

/// Assigns init + step * i to item i.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_output_iterator Out, class Init = int,
          class Step = int>
RAMJET_HOST_DEVICE void sequence(Policy policy, Out first, Out last, Init init = 0, Step step = 1) {
  using T = typename detail::progression_type<detail::value_t<Out>, detail::plain_t<Init>,
                                              detail::plain_t<Step>>::type;
  const detail::progression<T> term{static_cast<T>(init), static_cast<T>(step)};
  detail::elementwise(policy, "sequence",
                      ramjet::make_transform_iterator(counting_iterator<detail::index_t>(0), term),
                      detail::length("sequence", first, last), first, "first");
}

RAMJET_WITH_NO_POLICY(sequence, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
