#pragma once

#include <ramjet/detail/cuda/runtime.h>

namespace ramjet {

namespace system {

/// The category of a cudaError_t.
using detail::cuda::cuda_category;

}  // namespace system

using system::cuda_category;

}  // namespace ramjet
