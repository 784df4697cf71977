#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/iterator>

namespace ramjet::qualified {

using ::cuda::std::distance;

}  // namespace ramjet::qualified
