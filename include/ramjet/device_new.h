#pragma once

#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>
#include <ramjet/uninitialized_fill.h>

namespace ramjet {

namespace detail {
inline namespace RAMJET_ABI {

template <class T>
device_ptr<T> new_on_device(const T& exemplar, std::size_t n) {
  const device_ptr<T> first = ramjet::device_malloc<T>(n);
  try {
    ramjet::uninitialized_fill_n(first, static_cast<std::ptrdiff_t>(n), exemplar);
  } catch (...) {
    ramjet::device_free(first);
    throw;
  }
  return first;
}

}  // namespace RAMJET_ABI
}  // namespace detail

inline namespace RAMJET_ABI {

/// Constructs n copies of `exemplar` in `memory`.
template <std::copy_constructible T>
device_ptr<T> device_new(device_ptr<void> memory, const T& exemplar, std::size_t n = 1) {
  const device_ptr<T> first(memory);
  ramjet::uninitialized_fill_n(first, static_cast<std::ptrdiff_t>(n), exemplar);
  return first;
}

/// The same for copies of T().
template <std::default_initializable T>
device_ptr<T> device_new(device_ptr<void> memory, std::size_t n = 1) {
  return ramjet::device_new<T>(memory, T(), n);
}

/// Allocates and constructs n items, which are for device_delete.
template <std::default_initializable T>
device_ptr<T> device_new(std::size_t n = 1) {
  return detail::new_on_device(T(), n);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
