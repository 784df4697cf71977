// The allocator or the memory resource that a policy has, as a source of bytes.
#pragma once

#include <ramjet/detail/config.h>

#include <memory>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class Policy>
concept has_allocator = requires(Policy policy) { policy.allocator; };

template <has_allocator Policy>
class policy_bytes {
 public:
  // Only a resource can be asked for an alignment.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit policy_bytes(const Policy& policy, std::size_t alignment = 16)
      : allocator_(policy.allocator), alignment_(alignment) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void* allocate(std::size_t bytes) {
    if constexpr (std::is_pointer_v<decltype(take(bytes))>) {
      return take(bytes);
    } else {
      return take(bytes).get();
    }
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void deallocate(void* memory, std::size_t bytes) {
    using pointer = decltype(take(bytes));
    auto* const raw = static_cast<typename std::pointer_traits<pointer>::element_type*>(memory);
    const pointer own(raw);
    if constexpr (is_resource) {
      allocator_->deallocate(own, bytes, alignment_);
    } else {
      allocator_.deallocate(own, units(bytes));
    }
  }

 private:
  using held = decltype(Policy::allocator);
  static constexpr bool is_resource = std::is_pointer_v<std::remove_reference_t<held>>;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE auto take(std::size_t bytes) {
    if constexpr (is_resource) {
      return allocator_->allocate(bytes, alignment_);
    } else {
      return allocator_.allocate(units(bytes));
    }
  }

  RAMJET_HOST_DEVICE static std::size_t units(std::size_t bytes) {
    return ceil_div(bytes, sizeof(typename std::remove_cvref_t<held>::value_type));
  }

  held allocator_;
  std::size_t alignment_;
};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
