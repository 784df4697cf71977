#pragma once

#include <ramjet/device_free.h>
#include <ramjet/for_each.h>

namespace ramjet {

namespace detail {

struct destroy_item {
  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE void operator()(T& item) const {
    item.~T();
  }
};

}  // namespace detail

inline namespace RAMJET_ABI {

/// Destroys and frees what device_new gave.
template <std::destructible T>
void device_delete(device_ptr<T> first, [[maybe_unused]] std::size_t n = 1) {
  if constexpr (!std::is_trivially_destructible_v<T>)
    ramjet::for_each_n(first, static_cast<std::ptrdiff_t>(n), detail::destroy_item{});
  ramjet::device_free(first);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
