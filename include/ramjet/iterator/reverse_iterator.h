#pragma once

#include <cuda/std/iterator>

namespace ramjet {

using ::cuda::std::make_reverse_iterator;
using ::cuda::std::reverse_iterator;

}  // namespace ramjet
