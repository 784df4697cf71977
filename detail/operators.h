// What is known of the standard operators.
#pragma once

#include <ramjet/detail/functor.h>

namespace ramjet::detail {

template <class T>
concept complex_number = requires(const T& z) {
  { z.real() } -> std::floating_point;
  { z.imag() } -> std::floating_point;
};

template <class T>
concept real_number = std::is_arithmetic_v<T> || short_float<T>;

// Types whose + and * are known to commute.
template <class T>
concept number = real_number<T> || complex_number<T>;

// A standard operator on numbers that commutes to the bit. Nobody can tell if it is also applied to
// values that are then thrown away.
template <class Op, class T>
concept plain_arithmetic =
    (number<T> && (addition<Op> || instance_of<Op, cstd::multiplies, std::multiplies>)) ||
    (std::integral<T> && instance_of<Op, minimum, maximum, cstd::bit_and, cstd::bit_or,
                                     cstd::bit_xor, cstd::logical_and, cstd::logical_or>);

template <class Op, class T>
concept commutes = instance_of<Op, commutative> || plain_arithmetic<Op, T>;

// The transparent form of a standard operator, or its form for T.
template <class Op, class T>
concept operates_on = std::is_void_v<operand_t<Op>> || std::same_as<operand_t<Op>, T>;

}  // namespace ramjet::detail
