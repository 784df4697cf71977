#pragma once

#include <cuda/std/utility>

namespace ramjet {

using ::cuda::std::make_pair;
using ::cuda::std::pair;

}  // namespace ramjet
