#pragma once

namespace simt {

// How many allocations, frees and device queries there have been.
int costly_calls();

}  // namespace simt
