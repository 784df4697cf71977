#pragma once

#include <ramjet/detail/locked_pool.h>
#include <ramjet/mr/disjoint_pool.h>

namespace ramjet::mr {

template <resource Upstream, resource Bookkeeper>
using disjoint_synchronized_pool_resource =
    detail::locked_pool<disjoint_unsynchronized_pool_resource<Upstream, Bookkeeper>>;

}  // namespace ramjet::mr
