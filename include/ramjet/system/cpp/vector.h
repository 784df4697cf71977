#pragma once

#include <ramjet/host_vector.h>
#include <ramjet/system/cpp/memory.h>

namespace ramjet::host_system {

template <class T, class Allocator = allocator<T>>
using vector = host_vector<T, Allocator>;

template <class T, class Allocator = allocator<T>>
using universal_vector = vector<T, Allocator>;

template <class T>
using universal_host_pinned_vector = vector<T>;

}  // namespace ramjet::host_system
