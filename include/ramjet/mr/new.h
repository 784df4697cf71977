#pragma once

#include <ramjet/mr/memory_resource.h>

#include <new>

namespace ramjet::mr {

/// Host memory from the global `operator new`.
class new_delete_resource : public memory_resource<> {
 public:
  void* do_allocate(std::size_t bytes,
                    std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    return ::operator new(bytes, std::align_val_t{alignment});
  }

  void do_deallocate(void* memory, std::size_t /*bytes*/,
                     std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    ::operator delete(memory, std::align_val_t{alignment});
  }
};

using new_delete_resource_base = new_delete_resource;

}  // namespace ramjet::mr
