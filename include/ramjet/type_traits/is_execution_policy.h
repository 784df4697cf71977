#pragma once

#include <ramjet/execution_policy.h>
#include <ramjet/type_traits/logical_metafunctions.h>

namespace ramjet {

template <class T>
inline constexpr bool is_execution_policy_v = execution_policy<T>;

template <class T>
using is_execution_policy = integral_constant<bool, is_execution_policy_v<T>>;

}  // namespace ramjet
