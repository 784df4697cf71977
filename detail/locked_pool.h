// A pool that threads can share.
#pragma once

#include <ramjet/detail/config.h>
#include <ramjet/mr/memory_resource.h>

#include <mutex>

namespace ramjet::detail::exposed {

template <mr::resource Pool>
class locked_pool : public Pool {
 public:
  using Pool::Pool;
  using typename Pool::pointer;

  void release() {
    const std::scoped_lock lock(mutex_);
    Pool::release();
  }

  pointer do_allocate(std::size_t bytes,
                      std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    const std::scoped_lock lock(mutex_);
    return Pool::do_allocate(bytes, alignment);
  }

  void do_deallocate(pointer memory, std::size_t bytes,
                     std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    const std::scoped_lock lock(mutex_);
    Pool::do_deallocate(memory, bytes, alignment);
  }

 private:
  std::mutex mutex_;
};

}  // namespace ramjet::detail::exposed
