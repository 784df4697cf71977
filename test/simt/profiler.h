// A profiler that is linked into the tests, as NVTX allows.
#pragma once

#include <string>

namespace simt {

// This thread's ranges since it last asked, such as "ramjet:sort()".
std::string take_ranges();

}  // namespace simt
