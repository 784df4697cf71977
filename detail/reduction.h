// The type that a reduction is computed in, and what is known of its operator.
#pragma once

#include <ramjet/detail/iterator_traits.h>
#include <ramjet/detail/operators.h>
#include <ramjet/execution_policy.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// Stands for the init of a call that has none.
struct no_seed {};

template <class T>
using promoted_t = std::conditional_t<short_float<T>, float, T>;

// half and bfloat16 convert unambiguously only by way of float.
RAMJET_EITHER_SIDE
template <class To, class From>
RAMJET_HOST_DEVICE To convert(const From& from) {
  if constexpr (short_float<From> && !std::same_as<To, From>) {
    return static_cast<To>(static_cast<float>(from));
  } else {
    return static_cast<To>(from);
  }
}

template <class Op, class Init, class Item>
concept numeric_sum =
    addition<Op> && number<Item> && (number<Init> || std::same_as<Init, no_seed>) &&
    (std::is_void_v<operand_t<Op>> || number<operand_t<Op>>);

// The type of a sum, from its operands alone.
template <class Op, class Init, class Item, class Out>
consteval auto sum_type() {
  using std::type_identity;
  if constexpr (!std::is_void_v<operand_t<Op>>) {
    return type_identity<promoted_t<operand_t<Op>>>{};
  } else if constexpr (!std::same_as<Init, no_seed>) {
    return type_identity<decltype(promoted_t<Init>{} + promoted_t<Item>{})>{};
  } else if constexpr (!std::integral<Item> || sizeof(Item) >= sizeof(int)) {
    return type_identity<promoted_t<Item>>{};
  } else if constexpr (std::integral<Out> && !std::same_as<Out, bool>) {
    // The bits of a 64-bit sum that this output would drop need not be computed.
    return type_identity<std::conditional_t<sizeof(Out) <= 4, std::uint32_t, std::int64_t>>{};
  } else {
    return type_identity<std::int64_t>{};
  }
}

// A sum that is written to a wider output is computed in that type.
template <class Sum, class Out>
consteval auto widened_type() {
  using std::type_identity;
  if constexpr (!number<Out>) {
    return type_identity<Sum>{};
  } else if constexpr (std::integral<Sum> && !std::integral<Out>) {
    // Exact, where the output's own type would round, and with its range.
    return type_identity<std::conditional_t<sizeof(Sum) < 8, std::int64_t, Sum>>{};
  } else if constexpr (std::integral<Sum> == std::integral<Out> &&
                       complex_number<Sum> == complex_number<Out> && sizeof(Out) > sizeof(Sum)) {
    return type_identity<Out>{};
  } else {
    return type_identity<Sum>{};
  }
}

template <class Op, class Init, class Item, class Out>
consteval auto accumulator_type() {
  using left = std::conditional_t<std::same_as<Init, no_seed>, Item, Init>;
  if constexpr (instance_of<Op, commutative>) {
    return accumulator_type<decltype(Op::op), Init, Item, Out>();
  } else if constexpr (numeric_sum<Op, Init, Item>) {
    return widened_type<typename decltype(sum_type<Op, Init, Item, Out>())::type, Out>();
  } else if constexpr (hides_result<Op>) {
    return std::common_type<left, Item>{};
  } else if constexpr (std::is_invocable_v<Op&, left&, Item&>) {
    return std::decay<std::invoke_result_t<Op&, left&, Item&>>{};
  }
}

// `Out` is the value type of the output, or void where the result is returned.
template <class Op, class Init, class Item, class Out = void>
using accumulator_t = typename decltype(accumulator_type<Op, Init, Item, Out>())::type;

// All that an engine needs to know of a reduction.
template <class Acc, class Op, bool Seeded, bool Commutes>
struct reduction {
  using accumulator = Acc;
  static constexpr bool seeded = Seeded;
  static constexpr bool commutes = Commutes;
  static constexpr bool sums_numbers = number<Acc> && std::same_as<Op, cstd::plus<Acc>>;
  static constexpr bool sums_floats = sums_numbers && !std::integral<Acc>;

