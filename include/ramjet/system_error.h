#pragma once

#include <system_error>

namespace ramjet {

namespace system {

using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::is_error_code_enum;
using std::is_error_condition_enum;
using std::make_error_code;
using std::make_error_condition;
using std::system_category;

namespace errc {
using errc_t = std::errc;
using enum std::errc;
}  // namespace errc

/// What a failed CUDA call becomes. `code().value()` is the cudaError_t.
using std::system_error;

}  // namespace system

namespace errc = system::errc;  // NOLINT(misc-unused-alias-decls)

using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::is_error_code_enum;
using system::is_error_condition_enum;
using system::make_error_code;
using system::make_error_condition;
using system::system_category;
using system::system_error;

}  // namespace ramjet
