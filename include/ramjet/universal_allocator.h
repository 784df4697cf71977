#pragma once

#include <ramjet/device_allocator.h>
#include <ramjet/universal_ptr.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// Allocates managed memory, which moves to whichever side uses it, or else pinned host memory.
template <class T, bool Pinned = false>
class universal_allocator {
 public:
  using value_type = T;
  using pointer = universal_ptr<T>;
  using const_pointer = universal_ptr<const T>;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  template <class U>
  struct rebind {
    using other = universal_allocator<U, Pinned>;
  };

  universal_allocator() = default;

  template <class U>
  // NOLINTNEXTLINE(google-explicit-constructor): as for any allocator
  universal_allocator(const universal_allocator<U, Pinned>& /*other*/) {}

  [[nodiscard]] pointer allocate(std::size_t n) const {
#if defined(RAMJET_DEVICE_IS_HOST)
    return pointer(std::allocator<T>().allocate(n));
#else
    const std::size_t bytes = detail::bytes_for(n, sizeof(T));
    return pointer(
        static_cast<T*>(detail::cuda::allocate_or_release("universal_allocator", [&](void** to) {
          return Pinned ? cudaHostAlloc(to, bytes, cudaHostAllocMapped)
                        : cudaMallocManaged(to, bytes, cudaMemAttachGlobal);
        })));
#endif
  }

  void deallocate(pointer memory, [[maybe_unused]] std::size_t n) const noexcept {
#if defined(RAMJET_DEVICE_IS_HOST)
    std::allocator<T>().deallocate(memory.get(), n);
#else
    detail::cuda::succeeded(Pinned ? cudaFreeHost(memory.get()) : cudaFree(memory.get()));
#endif
  }

  bool operator==(const universal_allocator&) const = default;
};

template <class T>
using universal_host_pinned_allocator = universal_allocator<T, true>;

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
