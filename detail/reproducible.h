// Which reductions a reproducible policy makes exact, and how such a sum becomes a result.
#pragma once

#include <ramjet/detail/exact_sum.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail {

template <class Policy, class Op, class Init, class Item, class Out = void>
concept sums_exactly = instance_of<Policy, reproducible_policy> && numeric_sum<Op, Init, Item> &&
                       binary_float<accumulator_t<Op, Init, Item, Out>>;

// A float loses nothing by staying one in a sum of doubles, and is quicker to add.
template <class Acc, class Item>
using exact_terms_of =
    exact_terms<exact_sum<Acc>,
                std::conditional_t<std::same_as<promoted_t<Item>, float>, float, Acc>>;

RAMJET_EITHER_SIDE
template <class Acc, class Init>
RAMJET_HOST_DEVICE exact_sum<Acc>& add_init(exact_sum<Acc>& sum,
                                            [[maybe_unused]] const Init& init) {
  if constexpr (!std::same_as<Init, no_seed>) sum.add(detail::convert<Acc>(init));
  return sum;
}

template <class Init, class Out>
struct store_rounded {
  Init init;
  store_at<Out> store;

  RAMJET_EITHER_SIDE
  template <class Sum>
  RAMJET_HOST_DEVICE void operator()(Sum& sum) const {
    store(0, detail::add_init(sum, init).rounded());
  }
};

}  // namespace ramjet::detail
