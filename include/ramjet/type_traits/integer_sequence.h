#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/utility>

#include <concepts>

namespace ramjet {

using ::cuda::std::index_sequence;
using ::cuda::std::integer_sequence;
using ::cuda::std::make_index_sequence;
using ::cuda::std::make_integer_sequence;

namespace detail {

template <class Sequence>
struct edited_sequence;

template <class T, T... Values>
struct edited_sequence<integer_sequence<T, Values...>> {
  template <T Value>
  using with_front = integer_sequence<T, Value, Values...>;
  template <T Value>
  using with_back = integer_sequence<T, Values..., Value>;
  template <std::size_t Top>
  using taken_from = integer_sequence<T, static_cast<T>(Top - Values)...>;
};

}  // namespace detail

/// N - 1 down to 0.
template <std::integral T, std::size_t N>
using make_reversed_integer_sequence =
    typename detail::edited_sequence<make_integer_sequence<T, N>>::template taken_from<N - 1>;

template <std::size_t N>
using make_reversed_index_sequence = make_reversed_integer_sequence<std::size_t, N>;

template <std::integral T, T Value, class Sequence>
using integer_sequence_push_front =
    typename detail::edited_sequence<Sequence>::template with_front<Value>;

template <std::integral T, T Value, class Sequence>
using integer_sequence_push_back =
    typename detail::edited_sequence<Sequence>::template with_back<Value>;

}  // namespace ramjet
