#pragma once

#include <ramjet/device_free.h>
#include <ramjet/device_malloc.h>
#include <ramjet/memory.h>
#include <ramjet/mr/allocator.h>
#include <ramjet/system/cuda/memory_resource.h>
#include <ramjet/universal_allocator.h>

namespace ramjet::cuda {

template <class T>
using allocator = device_allocator<T>;

using ramjet::universal_allocator;
using ramjet::universal_host_pinned_allocator;

template <class T = void>
pointer<T> malloc(std::size_t n) {
  return ramjet::device_malloc<T>(n);
}

inline void free(pointer<void> memory) { ramjet::device_free(memory); }

}  // namespace ramjet::cuda
