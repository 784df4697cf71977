#pragma once

#include <ramjet/detail/pointer.h>
#include <ramjet/mr/device_memory_resource.h>  // which Thrust's programs use without including
#include <ramjet/mr/polymorphic_adaptor.h>
#include <ramjet/mr/validator.h>

namespace ramjet::mr {

/// An allocator over a resource, which must outlive it and its memory.
template <class T, mr::resource Resource>
class allocator {
 public:
  using value_type = T;
  using void_pointer = typename Resource::pointer;
  using pointer = detail::rebound_pointer<void_pointer, T>;
  using const_pointer = detail::rebound_pointer<void_pointer, const T>;
  using reference = ramjet::reference<T, void_pointer>;
  using const_reference = ramjet::reference<const T, void_pointer>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = allocator<U, Resource>;
  };

  // NOLINTBEGIN(google-explicit-constructor): a resource can stand wherever its allocator does
  allocator(Resource* resource) : resource_(resource) {}

  template <class U>
  allocator(const allocator<U, Resource>& other) : resource_(other.resource()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] Resource* resource() const { return resource_; }

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
  [[nodiscard]] size_type max_size() const { return PTRDIFF_MAX / sizeof(T); }

  [[nodiscard]] pointer allocate(size_type n) const {
    return static_cast<pointer>(resource_->allocate(detail::bytes_for(n, sizeof(T)), alignof(T)));
  }

  void deallocate(pointer memory, size_type n) const noexcept {
    resource_->deallocate(static_cast<void_pointer>(memory), n * sizeof(T), alignof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)

  template <class U>
  bool operator==(const allocator<U, Resource>& other) const noexcept {
    return *resource_ == *other.resource();
  }

 private:
  Resource* resource_;
};

template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// An allocator over `get_global_resource<Resource>()`.
template <class T, resource Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = stateless_resource_allocator<U, Resource>;
  };

  stateless_resource_allocator() : allocator<T, Resource>(mr::get_global_resource<Resource>()) {}

  template <class U>
  // NOLINTNEXTLINE(google-explicit-constructor): as for any allocator
  stateless_resource_allocator(const stateless_resource_allocator<U, Resource>& other)
      : allocator<T, Resource>(other) {}
};

}  // namespace ramjet::mr
