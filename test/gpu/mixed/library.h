// What the parts of the mixed program share. Each makes the same calls on the same types, so the
// linker meets the same templates in all.
#pragma once

#include <ramjet/device_vector.h>

// The libraries are all built from library.cu, for different architectures.
int architecture_of_older(ramjet::device_vector<int>& v);
int architecture_of_newer(ramjet::device_vector<int>& v);

// g++ builds this one.
int sum_on_host(const ramjet::device_vector<int>& v);

#if defined(__CUDACC__)
struct add_architecture {
  __device__ int operator()([[maybe_unused]] int x) const {
#if defined(__CUDA_ARCH__)
    return x + __CUDA_ARCH__;
#else
    return 0;
#endif
  }
};
#endif
