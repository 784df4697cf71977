#pragma once

#include <ramjet/device_allocator.h>
#include <ramjet/device_ptr.h>

namespace ramjet {
inline namespace RAMJET_DEVICE_TYPES {

/// The bytes of scratch that are cached for the current GPU: at most 64 MiB.
inline std::size_t cached_scratch_bytes() {
#if defined(RAMJET_DEVICE_IS_HOST)
  return 0;
#else
  using detail::cuda::workspace_pool;
  return workspace_pool::instance().trim(detail::cuda::context_id("cached_scratch_bytes"),
                                         workspace_pool::most_bytes);
#endif
}

/// Frees that scratch, once any async calls that use it have ended.
inline void release_scratch() {
#if !defined(RAMJET_DEVICE_IS_HOST)
  detail::cuda::release_workspaces("release_scratch");
#endif
}

}  // namespace RAMJET_DEVICE_TYPES
}  // namespace ramjet
