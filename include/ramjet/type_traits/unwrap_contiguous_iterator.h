#pragma once

#include <ramjet/device_ptr.h>
#include <ramjet/type_traits/is_contiguous_iterator.h>

namespace ramjet {

/// The address of a contiguous iterator's item. Any other iterator comes back as it is.
RAMJET_EITHER_SIDE
template <any_iterator It>
RAMJET_HOST_DEVICE auto try_unwrap_contiguous_iterator(It it) {
  if constexpr (proclaim_contiguous_iterator<It>::value) {
    return ramjet::raw_pointer_cast(&*it);
  } else if constexpr (is_contiguous_iterator_v<It>) {
    return detail::raw(it);
  } else {
    return it;
  }
}

RAMJET_EITHER_SIDE
template <any_iterator It>
  requires is_contiguous_iterator_v<It>
RAMJET_HOST_DEVICE auto* unwrap_contiguous_iterator(It it) {
  return ramjet::try_unwrap_contiguous_iterator(it);
}

template <any_iterator It>
using try_unwrap_contiguous_iterator_t =
    decltype(ramjet::try_unwrap_contiguous_iterator(std::declval<It>()));

template <any_iterator It>
using unwrap_contiguous_iterator_t =
    decltype(ramjet::unwrap_contiguous_iterator(std::declval<It>()));

}  // namespace ramjet
