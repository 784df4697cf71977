// Room for values that may have no default constructor.
#pragma once

#include <ramjet/detail/config.h>

#include <new>

namespace ramjet::detail {

// A function of its own, since nvcc 13.0 cannot parse this in a lambda if T is an aggregate.
template <class T, class Value>
RAMJET_DEVICE void construct(T* place, Value&& value) {
  ::new (place) T(static_cast<Value&&>(value));
}

// Trivially constructible whatever T is, so it may be __shared__ or a member of a union.
template <class T, int Count = 1, std::size_t Alignment = alignof(T)>
struct uninitialized {
  alignas(T) alignas(Alignment) unsigned char bytes[sizeof(T) * Count];

  RAMJET_HOST_DEVICE T* data() { return reinterpret_cast<T*>(bytes); }
  RAMJET_HOST_DEVICE T& operator[](int i) { return data()[i]; }
  RAMJET_HOST_DEVICE T& operator*() { return *data(); }

  template <class Value>
  RAMJET_DEVICE void set(int i, Value&& value) {
    detail::construct(data() + i, static_cast<Value&&>(value));
  }
};

}  // namespace ramjet::detail
