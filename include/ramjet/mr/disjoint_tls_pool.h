#pragma once

#include <ramjet/mr/disjoint_pool.h>

namespace ramjet::mr {

/// The calling thread's pool. Only its first call needs the arguments.
template <resource Upstream, resource Bookkeeper>
disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>& tls_disjoint_pool(
    Upstream* upstream = nullptr, Bookkeeper* bookkeeper = nullptr) {
  thread_local disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper> pool(upstream,
                                                                                bookkeeper);
  return pool;
}

}  // namespace ramjet::mr
