// Compiled for sm_75 alone, with no PTX. It makes the very call that fresh_process.cu does, and the
// linker must keep the two apart.
#include "other_architecture.h"

#include <ramjet/reduce.h>

int sum_with_sm_75_code(const ramjet::device_vector<int>& v) {
  return ramjet::reduce(v.begin(), v.end());
}
