#pragma once

#include <ramjet/detail/write_through.h>
#include <ramjet/device_ptr.h>

namespace ramjet {

namespace detail {

// Hides ours, which takes anything, so that an unqualified call finds only Thrust's.
void raw_reference_cast() = delete;

template <class F>
struct call_with_item {
  F f;

  RAMJET_EITHER_SIDE
  template <class It, class Ignored>
  RAMJET_HOST_DEVICE void operator()(It it, Ignored /*value*/) {
    decltype(auto) item = *it;
    if constexpr (thrust_iterator<It> && std::is_class_v<decltype(item)> &&
                  requires { raw_reference_cast(item); }) {
      decltype(auto) unwrapped = raw_reference_cast(item);
      f(unwrapped);
    } else if constexpr (requires { typename decltype(item)::referent; }) {
      f(ramjet::raw_reference_cast(item));
    } else if constexpr (std::is_invocable_v<F&, decltype(item)&>) {
      f(item);
    } else {
      f(static_cast<decltype(item)&&>(item));
    }
  }
};

inline namespace RAMJET_ABI {

RAMJET_EITHER_SIDE
template <class Policy, class In, class F>
RAMJET_HOST_DEVICE In call_with_each(Policy policy, const char* algorithm, const In& first,
                                     index_t n, const F& f) {
  // A GPU thread takes 16 bytes of this. Work that is driven by an index may be heavy, so it gets
  // more threads.
  using unit = std::conditional_t<memory_of<In> == memory::none, std::int64_t, int>;
  auto action = detail::callable_under<Policy, void>(f);
  return detail::visit(policy, algorithm, constant_iterator<unit>(0), n, first,
                       call_with_item<decltype(action)>{action}, "first");
}

}  // namespace RAMJET_ABI
}  // namespace detail

/// Can be called with an item of `It`, as it lies in memory.
template <class F, class It>
concept item_action = detail::callable_with<F, detail::argument_t<It>> ||
                      detail::callable_with<F, detail::reference_t<It>> ||
                      detail::callable_with<F, detail::reference_t<detail::lowered_t<It>>> ||
                      detail::thrust_iterator<It>;

inline namespace RAMJET_ABI {

/// Calls `f` with each of n items, which it may change, and returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_action<In> F>
RAMJET_HOST_DEVICE In for_each_n(Policy policy, In first, std::ptrdiff_t n, F f) {
  return detail::call_with_each(policy, "for_each_n", first, n, f);
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator In, item_action<In> F>
RAMJET_HOST_DEVICE In for_each(Policy policy, In first, In last, F f) {
  return detail::call_with_each(policy, "for_each", first, detail::length("for_each", first, last),
                                f);
}

RAMJET_WITH_NO_POLICY(for_each_n, 1)
RAMJET_WITH_NO_POLICY(for_each, 1)

}  // namespace RAMJET_ABI
}  // namespace ramjet
