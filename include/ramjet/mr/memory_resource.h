#pragma once

#include <concepts>
#include <cstddef>

#define RAMJET_MR_DEFAULT_ALIGNMENT alignof(::std::max_align_t)

namespace ramjet::mr {

/// The base of every source of bytes. The type of its pointers says where they are.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  [[nodiscard]] pointer allocate(std::size_t bytes,
                                 std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) {
    return do_allocate(bytes, alignment);
  }

  /// Takes the size and the alignment that `allocate` was given.
  void deallocate(pointer memory, std::size_t bytes,
                  std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) noexcept {
    do_deallocate(memory, bytes, alignment);
  }

  /// Whether each can free the other's memory.
  [[nodiscard]] bool is_equal(const memory_resource& other) const noexcept {
    return do_is_equal(other);
  }

  friend bool operator==(const memory_resource& a, const memory_resource& b) noexcept {
    return &a == &b || a.is_equal(b);
  }

  virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void do_deallocate(pointer memory, std::size_t bytes, std::size_t alignment) = 0;
  [[nodiscard]] virtual bool do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
  }
};

template <class Resource>
concept resource = std::derived_from<Resource, memory_resource<typename Resource::pointer>>;

/// The program's one default-constructed Resource.
template <std::default_initializable Resource>
Resource* get_global_resource() {
  static Resource only;
  return &only;
}

}  // namespace ramjet::mr
