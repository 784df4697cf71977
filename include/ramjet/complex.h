#pragma once

#include <ramjet/detail/config.h>

#include <cuda/std/complex>

namespace ramjet::qualified {

using ::cuda::std::complex;

// clang-format off
using ::cuda::std::abs, ::cuda::std::arg, ::cuda::std::norm, ::cuda::std::conj, ::cuda::std::polar,
    ::cuda::std::proj, ::cuda::std::exp, ::cuda::std::log, ::cuda::std::log10, ::cuda::std::pow,
    ::cuda::std::sqrt, ::cuda::std::cos, ::cuda::std::sin, ::cuda::std::tan, ::cuda::std::cosh,
    ::cuda::std::sinh, ::cuda::std::tanh, ::cuda::std::acos, ::cuda::std::asin, ::cuda::std::atan,
    ::cuda::std::acosh, ::cuda::std::asinh, ::cuda::std::atanh;
// clang-format on

}  // namespace ramjet::qualified
