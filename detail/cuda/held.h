// Keeping a large value out of registers.
#pragma once

#include <ramjet/detail/words.h>

#include <concepts>
#include <new>

namespace ramjet::detail::cuda {

template <class T>
concept bulky = sizeof(T) > 64;

// nvcc takes a plain struct apart, member by member, wherever it is returned: minutes of compile
// time for a kernel over 1 KiB values. A type with its own copy constructor stays whole, in local
// memory.
template <class T>
class bulk {
  using unit = word<word_bytes(alignof(T))>;
  static constexpr int units = sizeof(T) / sizeof(unit);

  alignas(T) unit units_[units];

  RAMJET_DEVICE void copy(const void* from) {
    RAMJET_NO_UNROLL
    for (int i = 0; i < units; ++i) units_[i] = static_cast<const unit*>(from)[i];
  }

 public:
  RAMJET_DEVICE bulk(const bulk& other) { copy(&other); }
  ~bulk() = default;

  template <class Item>
  RAMJET_DEVICE explicit bulk(const Item& item) {
    if constexpr (std::same_as<Item, T>) {
      copy(&item);
    } else {
      ::new (units_) T(item);
    }
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each word is assigned to itself
  RAMJET_DEVICE bulk& operator=(const bulk& other) {
    copy(&other);
    return *this;
  }

  [[nodiscard]] RAMJET_DEVICE const T& get() const { return *reinterpret_cast<const T*>(units_); }
};

// How a kernel holds a T.
template <class T>
using held_t = std::conditional_t<bulky<T>, bulk<T>, T>;

template <class T>
RAMJET_DEVICE const T& unheld(const T& value) {
  return value;
}

template <class T>
RAMJET_DEVICE const T& unheld(const bulk<T>& value) {
  return value.get();
}

}  // namespace ramjet::detail::cuda
