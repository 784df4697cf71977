#pragma once

#include <ramjet/device_vector.h>
#include <ramjet/system/cuda/memory.h>
#include <ramjet/universal_vector.h>

namespace ramjet::cuda {

template <class T, class Allocator = device_allocator<T>>
using vector = device_vector<T, Allocator>;

using ramjet::universal_host_pinned_vector;
using ramjet::universal_vector;

}  // namespace ramjet::cuda
