// Where an iterator's items are, and how it can move.
#pragma once

#include <ramjet/detail/iterator_traits.h>
#include <ramjet/execution_policy.h>

namespace ramjet {

/// The first two are also the policies of calls that name none.
using device_system_tag = device_policy;
using host_system_tag = seq_policy;
struct any_system_tag {};

using incrementable_traversal_tag = std::output_iterator_tag;
using single_pass_traversal_tag = std::input_iterator_tag;
using forward_traversal_tag = std::forward_iterator_tag;
using bidirectional_traversal_tag = std::bidirectional_iterator_tag;
using random_access_traversal_tag = std::random_access_iterator_tag;

namespace detail::exposed {

template <class Category>
struct on_device_tag : Category {
  static constexpr unsigned touches = memory::device;
};

}  // namespace detail::exposed

using output_host_iterator_tag = std::output_iterator_tag;
using input_host_iterator_tag = std::input_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;

using output_device_iterator_tag = detail::on_device_tag<std::output_iterator_tag>;
using input_device_iterator_tag = detail::on_device_tag<std::input_iterator_tag>;
using forward_device_iterator_tag = detail::on_device_tag<std::forward_iterator_tag>;
using bidirectional_device_iterator_tag = detail::on_device_tag<std::bidirectional_iterator_tag>;
using random_access_device_iterator_tag = detail::on_device_tag<std::random_access_iterator_tag>;

/// Leaves a template parameter of an iterator to be worked out.
struct use_default {};

namespace detail {

template <class Given, class Otherwise>
using given_or_t = std::conditional_t<std::same_as<Given, use_default>, Otherwise, Given>;

// Thrust calls a raw pointer the host's, so that tag does not rule the device out.
template <class System, unsigned Otherwise = memory::none>
inline constexpr unsigned memory_of_system =
    std::same_as<System, use_default>         ? Otherwise
    : std::same_as<System, any_system_tag>    ? memory::none
    : std::same_as<System, device_system_tag> ? memory::device
                                              : memory::unknown;

}  // namespace detail
}  // namespace ramjet
