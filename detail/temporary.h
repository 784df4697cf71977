// Memory of an input's size, for the length of a call.
#pragma once

#include <ramjet/detail/elementwise.h>

#include <new>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// Objects on the heap, which a kernel has too.
template <class T>
class heap_items {
 public:
  // Items that need constructing are copies of those from `first`.
  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE heap_items(It first, index_t n) : heap_items(static_cast<std::size_t>(n)) {
    if constexpr (!std::is_trivially_copyable_v<T>) {
      for (; constructed_ < n; ++constructed_, ++first) ::new (data() + constructed_) T(*first);
    }
  }

  heap_items(const heap_items&) = delete;
  heap_items& operator=(const heap_items&) = delete;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE ~heap_items() {
    while (constructed_ > 0) data()[--constructed_].~T();
    delete[] bytes_;
  }

  [[nodiscard]] RAMJET_HOST_DEVICE T* data() const {
    return reinterpret_cast<T*>(bytes_ +
                                (0 - reinterpret_cast<std::uintptr_t>(bytes_)) % alignof(T));
  }

 private:
  // A kernel's `new` takes no alignment, and gives null if its heap is full.
  RAMJET_HOST_DEVICE explicit heap_items(std::size_t n)
      : bytes_(new unsigned char[n * sizeof(T) + alignof(T)]) {
    require(bytes_ != nullptr, "seq", "the kernel's heap is full");
  }

  unsigned char* bytes_;
  index_t constructed_ = 0;
};

// The call frees these.
template <class T>
struct borrowed_items {
  T* items;

  [[nodiscard]] RAMJET_HOST_DEVICE T* data() const { return items; }
};

inline namespace RAMJET_ABI {

// Room to which n items like those from `first` can be assigned.
RAMJET_EITHER_SIDE
template <class Call, class It, class T = value_t<It>>
RAMJET_HOST_DEVICE auto room_for([[maybe_unused]] Call& call, [[maybe_unused]] const It& first,
                                 index_t n) {
  if constexpr (std::derived_from<Call, host::serial>) {
    return heap_items<T>(first, n);
  } else {
    return borrowed_items<T>{call.template borrow<T>(n)};
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
