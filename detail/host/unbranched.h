// Choices made by arithmetic, for loops in which a branch would go the wrong way every other time.
#pragma once

#include <ramjet/detail/host/keyed.h>
#include <ramjet/detail/natural_order.h>

#include <cmath>

namespace ramjet::detail::host {

// A processor learns this many branches if it meets them again, and a plain loop is then quickest.
constexpr index_t most_branched_items = 1 << 12;

// A natural_order of floats or tuples stops at the first test that settles it.
template <class Key, bool Descending>
struct unbranched_order {
  bool operator()(const Key& a, const Key& b) const {
    using order = natural_order<Key, Descending>;
    if constexpr (std::is_floating_point_v<Key>) {
      return (int{!(Descending ? a <= b : a >= b)} & int{!std::isnan(a)}) != 0;
    } else if constexpr (radix_order<order> && !std::integral<Key>) {
      return order::code(a) < order::code(b);
    } else {
      return order{}(a, b);
    }
  }
};

template <class Order>
Order unbranched(const Order& order) {
  return order;
}

template <class Key, bool Descending>
unbranched_order<Key, Descending> unbranched(const natural_order<Key, Descending>& /*order*/) {
  return {};
}

// *out = second ? b[j] : a[i], where the compiler would branch for `?:`. If `Both` can be read,
// numbers are chosen by a mask. Otherwise their places go by way of an array.
template <bool Both, class A, class B, class Out>
void write_either(index_t second, const A& a, index_t i, const B& b, index_t j, Out out) {
  using T = value_t<A>;
  constexpr bool alike =
      std::is_pointer_v<A> && std::is_pointer_v<B> && std::same_as<T, value_t<B>>;
  if constexpr (Both && alike && std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)) {
    using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const auto x = std::bit_cast<bits>(T{a[i]});
    const auto y = std::bit_cast<bits>(T{b[j]});
    *out = std::bit_cast<T>(x ^ ((x ^ y) & host::opaque(0 - static_cast<bits>(second))));
  } else if constexpr (alike || std::same_as<A, B>) {
    const std::common_type_t<A, B> both[] = {a + i, b + j};
    *out = detail::item_of(both[second]);
  } else if (second != 0) {
    *out = detail::item_of(b + j);
  } else {
    *out = detail::item_of(a + i);
  }
}

// out[k] = second ? b[j] : a[i]. In an intersection, `b` has no values and is never chosen.
template <bool Both, class A, class B, class Out>
void copy_either(index_t second, const A& a, index_t i, const B& b, index_t j, const Out& out,
                 index_t k) {
  host::write_either<Both>(second, a.keys, i, b.keys, j, out.keys + k);
  if constexpr (B::has_values) {
    host::write_either<Both>(second, a.values, i, b.values, j, out.values + k);
  } else if constexpr (A::has_values) {
    *(out.values + k) = detail::item_of(a.values + i);
  }
}

}  // namespace ramjet::detail::host
