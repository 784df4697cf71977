#pragma once

#include <system_error>

namespace ramjet {

/// What a failed CUDA call becomes. `code().value()` is the cudaError_t.
using std::system_error;

}  // namespace ramjet
