// Recognising Thrust's iterators. Its headers need the CUDA runtime, so they are not included.
#pragma once

#include <ramjet/detail/config.h>

#include <concepts>
#include <iterator>

namespace ramjet::detail {

// Thrust wraps a standard category with a system and a traversal, for all but the host system. Its
// device categories derive from such a wrapper, and may be wrapped again.
template <template <class, class, class> class Wrapper, class Category, class System, class Walk>
  requires std::derived_from<Wrapper<Category, System, Walk>, Category>
Wrapper<Category, System, Walk> wrapper_in(const Wrapper<Category, System, Walk>&);

template <class Category>
concept thrust_category = requires(Category category) { detail::wrapper_in(category); };

template <class Category>
struct thrust_system {
  static constexpr bool device = thrust_category<Category>;
  static constexpr bool any = false;
};

template <template <class, class, class> class Wrapper, class Category, class System, class Walk>
struct thrust_system<Wrapper<Category, System, Walk>> {
  static constexpr bool device = thrust_category<Category>;
  static constexpr bool any = std::is_convertible_v<System, thrust_system<Category>>;
};

template <class It>
using thrust_system_of = thrust_system<typename std::iterator_traits<It>::iterator_category>;

template <class It>
concept thrust_iterator = thrust_category<typename std::iterator_traits<It>::iterator_category>;

template <class It>
concept thrust_pointer = thrust_iterator<It> && requires(const It& it) {
  { it.get() } -> std::same_as<typename It::raw_pointer>;
};

template <class A, class B>
inline constexpr bool same_template = false;
template <template <class> class Template, class A, class B>
inline constexpr bool same_template<Template<A>, Template<B>> = true;

// A vector's iterator. A user's adaptor of a pointer looks the same, but for its template.
template <class It>
concept thrust_vector_iterator = thrust_pointer<typename It::base_type> && requires(const It& it) {
  requires same_template<It, decltype(make_normal_iterator(it))>;
};

}  // namespace ramjet::detail
