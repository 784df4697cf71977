#pragma once

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <cuda_runtime_api.h>
#endif

#include <cstdio>

namespace test {

// Whether this build needs a GPU and has none. If so, it says that the tests are skipped.
inline bool skips_for_no_gpu() {
#if !defined(RAMJET_DEVICE_IS_HOST)
  if (int gpus = 0; cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) {
    std::puts("skipped: no GPU");
    return true;
  }
#endif
  return false;
}

}  // namespace test
