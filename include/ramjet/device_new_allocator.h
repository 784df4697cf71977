#pragma once

#include <ramjet/device_malloc_allocator.h>

namespace ramjet {

template <class T>
using device_new_allocator = device_malloc_allocator<T>;

}  // namespace ramjet
