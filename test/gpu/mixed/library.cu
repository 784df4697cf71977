#include "library.h"

// Leaves the architecture of the kernels that ran in each item, and returns their mean.
int FUNCTION(ramjet::device_vector<int>& v) {
  const ramjet::device_vector<short> zeros(100'000);
  v = ramjet::device_vector<int>(zeros);
  v = ramjet::device_vector<int>(zeros.begin(), zeros.end());
  v = ramjet::device_vector<int>(zeros.size(), 0);
  ramjet::transform(v.begin(), v.end(), v.begin(), add_architecture{});
  return ramjet::reduce(v) / 100'000;
}
