#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "gpu_probe.h"

int main(int argc, char** argv) {
  if (test::skips_for_no_gpu()) return 77;  // which CTest is told means "skipped"
  return doctest::Context(argc, argv).run();
}
