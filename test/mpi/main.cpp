#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <mpi.h>

#include "gpu_probe.h"

int main(int argc, char** argv) {
  if (test::skips_for_no_gpu()) return 0;  // mpirun takes a second to report any other status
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
