#pragma once

#include <ramjet/mr/disjoint_pool.h>
#include <ramjet/mr/new.h>

namespace ramjet::mr {

/// A pool whose records are on the heap, so Upstream may be the device's too.
template <resource Upstream>
class unsynchronized_pool_resource
    : public disjoint_unsynchronized_pool_resource<Upstream, new_delete_resource> {
  using disjoint = disjoint_unsynchronized_pool_resource<Upstream, new_delete_resource>;

 public:
  // NOLINTBEGIN(google-explicit-constructor): as in Thrust
  unsynchronized_pool_resource(Upstream* upstream, pool_options options = {})
      : disjoint(upstream, mr::get_global_resource<new_delete_resource>(), options) {}

  unsynchronized_pool_resource(pool_options options = {}) : disjoint(options) {}
  // NOLINTEND(google-explicit-constructor)
};

}  // namespace ramjet::mr
