#pragma once

#include <ramjet/detail/map.h>
#include <ramjet/detail/overloads.h>
#include <ramjet/detail/reduce.h>

namespace ramjet {

namespace detail {

// The default product. Numbers are multiplied in the type that they are summed in, so that ints do
// not overflow, nor halves round, on their way to a wider sum.
template <class Init>
struct widening_product {
  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE auto operator()(const A& a, const B& b) const {
    if constexpr (real_number<Init> && real_number<A> && real_number<B>) {
      using Wide = decltype(promoted_t<Init>{} + promoted_t<A>{} * promoted_t<B>{});
      return detail::convert<Wide>(a) * detail::convert<Wide>(b);
    } else {
      return a * b;
    }
  }

  // See cuda::name_operator.
  template <class A, class B>
    requires(!real_number<A> || !real_number<B>)
  RAMJET_DEVICE void name_operators(const A& a, const B& b) const {
    static_cast<void>(a * b);
  }
};

}  // namespace detail

inline namespace RAMJET_ABI {

/// Returns the reduction by `op` of init and product(item1, item2) for each pair, in one pass.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In1, multipass_iterator In2, class Init,
          std::copy_constructible Op = plus<>,
          detail::callable_with<detail::argument_t<In1>, detail::argument_t<In2>> Product =
              detail::widening_product<detail::plain_t<Init>>>
  requires reduction_operator<Op, detail::plain_t<Init>,
                              detail::result_or_t<detail::plain_t<Init>, Product,
                                                  detail::argument_t<In1>, detail::argument_t<In2>>>
RAMJET_HOST_DEVICE detail::mapped_accumulator_t<Op, Init, Product, In1, In2> inner_product(
    Policy policy, In1 first1, In1 last1, In2 first2, Init init, Op op = {}, Product product = {}) {
  return detail::reduce_n(
      policy, "inner_product", detail::map<detail::plain_t<Init>, true>(first1, first2, product),
      detail::length("inner_product", first1, last1), detail::plain_value(init), op);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(inner_product, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
