#pragma once

#include <ramjet/detail/config.h>
#include <ramjet/detail/placeholders.h>

#include <cuda/std/functional>

#include <concepts>
#include <type_traits>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

using ::cuda::std::bit_and;
using ::cuda::std::bit_not;
using ::cuda::std::bit_or;
using ::cuda::std::bit_xor;
using ::cuda::std::divides;
using ::cuda::std::equal_to;
using ::cuda::std::greater;
using ::cuda::std::greater_equal;
using ::cuda::std::less;
using ::cuda::std::less_equal;
using ::cuda::std::logical_and;
using ::cuda::std::logical_not;
using ::cuda::std::logical_or;
using ::cuda::std::minus;
using ::cuda::std::modulus;
using ::cuda::std::multiplies;
using ::cuda::std::negate;
using ::cuda::std::not_equal_to;
using ::cuda::std::not_fn;
using ::cuda::std::plus;

}  // namespace ramjet

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

namespace ramjet::detail {

template <class T>
concept short_float = std::same_as<T, __half> || std::same_as<T, __nv_bfloat16>;

}  // namespace ramjet::detail

namespace ramjet::detail::exposed {

// libcu++'s minimum and maximum keep or lose a NaN by where it stands, so they are not associative.
template <class T, bool Greatest>
struct extremum {
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const {
    if constexpr (std::floating_point<T> || short_float<T>) {
      const bool a_holds = Greatest ? a >= b : a <= b;
      return a_holds || a != a ? a : b;  // NOLINT(misc-redundant-expression): true of NaN alone
    } else {
      return (Greatest ? a < b : b < a) ? b : a;
    }
  }
};

template <bool Greatest>
struct extremum<void, Greatest> {
  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return extremum<std::common_type_t<A, B>, Greatest>{}(a, b);
  }
};

}  // namespace ramjet::detail::exposed

namespace ramjet {

/// The lesser operand. The first of two equal ones wins, and a NaN always wins.
template <class T = void>
struct minimum : detail::extremum<T, false> {};

/// The greater operand. The first of two equal ones wins, and a NaN always wins.
template <class T = void>
struct maximum : detail::extremum<T, true> {};

// With no types given, each of the next four takes operands of any.

template <class T = void>
struct identity {
  RAMJET_HOST_DEVICE constexpr T operator()(const T& x) const { return x; }
};

template <>
struct identity<void> : ::cuda::std::identity {};

template <class T = void>
struct square {
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE constexpr T operator()(const T& x) const { return x * x; }
};

template <>
struct square<void> {
  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE constexpr auto operator()(const T& x) const -> decltype(x * x) {
    return x * x;
  }
};

template <class A = void, class B = void>
struct project1st {
  RAMJET_HOST_DEVICE constexpr A operator()(const A& a, const B& /*b*/) const { return a; }
};

template <>
struct project1st<void, void> {
  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE constexpr A operator()(const A& a, const B& /*b*/) const {
    return a;
  }
};

template <class A = void, class B = void>
struct project2nd {
  RAMJET_HOST_DEVICE constexpr B operator()(const A& /*a*/, const B& b) const { return b; }
};

template <>
struct project2nd<void, void> {
  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE constexpr B operator()(const A& /*a*/, const B& b) const {
    return b;
  }
};

/// `commutative(op)` promises that the order of op's operands is free, which allows a faster path.
template <std::copy_constructible Op>
struct commutative {
  Op op;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE constexpr explicit commutative(Op wrapped) : op(wrapped) {}

  RAMJET_EITHER_SIDE
  template <class A, class B>
  RAMJET_HOST_DEVICE constexpr std::invoke_result_t<Op&, A, B> operator()(A&& a, B&& b) {
    return op(static_cast<A&&>(a), static_cast<B&&>(b));
  }
};

/// The row of item `i` in a row-major matrix.
template <std::integral T>
struct linear_index_to_row_index {
  T columns;

  RAMJET_HOST_DEVICE constexpr explicit linear_index_to_row_index(T cols) : columns(cols) {}
  RAMJET_HOST_DEVICE constexpr T operator()(T i) const { return i / columns; }
};

/// The column of item `i` in a row-major matrix.
template <std::integral T>
struct linear_index_to_column_index {
  T columns;

  RAMJET_HOST_DEVICE constexpr explicit linear_index_to_column_index(T cols) : columns(cols) {}
  RAMJET_HOST_DEVICE constexpr T operator()(T i) const { return i % columns; }
};

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
