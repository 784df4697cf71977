#include <doctest/doctest.h>

#include "library.h"

TEST_CASE("each shared library runs its own kernels, on a vector that g++ made") {
  ramjet::device_vector<int> v;
  for (int round = 0; round < 2; ++round) {
    CHECK(architecture_of_older(v) == 750);
    CHECK(sum_on_host(v) == 75'000'000);
    CHECK(architecture_of_newer(v) >= 800);
    CHECK(sum_on_host(v) == v[0] * 100'000);
  }
  // They share one cache, though each has a CUDA runtime of its own.
  CHECK(ramjet::cached_scratch_bytes() == 1 << 20);
}
