#pragma once

#include <ramjet/detail/config.h>

// libcu++ 3.0 has no public header for it.
#include <cuda/std/__memory/addressof.h>

namespace ramjet::qualified {

using ::cuda::std::addressof;

}  // namespace ramjet::qualified