  Op op;
  std::conditional_t<Seeded, Acc, no_seed> seed;

  // The result for no items.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Acc empty() const {
    if constexpr (Seeded) {
      return seed;
    } else {
      return Acc();
    }
  }
};

// The reduction of a call that has an Init, but with that left out.
RAMJET_EITHER_SIDE
template <class Init, class Item, class Out, class Op>
RAMJET_HOST_DEVICE auto seedless_reduction([[maybe_unused]] const Op& op) {
  using Acc = accumulator_t<Op, Init, Item, Out>;
  if constexpr (numeric_sum<Op, Init, Item>) {
    return reduction<Acc, cstd::plus<Acc>, false, true>{};
  } else {
    auto visible = detail::with_visible_result<Acc>(op);
    return reduction<Acc, decltype(visible), false, detail::commutes<Op, Acc>>{visible, {}};
  }
}

RAMJET_EITHER_SIDE
template <class Item, class Out = void, class Init, class Op>
RAMJET_HOST_DEVICE auto make_reduction([[maybe_unused]] const Init& init, const Op& op) {
  auto plain = detail::seedless_reduction<Init, Item, Out>(op);
  if constexpr (std::same_as<Init, no_seed>) {
    return plain;
  } else {
    using Acc = typename decltype(plain)::accumulator;
    return reduction<Acc, decltype(plain.op), true, decltype(plain)::commutes>{
        plain.op, detail::convert<Acc>(init)};
  }
}

// The same for the reduction that a user asks for, which a reproducible policy may have to refuse.
RAMJET_EITHER_SIDE
template <class Policy, class Item, class Out = void, class Init, class Op>
RAMJET_HOST_DEVICE auto reduction_under(const Init& init, const Op& op) {
  using Acc = accumulator_t<Op, Init, Item, Out>;
  static_assert(
      !instance_of<Policy, reproducible_policy> || (std::integral<Acc> && commutes<Op, Acc>),
      "ramjet: this result could depend on the order of the items, so drop .reproducible(). It "
      "takes float and double sums by ramjet::plus in reduce, reduce_into, transform_reduce and "
      "inner_product, and commutative operators on integers anywhere");
  return detail::make_reduction<Item, Out>(init, op);
}

struct left_operand {
  template <class T>
  RAMJET_HOST_DEVICE T operator()(const T& left, const T& /*right*/) const {
    return left;
  }
};

// With one item, it brings that to the host in one launch.
template <class T>
using keep_first = reduction<T, left_operand, false, false>;

// A reduction of every prefix. An exclusive one has a seed.
template <bool Inclusive, class Reduction>
struct prefix_reduction : Reduction {
  static constexpr bool inclusive = Inclusive;
};

// Adding it changes no float. Adding 0 would turn -0 into 0.
RAMJET_EITHER_SIDE
template <class Float>
RAMJET_HOST_DEVICE Float no_addend() {
  return -Float();
}

// Where an engine puts the result for each row.
template <class Out>
struct store_at {
  Out out;

  RAMJET_EITHER_SIDE
  template <class Acc>
  RAMJET_HOST_DEVICE void operator()(index_t row, const Acc& result) const {
    *(out + row) = result;
  }
};

}  // namespace ramjet::detail

namespace ramjet {

/// `op(init, item)` names an accumulator type; items convert to it, and op combines two of them.
template <class Op, class Init, class Item>
concept reduction_operator =
    std::copy_constructible<detail::accumulator_t<Op, Init, Item>> &&
    (detail::numeric_sum<Op, Init, Item> ||
     (std::constructible_from<detail::accumulator_t<Op, Init, Item>, const Item&> &&
      detail::callable_with<Op, detail::accumulator_t<Op, Init, Item>&,
                            detail::accumulator_t<Op, Init, Item>&>));

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
