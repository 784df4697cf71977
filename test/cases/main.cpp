#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <cuda_runtime_api.h>
#endif

#include <cstdio>

int main(int argc, char** argv) {
#if !defined(RAMJET_DEVICE_IS_HOST)
  if (int gpus = 0; cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) {
    std::puts("skipped: no GPU");
    return 77;  // which CTest is told means "skipped"
  }
#endif
  return doctest::Context(argc, argv).run();
}
