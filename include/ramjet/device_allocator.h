#pragma once

#include <ramjet/detail/pointer.h>
#include <ramjet/mr/fancy_pointer_resource.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <ramjet/detail/cuda/workspace.h>
#endif

#include <memory>

namespace ramjet {

namespace detail {
inline namespace RAMJET_DEVICE_TYPES {

// CUDA's own.
constexpr std::align_val_t device_alignment{256};

RAMJET_OUT_OF_LINE inline void* allocate_on_device([[maybe_unused]] device_policy policy,
                                                   std::size_t n, std::size_t item_bytes,
                                                   [[maybe_unused]] const char* algorithm) {
  const std::size_t bytes = bytes_for(n, item_bytes);
#if defined(RAMJET_DEVICE_IS_HOST)
  return ::operator new(bytes, device_alignment);
#else
  return cuda::allocate_or_release(algorithm, [&](void** to) {
    if (policy.stream == nullptr) return cudaMalloc(to, bytes);
    const cudaError_t status = cudaMallocAsync(to, bytes, policy.stream);
    return status == cudaSuccess && policy.waits ? cudaStreamSynchronize(policy.stream) : status;
  });
#endif
}

// Reports nothing: at exit the runtime may be gone already, and the memory with it.
inline void free_on_device([[maybe_unused]] device_policy policy, void* memory) noexcept {
#if defined(RAMJET_DEVICE_IS_HOST)
  ::operator delete(memory, device_alignment);
#else
  cuda::succeeded(policy.stream == nullptr ? cudaFree(memory)
                                           : cudaFreeAsync(memory, policy.stream));
#endif
}

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace detail

inline namespace RAMJET_DEVICE_TYPES {

/// Allocates device memory. Made from a policy with a stream, it allocates and frees in that
/// stream's order, and a container that has it does all its work there.
template <class T>
class device_allocator {
  static_assert(detail::device_is_host || std::is_trivially_destructible_v<T>,
                "ramjet: items in device memory move as bytes, so they cannot own anything. Use a "
                "type with a trivial destructor");
  static_assert(alignof(T) <= 256, "ramjet: CUDA aligns device memory to 256 bytes and no more");

 public:
  using value_type = T;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  template <class U>
  struct rebind {
    using other = device_allocator<U>;
  };

  device_allocator() = default;

  // NOLINTBEGIN(google-explicit-constructor): a policy can stand wherever a vector takes an
  // allocator
  device_allocator(device_policy policy) : policy_(policy) {}

  template <class U>
  device_allocator(const device_allocator<U>& other) : policy_(other.policy()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] device_policy policy() const { return policy_; }
  [[nodiscard]] size_type max_size() const { return PTRDIFF_MAX / sizeof(T); }

  [[nodiscard]] pointer allocate(std::size_t n) const {
    void* const raw = detail::allocate_on_device(policy_, n, sizeof(T), "device_allocator");
    return pointer(static_cast<T*>(raw), policy_.stream);
  }

  void deallocate(pointer memory, std::size_t /*n*/) const noexcept {
    detail::free_on_device(policy_, memory.get());
  }

  bool operator==(const device_allocator& other) const {
    return policy_.stream == other.policy_.stream;
  }

 private:
  device_policy policy_;
};

/// A resource of device memory, with device_ptr for its pointers.
template <mr::resource Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
