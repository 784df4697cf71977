// Functors that are written as expressions of _1, _2 and so on.
#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/tuple>

#include <type_traits>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::expressions {

template <class Node>
struct expression;

template <class T>
inline constexpr bool is_expression = false;
template <class Node>
inline constexpr bool is_expression<expression<Node>> = true;

template <std::size_t I>
struct argument {
  template <class... Arguments>
  RAMJET_HOST_DEVICE constexpr auto& operator()(Arguments&... arguments) const {
    return cstd::get<I>(cstd::tuple<Arguments&...>(arguments...));
  }
};

template <class T>
struct literal {
  T value;

  template <class... Arguments>
  RAMJET_HOST_DEVICE constexpr const T& operator()(Arguments&... /*arguments*/) const {
    return value;
  }
};

// An operand such as `v[0]` is read once, when the expression is made.
RAMJET_EITHER_SIDE
template <class T>
RAMJET_HOST_DEVICE constexpr auto node_of(const T& operand) {
  if constexpr (is_expression<T>) {
    return operand.node;
  } else if constexpr (requires { typename T::referent; }) {
    return literal<typename T::referent>{operand};
  } else {
    return literal<T>{operand};
  }
}

template <class A, class B>
struct assignment {
  A a;
  B b;

  RAMJET_EITHER_SIDE
  template <class... Arguments>
  RAMJET_HOST_DEVICE constexpr decltype(auto) operator()(Arguments&... arguments) const {
    return a(arguments...) = b(arguments...);
  }
};

template <class Node>
struct expression {
  Node node;

  RAMJET_EITHER_SIDE
  template <class... Arguments>
  RAMJET_HOST_DEVICE constexpr auto operator()(Arguments&&... arguments) const {
    return node(arguments...);
  }

  // It makes an expression, and assigns nothing.
  template <class B>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  RAMJET_HOST_DEVICE constexpr auto operator=(B b) const {
    using made = assignment<Node, decltype(node_of(b))>;
    return expression<made>{{node, node_of(b)}};
  }
};

// Operands go by value, since device code cannot refer to a constant of the host's such as _1.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names
#define RAMJET_BINARY(name, symbol)                                                         \
  template <class A, class B>                                                               \
  struct name {                                                                             \
    A a;                                                                                    \
    B b;                                                                                    \
    RAMJET_EITHER_SIDE                                                                      \
    template <class... Arguments>                                                           \
    RAMJET_HOST_DEVICE constexpr decltype(auto) operator()(Arguments&... arguments) const { \
      return a(arguments...) symbol b(arguments...);                                        \
    }                                                                                       \
  };                                                                                        \
  template <class A, class B>                                                               \
    requires is_expression<A> || is_expression<B>                                           \
  RAMJET_HOST_DEVICE constexpr auto operator symbol(A a, B b) {                             \
    using made = name<decltype(node_of(a)), decltype(node_of(b))>;                          \
    return expression<made>{{node_of(a), node_of(b)}};                                      \
  }

#define RAMJET_UNARY(name, symbol, formula, ...)                                                  \
  template <class A>                                                                              \
  struct name {                                                                                   \
    A a;                                                                                          \
    RAMJET_EITHER_SIDE                                                                            \
    template <class... Arguments>                                                                 \
    RAMJET_HOST_DEVICE constexpr decltype(auto) operator()(Arguments&... arguments) const {       \
      return formula;                                                                             \
    }                                                                                             \
  };                                                                                              \
  template <class A>                                                                              \
  RAMJET_HOST_DEVICE constexpr expression<name<A>> operator symbol(expression<A> a __VA_OPT__(, ) \
                                                                       __VA_ARGS__) {             \
    return {{a.node}};                                                                            \
  }
#define RAMJET_PREFIX(name, symbol) RAMJET_UNARY(name, symbol, symbol a(arguments...))
#define RAMJET_POSTFIX(name, symbol) RAMJET_UNARY(name, symbol, a(arguments...) symbol, int)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
RAMJET_BINARY(sum, +) RAMJET_BINARY(difference, -) RAMJET_BINARY(product, *)
RAMJET_BINARY(quotient, /) RAMJET_BINARY(remainder, %)
RAMJET_BINARY(common_bits, &) RAMJET_BINARY(either_bits, |) RAMJET_BINARY(differing_bits, ^)
RAMJET_BINARY(shifted_up, <<) RAMJET_BINARY(shifted_down, >>)
RAMJET_BINARY(both, &&) RAMJET_BINARY(either, ||)
RAMJET_BINARY(same, ==) RAMJET_BINARY(not_same, !=) RAMJET_BINARY(below, <) RAMJET_BINARY(above, >)
RAMJET_BINARY(at_most, <=) RAMJET_BINARY(at_least, >=)
RAMJET_BINARY(add, +=) RAMJET_BINARY(subtract, -=) RAMJET_BINARY(multiply, *=)
RAMJET_BINARY(divide, /=) RAMJET_BINARY(keep_remainder, %=)
RAMJET_BINARY(keep_bits, &=) RAMJET_BINARY(set_bits, |=) RAMJET_BINARY(flip_bits, ^=)
RAMJET_BINARY(shift_up, <<=) RAMJET_BINARY(shift_down, >>=)
RAMJET_PREFIX(promoted, +) RAMJET_PREFIX(negated, -) RAMJET_PREFIX(denied, !) RAMJET_PREFIX(flipped, ~)
RAMJET_PREFIX(raise_first, ++) RAMJET_PREFIX(lower_first, --)
RAMJET_POSTFIX(raise_after, ++) RAMJET_POSTFIX(lower_after, --)
#undef RAMJET_BINARY
#undef RAMJET_UNARY
#undef RAMJET_PREFIX
#undef RAMJET_POSTFIX

template <std::size_t I>
using placeholder = expression<argument<I>>;
// clang-format on

}  // namespace ramjet::detail::expressions

/// `_1 * 2 + _2` is a functor of two arguments.
namespace ramjet::placeholders {

// NOLINTBEGIN(bugprone-reserved-identifier): only in the global namespace are they reserved
inline constexpr detail::expressions::placeholder<0> _1{};
inline constexpr detail::expressions::placeholder<1> _2{};
inline constexpr detail::expressions::placeholder<2> _3{};
inline constexpr detail::expressions::placeholder<3> _4{};
inline constexpr detail::expressions::placeholder<4> _5{};
inline constexpr detail::expressions::placeholder<5> _6{};
inline constexpr detail::expressions::placeholder<6> _7{};
inline constexpr detail::expressions::placeholder<7> _8{};
inline constexpr detail::expressions::placeholder<8> _9{};
inline constexpr detail::expressions::placeholder<9> _10{};
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace ramjet::placeholders

RAMJET_END_EITHER_SIDE
