#pragma once

#include <ramjet/detail/pointer.h>
#include <ramjet/mr/memory_resource.h>

namespace ramjet::mr {

/// Another resource's memory, behind another type of pointer.
template <resource Upstream, class Pointer>
class fancy_pointer_resource : public memory_resource<Pointer> {
 public:
  fancy_pointer_resource() : upstream_(mr::get_global_resource<Upstream>()) {}
  // NOLINTNEXTLINE(google-explicit-constructor): as in Thrust
  fancy_pointer_resource(Upstream* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes,
                      std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    return detail::pointer_cast<Pointer>(upstream_->allocate(bytes, alignment));
  }

  void do_deallocate(Pointer memory, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(detail::pointer_cast<typename Upstream::pointer>(memory), bytes,
                          alignment);
  }

 protected:
  [[nodiscard]] const Upstream& upstream() const { return *upstream_; }

 private:
  Upstream* upstream_;
};

}  // namespace ramjet::mr
