#pragma once

#include <ramjet/detail/pointer.h>

namespace ramjet {

/// The systems cpp, omp and tbb have the same memory, and share all that is in here.
namespace host_system {

template <class T>
using pointer = ramjet::pointer<T, host_system_tag>;

template <class T>
using universal_pointer = pointer<T>;

template <class T>
using reference = T&;

}  // namespace host_system

namespace cpp {
using namespace host_system;
}  // namespace cpp

namespace omp {
using namespace host_system;
}  // namespace omp

}  // namespace ramjet
