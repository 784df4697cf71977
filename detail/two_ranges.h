// What the algorithms over two sorted ranges ask of their arguments.
#pragma once

#include <ramjet/detail/predicates.h>

namespace ramjet {

/// Says whether an item of `A` is before one of `B`, and the other way round.
template <class Less, class A, class B>
concept order_between = pair_predicate<Less, A, B> && pair_predicate<Less, B, A>;

/// Takes the items of `A` and those of `B`.
template <class Out, class A, class B>
concept output_for_both =
    writable_iterator<Out, detail::value_t<A>> && writable_iterator<Out, detail::value_t<B>>;

}  // namespace ramjet
