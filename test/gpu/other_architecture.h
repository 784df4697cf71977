#pragma once

#include <ramjet/device_vector.h>

int sum_with_sm_75_code(const ramjet::device_vector<int>& v);
