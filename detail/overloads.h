// The overloads that an algorithm has besides the one with a policy and iterators.
#pragma once

#include <ramjet/detail/dispatch.h>
#include <ramjet/detail/usage.h>

#include <utility>

namespace ramjet {

/// A container or a view, in place of its begin() and end().
template <class Range>
concept whole_range = requires(Range& range) {
  { range.begin() } -> any_iterator;
  { range.end() } -> std::same_as<decltype(range.begin())>;
};

}  // namespace ramjet

namespace ramjet::detail {

struct not_an_iterator {
  static constexpr unsigned touches = memory::none;
};

template <bool Counts, class Argument>
auto iterator_in(Argument& argument) {
  if constexpr (Counts && any_iterator<std::decay_t<Argument>>) {
    return argument;
  } else {
    return not_an_iterator{};
  }
}

// The policy that the iterators among the first `Count` arguments choose.
template <std::size_t Count, class... Arguments>
auto policy_among(Arguments&... arguments) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return detail::policy_for(detail::iterator_in<(I < Count)>(arguments)...);
  }(std::index_sequence_for<Arguments...>{});
}

}  // namespace ramjet::detail

// Each of these goes after the overloads that it forwards to, and takes what they take. Those
// must not return `auto`: their bodies would be compiled inside `decltype`, where nvcc lets a
// kernel's call to a host-only function pass.

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name

// An argument after the first `leading` is a value, even if it happens to be a pointer. Advice
// from usage.h may follow.
#define RAMJET_WITH_NO_POLICY(algorithm, leading, ...)                                       \
  template <any_iterator First, class... Rest>                                               \
  auto algorithm(First first, Rest&&... rest) -> decltype(ramjet::algorithm(                 \
      detail::policy_among<leading>(first, rest...), first, rest...)) {                      \
    return ramjet::algorithm(detail::policy_among<leading>(first, rest...), first, rest...); \
  }                                                                                          \
  RAMJET_OTHERWISE(algorithm, __VA_ARGS__)

#define RAMJET_WITH_WHOLE_RANGE(algorithm)                                          \
  RAMJET_EITHER_SIDE                                                                \
  template <execution_policy Policy, whole_range Range, class... Rest>              \
  RAMJET_HOST_DEVICE auto algorithm(Policy policy, Range&& range, Rest&&... rest)   \
      -> decltype(ramjet::algorithm(policy, range.begin(), range.end(), rest...)) { \
    return ramjet::algorithm(policy, range.begin(), range.end(), rest...);          \
  }                                                                                 \
  template <whole_range Range, class... Rest>                                       \
  auto algorithm(Range&& range, Rest&&... rest)                                     \
      -> decltype(ramjet::algorithm(range.begin(), range.end(), rest...)) {         \
    return ramjet::algorithm(range.begin(), range.end(), rest...);                  \
  }

#define RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(algorithm, leading, ...) \
  RAMJET_WITH_NO_POLICY(algorithm, leading, __VA_ARGS__)              \
  RAMJET_WITH_WHOLE_RANGE(algorithm)

// NOLINTEND(bugprone-macro-parentheses)
