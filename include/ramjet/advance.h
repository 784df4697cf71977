#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/iterator>

namespace ramjet::qualified {

using ::cuda::std::advance;
using ::cuda::std::next;
using ::cuda::std::prev;

}  // namespace ramjet::qualified
