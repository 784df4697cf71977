#pragma once

#include <ramjet/detail/host_iterator.h>

namespace ramjet {

/// A pointer to memory that the host and the device can both use. A call that names no policy runs
/// on the device, unless another of its iterators is the host's.
template <class T>
using universal_ptr = detail::host_iterator<T, detail::memory::universal>;

}  // namespace ramjet
