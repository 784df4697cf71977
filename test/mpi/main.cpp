#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <cuda_runtime_api.h>
#endif
#include <mpi.h>

#include <cstdio>

int main(int argc, char** argv) {
#if !defined(RAMJET_DEVICE_IS_HOST)
  if (int gpus = 0; cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) {
    std::puts("skipped: no GPU");
    return 0;  // mpirun takes a second to report any other status
  }
#endif
  // This suite runs before MPI_Init, and again after MPI_Finalize.
  const auto run = [&](const char* filter) {
    doctest::Context context(argc, argv);
    context.addFilter(filter, "outside MPI");
    return context.run();
  };
  int status = run("test-suite");
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  status |= run("test-suite-exclude");
  MPI_Finalize();
  return status | run("test-suite");
}
