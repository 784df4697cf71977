// What can be known of a user's functor, and ways to hold one.
#pragma once

#include <ramjet/functional.h>

// For std::plus and its kin, which are a twentieth of libstdc++'s <functional>.
#if defined(__GLIBCXX__)
#include <bits/stl_function.h>
#else
#include <functional>
#endif
#include <new>
#include <type_traits>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <class T, template <class...> class... Templates>
concept instance_of = (is_instance<T, Templates> || ...);

template <class Op>
concept addition = instance_of<Op, cstd::plus, std::plus>;

template <class Op>
concept equality = instance_of<Op, cstd::equal_to, std::equal_to>;

// The T of plus<T> and its kin: void for the transparent forms.
template <template <class> class Functor, class T>
T operand_of(Functor<T>);
template <class Op>
using operand_t = decltype(detail::operand_of(std::declval<Op>()));

// A __device__ lambda with no trailing return type: the host compiler sees only a placeholder.
template <class F>
inline constexpr bool hides_result =
#if defined(__CUDACC_EXTENDED_LAMBDA__)
    __nv_is_extended_device_lambda_closure_type(F) &&
    !__nv_is_extended_device_lambda_with_preserved_return_type(F);
#else
    false;
#endif
template <class F>
inline constexpr bool hides_result<commutative<F>> = hides_result<F>;

template <class F, class... Arguments>
concept callable_with =
    std::copy_constructible<F> && (hides_result<F> || std::is_invocable_v<F&, Arguments...>);

template <class Assumed, class F, class... Arguments>
using result_or_t =
    std::remove_cvref_t<typename std::conditional_t<hides_result<F>, std::type_identity<Assumed>,
                                                    std::invoke_result<F&, Arguments...>>::type>;

// Gives such a lambda the result type that the call suggests. Device code does see the real type,
// so with `Exact` it refuses one that would lose something.
template <class Result, class F, bool Exact>
struct assume_result {
  F f;

  template <class... Arguments>
  RAMJET_DEVICE Result operator()(Arguments&&... arguments) {
    using actual = std::decay_t<decltype(f(arguments...))>;
    if constexpr (Exact && std::is_arithmetic_v<actual> && std::is_arithmetic_v<Result>) {
      static_assert(std::is_same_v<std::common_type_t<actual, Result>, Result>,
                    "ramjet: this __device__ lambda returns a wider type than init has. Give it a "
                    "trailing return type, as in [] __device__ (float x) -> double { ... }");
    }
    return static_cast<Result>(f(arguments...));
  }
};

RAMJET_EITHER_SIDE
template <class Result, bool Exact = true, class F>
RAMJET_HOST_DEVICE auto with_visible_result(const F& f) {
  if constexpr (!hides_result<F>) {
    return f;
  } else if constexpr (instance_of<F, commutative>) {
    return detail::with_visible_result<Result, Exact>(f.op);
  } else {
    return assume_result<Result, F, Exact>{f};
  }
}

// Iterators must be assignable and callable when const, though a lambda may be neither.
template <class F>
struct functor_box {
  mutable F f;

  functor_box() = default;
  functor_box(const functor_box&) = default;
  ~functor_box() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit functor_box(const F& functor) : f(functor) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE functor_box& operator=(const functor_box& other) {
    if (this != &other) {
      f.~F();
      ::new (static_cast<void*>(&f)) F(other.f);
    }
    return *this;
  }
};

template <class F>
  requires std::is_copy_assignable_v<F>
struct functor_box<F> {
  mutable F f;
};

// Calls a functor of two arguments with the halves of a zipped pair.
template <class F>
struct spread_pair {
  F f;

  RAMJET_EITHER_SIDE
  template <class Pair>
  RAMJET_HOST_DEVICE auto operator()(Pair&& pair)
      -> std::decay_t<decltype(f(cstd::get<0>(pair), cstd::get<1>(pair)))> {
    return f(cstd::get<0>(pair), cstd::get<1>(pair));
  }
};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
