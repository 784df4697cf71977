#pragma once

#include <ramjet/device_ptr.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <ramjet/detail/cuda/workspace.h>
#endif

#include <memory>

namespace ramjet {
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

  device_allocator() = default;

  // NOLINTBEGIN(google-explicit-constructor): a policy can stand wherever a vector takes an
  // allocator
  device_allocator(device_policy policy) : policy_(policy) {}

  template <class U>
  device_allocator(const device_allocator<U>& other) : policy_(other.policy()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] device_policy policy() const { return policy_; }

  [[nodiscard]] pointer allocate(std::size_t n) const {
#if defined(RAMJET_DEVICE_IS_HOST)
    return pointer(std::allocator<T>().allocate(n), policy_.stream);
#else
    if (n > SIZE_MAX / sizeof(T)) throw std::bad_array_new_length();
    void* const raw = detail::cuda::allocate_or_release("device_allocator", [&](void** to) {
      if (policy_.stream == nullptr) return cudaMalloc(to, n * sizeof(T));
      const cudaError_t status = cudaMallocAsync(to, n * sizeof(T), policy_.stream);
      return status == cudaSuccess && policy_.waits ? cudaStreamSynchronize(policy_.stream)
                                                    : status;
    });
    return pointer(static_cast<T*>(raw), policy_.stream);
#endif
  }

  /// Reports nothing: at exit the runtime may be gone already, and the memory with it.
  void deallocate(pointer memory, [[maybe_unused]] std::size_t n) const noexcept {
#if defined(RAMJET_DEVICE_IS_HOST)
    std::allocator<T>().deallocate(memory.get(), n);
#else
    detail::cuda::succeeded(policy_.stream == nullptr
                                ? cudaFree(memory.get())
                                : cudaFreeAsync(memory.get(), policy_.stream));
#endif
  }

  bool operator==(const device_allocator& other) const {
    return policy_.stream == other.policy_.stream;
  }

 private:
  device_policy policy_;
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
