#pragma once

#include <ramjet/detail/locked_pool.h>
#include <ramjet/mr/pool.h>

namespace ramjet::mr {

template <resource Upstream>
using synchronized_pool_resource = detail::locked_pool<unsynchronized_pool_resource<Upstream>>;

}  // namespace ramjet::mr
