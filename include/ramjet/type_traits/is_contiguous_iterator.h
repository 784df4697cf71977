#pragma once

#include <ramjet/detail/iterator_traits.h>
#include <ramjet/type_traits/logical_metafunctions.h>

namespace ramjet {

/// Specialise it, or use the macro, to say that an iterator's items are adjacent.
template <class It>
struct proclaim_contiguous_iterator : false_type {};

template <class It>
inline constexpr bool is_contiguous_iterator_v =
    proclaim_contiguous_iterator<It>::value ||
    requires { requires indexed_iterator<It> && std::is_pointer_v<detail::lowered_t<It>>; };

template <class It>
using is_contiguous_iterator = integral_constant<bool, is_contiguous_iterator_v<It>>;

}  // namespace ramjet

#define RAMJET_PROCLAIM_CONTIGUOUS_ITERATOR(...) \
  template <>                                    \
  struct ramjet::proclaim_contiguous_iterator<__VA_ARGS__> : ::ramjet::true_type {};
