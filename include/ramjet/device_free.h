#pragma once

#include <ramjet/device_allocator.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// Frees what device_malloc gave.
inline void device_free(device_ptr<void> memory) { detail::free_on_device({}, memory.get()); }

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
