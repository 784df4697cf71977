#pragma once

#include <ramjet/pair.h>
#include <ramjet/tuple.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

namespace ramjet {

/// Specialise it, or use the macro, to say that a type can move as bytes.
template <class T>
struct proclaim_trivially_relocatable : false_type {};

template <class T>
inline constexpr bool is_trivially_relocatable_v =
    std::is_trivially_copyable_v<T> ||
    proclaim_trivially_relocatable<std::remove_all_extents_t<T>>::value;
template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v =
    std::same_as<From, To> && is_trivially_relocatable_v<To>;
template <any_iterator From, any_iterator To>
inline constexpr bool is_indirectly_trivially_relocate_to_v =
    is_contiguous_iterator_v<From> && is_contiguous_iterator_v<To> &&
    is_trivially_relocatable_to_v<detail::value_t<From>, detail::value_t<To>>;

template <class T>
using is_trivially_relocatable = integral_constant<bool, is_trivially_relocatable_v<T>>;
template <class From, class To>
using is_trivially_relocatable_to =
    integral_constant<bool, is_trivially_relocatable_to_v<From, To>>;
template <any_iterator From, any_iterator To>
using is_indirectly_trivially_relocatable_to =
    integral_constant<bool, is_indirectly_trivially_relocate_to_v<From, To>>;

template <class... Ts>
struct proclaim_trivially_relocatable<tuple<Ts...>> : conjunction<is_trivially_relocatable<Ts>...> {
};
template <class A, class B>
struct proclaim_trivially_relocatable<pair<A, B>> : is_trivially_relocatable<tuple<A, B>> {};

}  // namespace ramjet

#define RAMJET_PROCLAIM_TRIVIALLY_RELOCATABLE(...) \
  template <>                                      \
  struct ramjet::proclaim_trivially_relocatable<__VA_ARGS__> : ::ramjet::true_type {};
