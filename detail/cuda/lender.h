// The allocator that a policy may have, as a source of bytes.
#pragma once

#include <ramjet/detail/cuda/loans.h>
#include <ramjet/detail/iterator_traits.h>

namespace ramjet::detail::cuda {

template <class Policy>
struct lender {
  explicit lender(const Policy& /*policy*/) {}

  static memory_source* source() { return nullptr; }
};

template <class Policy>
  requires requires(Policy policy) { policy.allocator; }
class lender<Policy> : memory_source {
 public:
  explicit lender(const Policy& policy) : allocator_(policy.allocator) {}

  memory_source* source() { return this; }

 private:
  using held = decltype(Policy::allocator);
  static constexpr bool is_resource = std::is_pointer_v<std::remove_reference_t<held>>;

  auto take(std::size_t bytes) {
    if constexpr (is_resource) {
      return allocator_->allocate(bytes, 16);
    } else {
      return allocator_.allocate(units(bytes));
    }
  }

  static std::size_t units(std::size_t bytes) {
    return ceil_div(bytes, sizeof(typename std::remove_cvref_t<held>::value_type));
  }

  void* allocate(std::size_t bytes) override {
    const auto memory = take(bytes);
    if constexpr (std::is_pointer_v<decltype(take(bytes))>) {
      return memory;
    } else {
      return memory.get();
    }
  }

  void deallocate(void* memory, std::size_t bytes) override {
    using pointer = decltype(take(bytes));
    auto* const raw = static_cast<typename std::pointer_traits<pointer>::element_type*>(memory);
    const pointer own(raw);
    if constexpr (is_resource) {
      allocator_->deallocate(own, bytes, 16);
    } else {
      allocator_.deallocate(own, units(bytes));
    }
  }

  held allocator_;
};

}  // namespace ramjet::detail::cuda
