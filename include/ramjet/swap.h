#pragma once

#include <ramjet/detail/write_through.h>
#include <ramjet/device_reference.h>

#include <cuda/std/utility>

namespace ramjet {

namespace qualified {

using ::cuda::std::swap;

template <class T>
// NOLINTNEXTLINE(bugprone-exception-escape,performance-noexcept-swap): copies can fail
RAMJET_HOST_DEVICE void swap(device_reference<T> a, device_reference<T> b) {
  a.swap(b);
}

}  // namespace qualified

namespace detail {

template <class A, class B>
struct pair_of_copies {
  static constexpr bool copies_bytes = std::is_trivially_copyable_v<A>;

  RAMJET_EITHER_SIDE
  template <class Pair>
  RAMJET_HOST_DEVICE tuple<A, B> operator()(const Pair& pair) const {
    return {cstd::get<0>(pair), cstd::get<1>(pair)};
  }
};

struct swap_pair {
  RAMJET_EITHER_SIDE
  template <class Zip>
  RAMJET_HOST_DEVICE void operator()(const Zip& places, int /*ignored*/) const {
    const auto& [a, b] = places.get_iterator_tuple();
    using cstd::swap;
    swap(*a, *b);
  }
};

inline namespace RAMJET_ABI {

// Items that are plain bytes are all read before any is written, which lets the loads overlap. Only
// real references can be given to a type's own swap.
RAMJET_EITHER_SIDE
template <class Policy, class A, class B>
RAMJET_HOST_DEVICE B swap_n(Policy policy, const char* algorithm, const A& a, index_t n,
                            const B& b) {
  using reference = reference_t<lowered_t<A>>;
  const auto both = ramjet::make_zip_iterator(a, b);
  if constexpr (!std::is_trivially_copyable_v<value_t<A>> && std::is_reference_v<reference> &&
                std::same_as<reference, reference_t<lowered_t<B>>>) {
    detail::visit(policy, algorithm, constant_iterator<int>(0), n, both, swap_pair{}, "first");
  } else {
    detail::elementwise(
        policy, algorithm,
        ramjet::make_transform_iterator(both, pair_of_copies<value_t<A>, value_t<B>>{}), n,
        ramjet::make_zip_iterator(b, a), "first");
  }
  return detail::advanced(b, n);
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

/// Swaps two ranges that do not overlap, and returns the end of the second.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator A, multipass_iterator B>
RAMJET_HOST_DEVICE B swap_ranges(Policy policy, A first1, A last1, B first2) {
  return detail::swap_n(policy, "swap_ranges", first1, detail::length("swap_ranges", first1, last1),
                        first2);
}

RAMJET_WITH_NO_POLICY(swap_ranges, 3)

}  // namespace RAMJET_ABI
}  // namespace ramjet
