#pragma once

#include <ramjet/detail/functor.h>
#include <ramjet/type_traits/logical_metafunctions.h>

#include <functional>

namespace ramjet {

/// Whether T is that functor, ours or the standard's.
template <class T>
inline constexpr bool is_operator_less_function_object_v = detail::instance_of<T, less, std::less>;
template <class T>
inline constexpr bool is_operator_greater_function_object_v =
    detail::instance_of<T, greater, std::greater>;
template <class T>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<T> || is_operator_greater_function_object_v<T>;

template <class T>
using is_operator_less_function_object =
    integral_constant<bool, is_operator_less_function_object_v<T>>;
template <class T>
using is_operator_greater_function_object =
    integral_constant<bool, is_operator_greater_function_object_v<T>>;
template <class T>
using is_operator_less_or_greater_function_object =
    integral_constant<bool, is_operator_less_or_greater_function_object_v<T>>;

}  // namespace ramjet
