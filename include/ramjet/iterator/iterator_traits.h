#pragma once

#include <ramjet/iterator/iterator_categories.h>

namespace ramjet {

using std::iterator_traits;

template <any_iterator It>
using iterator_value_t = typename iterator_traits<It>::value_type;
template <any_iterator It>
using iterator_pointer_t = typename iterator_traits<It>::pointer;
template <any_iterator It>
using iterator_reference_t = typename iterator_traits<It>::reference;
template <any_iterator It>
using iterator_difference_t = typename iterator_traits<It>::difference_type;
template <any_iterator It>
using iterator_traversal_t = typename iterator_traits<It>::iterator_category;

template <any_iterator It>
using iterator_system_t =
    std::conditional_t<detail::memory_of<It> == detail::memory::none, any_system_tag,
                       std::conditional_t<(detail::memory_of<It> & detail::memory::device) != 0 ||
                                              detail::memory_of<It> == detail::memory::universal,
                                          device_system_tag, host_system_tag>>;

template <any_iterator It>
struct iterator_value : std::type_identity<iterator_value_t<It>> {};
template <any_iterator It>
struct iterator_pointer : std::type_identity<iterator_pointer_t<It>> {};
template <any_iterator It>
struct iterator_reference : std::type_identity<iterator_reference_t<It>> {};
template <any_iterator It>
struct iterator_difference : std::type_identity<iterator_difference_t<It>> {};
template <any_iterator It>
struct iterator_traversal : std::type_identity<iterator_traversal_t<It>> {};
template <any_iterator It>
struct iterator_system : std::type_identity<iterator_system_t<It>> {};

}  // namespace ramjet
