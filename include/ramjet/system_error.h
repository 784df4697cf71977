#pragma once

#include <system_error>

namespace ramjet {

namespace system {

using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::system_category;

/// What a failed CUDA call becomes. `code().value()` is the cudaError_t.
using std::system_error;

}  // namespace system

using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::system_category;
using system::system_error;

}  // namespace ramjet
