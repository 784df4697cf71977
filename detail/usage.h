// What a compiler says of a call that fits none of an algorithm's overloads. The advice is in the
// names of types, since nvcc has no `= delete("reason")` and spells a string out letter by letter.
#pragma once

namespace ramjet::advice {

struct give_first_and_last_one_type;
struct write_through_iterators_that_are_not_const;
struct make_each_functor_take_the_items;

struct pass_init_and_then_op_for_items_with_no_plus;
struct pass_op_for_items_with_no_plus;
struct pass_a_comparison_for_keys_with_no_less_than;
struct copy_a_list_to_a_vector_first;

}  // namespace ramjet::advice

namespace ramjet::detail {

// The parameter of a deleted overload that takes any call, and is the last choice for each. So a
// concept that asks about a wrong call still gets "no".
template <class... Advice>
struct wrong_arguments {
  template <class Argument>
  wrong_arguments(const Argument&);  // NOLINT(google-explicit-constructor)
};

}  // namespace ramjet::detail

// NOLINTBEGIN(modernize-avoid-variadic-functions)
#define RAMJET_OTHERWISE(algorithm, ...)                                                       \
  void algorithm(                                                                              \
      detail::wrong_arguments<__VA_ARGS__ __VA_OPT__(, ) advice::give_first_and_last_one_type, \
                              advice::write_through_iterators_that_are_not_const,              \
                              advice::make_each_functor_take_the_items>,                       \
      ...) = delete;
// NOLINTEND(modernize-avoid-variadic-functions)

#define RAMJET_SUM_ADVICE advice::pass_init_and_then_op_for_items_with_no_plus
#define RAMJET_SCAN_ADVICE advice::pass_op_for_items_with_no_plus
#define RAMJET_ORDER_ADVICE advice::pass_a_comparison_for_keys_with_no_less_than
#define RAMJET_SORT_ADVICE RAMJET_ORDER_ADVICE, advice::copy_a_list_to_a_vector_first
