#pragma once

#include <ramjet/detail/functor.h>
#include <ramjet/type_traits/logical_metafunctions.h>

namespace ramjet {

/// Whether T is our `plus` or the standard's.
template <class T>
inline constexpr bool is_operator_plus_function_object_v = detail::addition<T>;

template <class T>
using is_operator_plus_function_object =
    integral_constant<bool, is_operator_plus_function_object_v<T>>;

}  // namespace ramjet
