#include "backends.h"
#include "profiler.h"

TEST_CASE("a call is an NVTX range with the algorithm's name, which ends even if it throws") {
  ramjet::device_vector<int> v{3, 1, 2};
  std::vector<int> on_host{3, 1, 2};
  simt::take_ranges();

  ramjet::sort(v);
  ramjet::inclusive_scan(v, v.begin());
  ramjet::copy(v.begin(), v.end(), on_host.begin());
  CHECK(simt::take_ranges() == "ramjet:sort()ramjet:inclusive_scan()ramjet:copy()");

  CHECK(ramjet::reduce(ramjet::host, on_host) == ramjet::reduce(ramjet::seq, on_host));
  CHECK(simt::take_ranges() == "ramjet:reduce()");

  int* const unreachable = on_host.data();
  CHECK_THROWS(ramjet::reduce(ramjet::device, unreachable, unreachable + 3));
  CHECK(simt::take_ranges() == "ramjet:reduce()");
}
