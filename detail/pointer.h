// Ramjet's three pointers as one family.
#pragma once

#include <ramjet/device_ptr.h>
#include <ramjet/iterator/iterator_categories.h>
#include <ramjet/universal_ptr.h>

#include <memory>
#include <new>

namespace ramjet {

namespace detail {

template <class Pointer, class T>
using rebound_pointer = typename std::pointer_traits<Pointer>::template rebind<T>;

// The same address, as any other kind of pointer.
template <class To, class From>
To pointer_cast(const From& from) {
  return To(
      static_cast<typename std::pointer_traits<To>::element_type*>(ramjet::raw_pointer_cast(from)));
}

inline std::size_t bytes_for(std::size_t n, std::size_t item_bytes) {
  if (n > PTRDIFF_MAX / item_bytes) throw std::bad_array_new_length();
  return n * item_bytes;
}

}  // namespace detail

/// A pointer to the memory of a system or a policy. The device's is a device_ptr, or a
/// universal_ptr if `Reference` is a real one.
template <class T, execution_policy Tag, class Reference = use_default,
          std::same_as<use_default> Derived = use_default>
using pointer = std::conditional_t<
    detail::runs_as<Tag, device_policy>,
    std::conditional_t<std::is_reference_v<Reference>, universal_ptr<T>, device_ptr<T>>,
    detail::host_iterator<T>>;

/// What dereferencing such a pointer to T gives.
template <class T, class Pointer, std::same_as<use_default> Derived = use_default>
using reference = std::iter_reference_t<detail::rebound_pointer<Pointer, T>>;

}  // namespace ramjet
