#pragma once

#include <ramjet/memory.h>
#include <ramjet/mr/allocator.h>
#include <ramjet/system/cpp/memory_resource.h>

namespace ramjet::host_system {

template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;

template <class T>
using universal_allocator = allocator<T>;

template <class T>
using universal_host_pinned_allocator = allocator<T>;

/// Room for n items, or for n bytes if there is no type.
template <class T = void>
pointer<T> malloc(std::size_t n) {
  return ramjet::malloc<T>(seq, n);
}

inline void free(pointer<void> memory) { ramjet::free(seq, memory); }

}  // namespace ramjet::host_system
