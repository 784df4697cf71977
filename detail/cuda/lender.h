// The allocator that a policy may have, as a call's source of memory.
#pragma once

#include <ramjet/detail/cuda/loans.h>
#include <ramjet/detail/policy_bytes.h>

namespace ramjet::detail::cuda {

template <class Policy>
struct lender {
  explicit lender(const Policy& /*policy*/) {}

  static memory_source* source() { return nullptr; }
};

template <has_allocator Policy>
class lender<Policy> : memory_source {
 public:
  explicit lender(const Policy& policy) : bytes_(policy) {}

  memory_source* source() { return this; }

 private:
  void* allocate(std::size_t bytes) override { return bytes_.allocate(bytes); }
  void deallocate(void* memory, std::size_t bytes) override { bytes_.deallocate(memory, bytes); }

  policy_bytes<Policy> bytes_;
};

}  // namespace ramjet::detail::cuda
