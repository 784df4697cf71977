#pragma once

#include <ramjet/device_delete.h>
#include <ramjet/device_new.h>

#include <memory>

namespace ramjet {

namespace detail::exposed {

template <class T>
struct device_deleter {
  using pointer = device_ptr<T>;

  void operator()(pointer item) const { ramjet::device_delete(item); }
};

}  // namespace detail::exposed

inline namespace RAMJET_ABI {

/// A std::unique_ptr to a new item in device memory. Its get() is a device_ptr.
template <class T, class... Arguments>
  requires std::constructible_from<T, Arguments...>
std::unique_ptr<T, detail::device_deleter<T>> device_make_unique(Arguments&&... arguments) {
  const T value(std::forward<Arguments>(arguments)...);
  return std::unique_ptr<T, detail::device_deleter<T>>(detail::new_on_device(value, 1));
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
