#include "library.h"

// Leaves the architecture of the kernels that ran in each item, and returns their mean.
int FUNCTION(ramjet::device_vector<int>& v) {
  v.assign(100'000, 0);
  ramjet::transform(v.begin(), v.end(), v.begin(), add_architecture{});
  return ramjet::reduce(v) / 100'000;
}
