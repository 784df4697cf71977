#pragma once

#include <ramjet/ramjet.h>

#include <cstdio>

// Says where the device policy runs in this build.
inline void say_where() {
#if defined(RAMJET_DEVICE_IS_HOST)
  std::puts("Running on the host.");
#else
  cudaDeviceProp gpu{};
  const bool found = cudaGetDeviceProperties(&gpu, 0) == cudaSuccess;
  std::printf("Running on the GPU: %s.\n", found ? gpu.name : "none found");
#endif
}
