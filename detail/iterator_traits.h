// What an iterator's type says about it, and the concepts that algorithms ask for.
#pragma once

#include <ramjet/detail/functor.h>
#include <ramjet/detail/thrust_iterators.h>

#include <cuda/std/iterator>

#include <concepts>
#include <iterator>
#include <vector>

namespace ramjet::detail {

template <class It>
using value_t = std::remove_cv_t<typename std::iterator_traits<It>::value_type>;
template <class It>
using reference_t = typename std::iterator_traits<It>::reference;
template <class It>
using category_t = typename std::iterator_traits<It>::iterator_category;

}  // namespace ramjet::detail

namespace ramjet {

// These go by iterator category, as Thrust does. The standard's concepts turn away many proxies.

template <class It>
concept any_iterator = requires { typename detail::category_t<It>; };

template <class It>
concept readable_iterator =
    any_iterator<It> && std::derived_from<detail::category_t<It>, std::input_iterator_tag>;

template <class It>
concept multipass_iterator =
    any_iterator<It> && std::derived_from<detail::category_t<It>, std::forward_iterator_tag>;

template <class It>
concept reversible_iterator =
    any_iterator<It> && std::derived_from<detail::category_t<It>, std::bidirectional_iterator_tag>;

template <class It>
concept indexed_iterator =
    any_iterator<It> && std::derived_from<detail::category_t<It>, std::random_access_iterator_tag>;

template <class It, class T>
concept writable_iterator = any_iterator<It> && requires(It it, T& value) { *it = value; };

}  // namespace ramjet

namespace ramjet::detail {

// An argument such as `v[0]` is read once, before the call, and not by every thread during it.
template <class T>
struct plain : std::type_identity<T> {};
template <class T>
  requires requires { typename T::referent; }
struct plain<T> : std::type_identity<typename T::referent> {};
template <class T>
using plain_t = typename plain<T>::type;

RAMJET_EITHER_SIDE
template <class T>
RAMJET_HOST_DEVICE plain_t<T> plain_value(const T& value) {
  return value;
}

template <class It>
concept reversed = instance_of<It, cstd::reverse_iterator, std::reverse_iterator>;

// The items before `last`, from the nearest. Under nvcc, libcu++ cannot reverse an iterator twice
// unless it is a literal type.
RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE auto back_from(const It& last) {
  if constexpr (reversed<It>) {
    return last.base();
  } else {
    return cstd::reverse_iterator<It>(last);
  }
}

// Adjacent items that the calling thread could address. Asking libcu++ of a reversed iterator is an
// error under nvcc, unless its base is a literal type.
template <class It>
concept contiguous =
    !reversed<It> && (std::contiguous_iterator<It> || cstd::contiguous_iterator<It>);

// The kinds of memory that an iterator touches: a set, since a zip may touch several.
struct memory {
  static constexpr unsigned none = 0;
  static constexpr unsigned host = 1;
  static constexpr unsigned device = 2;
  static constexpr unsigned unknown = 4;     // a raw pointer, or someone else's iterator
  static constexpr unsigned packed = 8;      // bits that two threads cannot write side by side
  static constexpr unsigned universal = 16;  // that the host and the device can both use
};

template <class It>
concept std_vector_iterator = std::contiguous_iterator<It> && !std::is_pointer_v<It> &&
                              (std::same_as<It, typename std::vector<value_t<It>>::iterator> ||
                               std::same_as<It, typename std::vector<value_t<It>>::const_iterator>);

template <class It>
consteval unsigned memory_by_category() {
  if constexpr (requires { category_t<It>::touches; }) {
    return category_t<It>::touches;
  } else if constexpr (thrust_system_of<It>::device) {
    return memory::device;
  } else if constexpr (thrust_system_of<It>::any) {
    return memory::none;
  } else {
    return std_vector_iterator<It> || !indexed_iterator<It> ? memory::host : memory::unknown;
  }
}

template <class It>
inline constexpr unsigned memory_of = memory_by_category<It>();
template <class It>
  requires requires { It::touches; }
inline constexpr unsigned memory_of<It> = It::touches;
template <>
inline constexpr unsigned memory_of<std::vector<bool>::iterator> = memory::host | memory::packed;
template <reversed It>
inline constexpr unsigned memory_of<It> = memory_of<typename It::iterator_type>;

// What a functor is given for an item: the reference if it is a real one, else the value.
template <class It>
using argument_t =
    std::conditional_t<std::is_reference_v<reference_t<It>>, reference_t<It>, value_t<It>&>;

// Rewrites an iterator for an engine: the same adaptors, over raw pointers wherever it has adjacent
// items. `visitor.pointer(leaf, raw)` sees each such leaf, and `visitor.functor(f)` replaces each
// functor. A visitor that `inspects_memory` needs a range that is not empty.
RAMJET_EITHER_SIDE
template <class It, class Visitor>
RAMJET_HOST_DEVICE auto lower(const It& it, Visitor& visitor) {
  if constexpr (requires { it.lowered(visitor); }) {
    return it.lowered(visitor);
  } else if constexpr (contiguous<It>) {
    auto* raw = cstd::to_address(it);
    visitor.pointer(it, raw);
    return raw;
  } else if constexpr (thrust_vector_iterator<It>) {
    return detail::lower(it.base(), visitor);
  } else if constexpr (thrust_pointer<It>) {
    visitor.pointer(it, it.get());
    return it.get();
  } else if constexpr (reversed<It>) {
    // The base points past the first item, perhaps into another allocation.
    auto base = it.base();
    if constexpr (Visitor::inspects_memory) --base;
    auto lowered = detail::lower(base, visitor);
    if constexpr (Visitor::inspects_memory) ++lowered;
    return cstd::reverse_iterator<decltype(lowered)>(lowered);
  } else {
    return it;
  }
}

// The visitor that changes nothing and looks at nothing.
struct plain_visitor {
  static constexpr bool inspects_memory = false;
  static constexpr bool seeks_stream = false;

  template <class Leaf>
  RAMJET_HOST_DEVICE void pointer(const Leaf& /*leaf*/, const void* /*raw*/) {}

  template <class F>
  RAMJET_HOST_DEVICE const F& functor(const F& f) {
    return f;
  }
};

RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE auto raw(const It& it) {
  plain_visitor visitor;
  return detail::lower(it, visitor);
}

template <class It>
using lowered_t = decltype(detail::raw(std::declval<It>()));

}  // namespace ramjet::detail

namespace ramjet {

/// For results whose type only the algorithm knows. It turns away pointers to const, and their kin.
template <class It>
concept output_iterator =
    any_iterator<It> && !std::is_const_v<std::remove_pointer_t<detail::lowered_t<It>>>;

template <class It>
concept multipass_output_iterator = multipass_iterator<It> && output_iterator<It>;

template <class It>
concept indexed_output_iterator = indexed_iterator<It> && output_iterator<It>;

}  // namespace ramjet
