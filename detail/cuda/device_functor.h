// Calling a user's functor in a kernel.
#pragma once

#include <ramjet/detail/cuda/held.h>
#include <ramjet/detail/operators.h>

#include <cuda/std/tuple>

namespace ramjet::detail::cuda {

// These name the operator behind one of our own or libcu++'s functors, which call it with the check
// off, so that a host-only one is an error here. Nothing is ever run.
#define RAMJET_NAME(expression, ...)                                     \
  if constexpr (instance_of<F, __VA_ARGS__> && requires { expression; }) \
  static_cast<void>(expression)

template <class F, class... T>
RAMJET_DEVICE void name_standard_operator(const T&... /*operands*/) {}

template <class F, class A>
  requires(!real_number<A>)
RAMJET_DEVICE void name_standard_operator([[maybe_unused]] const A& a) {
  RAMJET_NAME(-a, cstd::negate);
  RAMJET_NAME(!a, cstd::logical_not);
}

template <class F, class A, class B>
  requires(!real_number<A> || !real_number<B>)
RAMJET_DEVICE void name_standard_operator([[maybe_unused]] const A& a,
                                          [[maybe_unused]] const B& b) {
  RAMJET_NAME(a - b, cstd::minus);
  RAMJET_NAME(a * b, cstd::multiplies);
  RAMJET_NAME(a / b, cstd::divides);
  RAMJET_NAME(a % b, cstd::modulus);
  RAMJET_NAME(a & b, cstd::bit_and);
  RAMJET_NAME(a | b, cstd::bit_or);
  RAMJET_NAME(a ^ b, cstd::bit_xor);
  RAMJET_NAME(a && b, cstd::logical_and);
  RAMJET_NAME(a || b, cstd::logical_or);
  RAMJET_NAME(a != b, cstd::not_equal_to);
  RAMJET_NAME(a < b, cstd::less, minimum, maximum);
  RAMJET_NAME(a <= b, cstd::less_equal);
  RAMJET_NAME(a > b, cstd::greater);
  RAMJET_NAME(a >= b, cstd::greater_equal);
  // Tuples are ordered by their members' `<`.
  if constexpr (instance_of<F, cstd::less, cstd::greater> && std::same_as<A, B> &&
                instance_of<A, cstd::tuple, cstd::pair>) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (cuda::name_standard_operator<cstd::less<>>(cstd::get<I>(a), cstd::get<I>(b)), ...);
    }(std::make_index_sequence<cstd::tuple_size_v<A>>{});
  }
}
#undef RAMJET_NAME

template <class F, class... T>
RAMJET_DEVICE void name_operator([[maybe_unused]] const F& f, const T&... x) {
  cuda::name_standard_operator<F>(x...);
  if constexpr (requires { f.name_operators(x...); }) f.name_operators(x...);
}

// Our iterators call functors with nvcc's execution-space check off, as code for both sides must,
// and nvcc then drops a call to a host-only functor from a kernel without a word. Calling it from
// device-only code makes that a compile error. libcu++'s plus and equal_to hide a host-only
// operator in the same way, so they are spelled out.
template <class F>
struct device_functor {
  mutable F f;

  template <class... Arguments>
  RAMJET_DEVICE std::invoke_result_t<F&, Arguments...> operator()(Arguments&&... arguments) const {
    // NOLINTNEXTLINE(readability-simplify-boolean-expr): it is compiled, and no more
    if (false) cuda::name_operator(f, arguments...);
    if constexpr (addition<F> && sizeof...(Arguments) == 2) {
      return static_cast<std::invoke_result_t<F&, Arguments...>>((... + as_operand(arguments)));
    } else if constexpr (equality<F> && sizeof...(Arguments) == 2) {
      return same(as_operand(arguments)...);
    } else {
      return f(static_cast<Arguments&&>(arguments)...);
    }
  }

 private:
  template <class T>
  RAMJET_DEVICE static decltype(auto) as_operand(const T& x) {
    if constexpr (operates_on<F, T>) {
      return x;
    } else {
      return static_cast<operand_t<F>>(x);
    }
  }

  template <class A, class B>
  RAMJET_DEVICE static bool same(const A& a, const B& b) {
    return a == b;
  }
};

template <class F>
auto on_device(const F& f) {
  if constexpr (instance_of<F, commutative>) {
    return cuda::on_device(f.op);
  } else if constexpr (instance_of<F, spread_pair>) {
    return spread_pair<decltype(cuda::on_device(f.f))>{cuda::on_device(f.f)};
  } else {
    return device_functor<F>{f};
  }
}

// A reduction's operator and seed, for a kernel.
template <class Reduction>
struct device_reduction {
  using result = typename Reduction::accumulator;
  using accumulator = held_t<result>;

  decltype(cuda::on_device(std::declval<Reduction>().op)) op;
  decltype(Reduction::seed) seed;

  explicit device_reduction(const Reduction& reduction)
      : op(cuda::on_device(reduction.op)), seed(reduction.seed) {}

  RAMJET_DEVICE accumulator operator()(const accumulator& a, const accumulator& b) const {
    if constexpr (bulky<result>) {
      return apply_out_of_line(op, a, b);
    } else {
      return apply(op, a, b);
    }
  }

  RAMJET_DEVICE void put_seed_before(accumulator& total) const {
    if constexpr (Reduction::seeded) total = (*this)(accumulator(seed), total);
  }

  // Hands a row's total to `sink`, with the seed in front.
  template <class Sink>
  RAMJET_DEVICE void finish(Sink& sink, index_t row, accumulator total) const {
    put_seed_before(total);
    sink(row, cuda::unheld(total));
  }

  template <class Sink>
  RAMJET_DEVICE void finish_empty(Sink& sink, index_t row) const {
    if constexpr (Reduction::seeded) {
      sink(row, seed);
    } else {
      sink(row, result());
    }
  }

 private:
  // The operands are copies, since an operator may take references that are not const.
  RAMJET_DEVICE static accumulator apply(const decltype(op)& op, accumulator a, accumulator b) {
    return accumulator(static_cast<result>(
        op(const_cast<result&>(cuda::unheld(a)), const_cast<result&>(cuda::unheld(b)))));
  }

  RAMJET_DEVICE_OUT_OF_LINE static accumulator apply_out_of_line(decltype(op) op,
                                                                 const accumulator& a,
                                                                 const accumulator& b) {
    return apply(op, a, b);
  }
};

}  // namespace ramjet::detail::cuda
