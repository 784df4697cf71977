// It makes the very call that fresh_process.cu does, with its own copies of the kernels.
#include "second_file.h"

#include <ramjet/sort.h>

// Inlined, so that the linker cannot put the other file's launches in place of these.
[[gnu::flatten]] void sort_in_second_file(ramjet::device_vector<int>& v) {
  ramjet::sort(v.begin(), v.end());
}
