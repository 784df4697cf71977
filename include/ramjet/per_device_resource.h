#pragma once

#include <ramjet/execution_policy.h>
#include <ramjet/mr/allocator.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <ramjet/detail/cuda/runtime.h>
#endif

#include <map>
#include <mutex>

namespace ramjet {

#if !defined(RAMJET_DEVICE_IS_HOST)
namespace detail {

template <class Resource>
Resource* resource_of_current_gpu() {
  static std::mutex mutex;
  // Never destroyed: a pool's upstream is made after this, and so would be gone before it.
  static auto* const by_gpu = new std::map<int, Resource>;
  const std::scoped_lock lock(mutex);
  return &(*by_gpu)[cuda::current_gpu("get_per_device_resource")];
}

}  // namespace detail
#endif

inline namespace RAMJET_DEVICE_TYPES {

/// The current GPU's own Resource, or under a host policy the global one.
template <std::default_initializable Resource, execution_policy Policy>
Resource* get_per_device_resource(const Policy& /*policy*/) {
#if !defined(RAMJET_DEVICE_IS_HOST)
  if (detail::runs_as<Policy, device_policy>) return detail::resource_of_current_gpu<Resource>();
#endif
  return mr::get_global_resource<Resource>();
}

/// An allocator over the Resource of the GPU that is current when it is made.
template <class T, mr::resource Resource, execution_policy Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = per_device_allocator<U, Resource, Policy>;
  };

  per_device_allocator()
      : mr::allocator<T, Resource>(ramjet::get_per_device_resource<Resource>(Policy())) {}

  template <class U>
  // NOLINTNEXTLINE(google-explicit-constructor): as for any allocator
  per_device_allocator(const per_device_allocator<U, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
