#pragma once

#include <ramjet/device_vector.h>

void sort_in_second_file(ramjet::device_vector<int>& v);
