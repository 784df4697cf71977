#pragma once

#include <ramjet/detail/pointer.h>

namespace ramjet::cuda {

template <class T>
using pointer = device_ptr<T>;

template <class T>
using universal_pointer = universal_ptr<T>;

template <class T>
using reference = device_reference<T>;

}  // namespace ramjet::cuda
