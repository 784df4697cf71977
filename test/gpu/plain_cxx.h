// Defined in a file that g++ compiles, and called from one that nvcc does.
#pragma once

#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>

namespace test {

ramjet::device_vector<int> upload(const ramjet::host_vector<int>& items);
int sum_on_host(const ramjet::device_vector<int>& items);

}  // namespace test
