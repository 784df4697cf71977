// The heap of the host's tests, which they can make run out.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

#include "shortage.h"

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  void* memory = nullptr;
  const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  if (!test::system_memory.take() || posix_memalign(&memory, boundary, bytes) != 0)
    throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t bytes) {
  return operator new(bytes, std::align_val_t{alignof(std::max_align_t)});
}

void operator delete(void* memory) noexcept {
  if (memory != nullptr) test::system_memory.give_back();
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t /*to*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*to*/) noexcept {
  operator delete(memory);
}
