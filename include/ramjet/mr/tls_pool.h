#pragma once

#include <ramjet/mr/pool.h>

namespace ramjet::mr {

/// The calling thread's pool. Only its first call needs the argument. Thrust has the second
/// parameter, and no use for it either.
template <resource Upstream, class Bookkeeper = void>
unsynchronized_pool_resource<Upstream>& tls_pool(Upstream* upstream = nullptr) {
  thread_local unsynchronized_pool_resource<Upstream> pool(upstream);
  return pool;
}

}  // namespace ramjet::mr
