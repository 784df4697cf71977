#include "plain_cxx.h"

#include <ramjet/reduce.h>

namespace test {

ramjet::device_vector<int> upload(const ramjet::host_vector<int>& items) { return items; }

int sum_on_host(const ramjet::device_vector<int>& items) {
  const ramjet::host_vector<int> copy = items;
  return ramjet::reduce(copy.begin(), copy.end());
}

}  // namespace test
