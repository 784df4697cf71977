// Room for values that may have no default constructor.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

// Trivially constructible whatever T is, so it may be __shared__ or a member of a union.
template <class T, int Count = 1, std::size_t Alignment = alignof(T)>
struct uninitialized {
  alignas(T) alignas(Alignment) unsigned char bytes[sizeof(T) * Count];

  RAMJET_HOST_DEVICE T* data() { return reinterpret_cast<T*>(bytes); }
  RAMJET_HOST_DEVICE T& operator[](int i) { return data()[i]; }
  RAMJET_HOST_DEVICE T& operator*() { return *data(); }
};

}  // namespace ramjet::detail
