#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/device_allocator.h>
#include <ramjet/mr/host_memory_resource.h>
#include <ramjet/universal_allocator.h>

namespace ramjet {

namespace detail::exposed {

// CUDA aligns all its memory so, and takes no request for more.
struct alignas(256) cuda_block {};

// One of our allocators of such blocks, as a resource.
template <class Allocator, class Pointer>
class cuda_resource : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes,
                      std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    require(alignment <= alignof(cuda_block), "memory_resource", "`alignment` is over 256");
    return Allocator().allocate(blocks(bytes));
  }

  void do_deallocate(Pointer memory, std::size_t bytes, std::size_t /*alignment*/) override {
    Allocator().deallocate(static_cast<typename Allocator::pointer>(memory), blocks(bytes));
  }

 private:
  static std::size_t blocks(std::size_t bytes) { return ceil_div(bytes, sizeof(cuda_block)); }
};

}  // namespace detail::exposed

/// The memory of device_allocator, universal_allocator and universal_host_pinned_allocator.
using device_memory_resource =
    detail::cuda_resource<device_allocator<detail::cuda_block>, device_ptr<void>>;
using universal_memory_resource =
    detail::cuda_resource<universal_allocator<detail::cuda_block>, universal_ptr<void>>;
using universal_host_pinned_memory_resource =
    detail::cuda_resource<universal_host_pinned_allocator<detail::cuda_block>, universal_ptr<void>>;

}  // namespace ramjet
