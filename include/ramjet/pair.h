#pragma once

#include <cuda/std/tuple>
#include <cuda/std/utility>

namespace ramjet {

using ::cuda::std::get;
using ::cuda::std::make_pair;
using ::cuda::std::pair;
using ::cuda::std::tuple_element;
using ::cuda::std::tuple_size;

}  // namespace ramjet
