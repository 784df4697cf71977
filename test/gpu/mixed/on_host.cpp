#include <ramjet/host_vector.h>

#include "library.h"

int sum_on_host(const ramjet::device_vector<int>& v) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): g++ must be able to copy one
  const ramjet::device_vector<int> copy = v;
  const ramjet::host_vector<int> items = copy;
  return ramjet::reduce(ramjet::host, items);
}
