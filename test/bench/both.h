// Rows in which Ramjet and Thrust are called with the same words.
#pragma once

#include "inputs.h"

// Two lambdas, which make the call in each library.
#define BOTH(parameters, call)               \
  [] parameters {                            \
    const auto policy = ramjet::device;      \
    return ramjet::call;                     \
  },                                         \
      [] parameters {                        \
        const auto& policy = thrust::device; \
        return thrust::call;                 \
      }

namespace bench {

constexpr index usual_sizes[] = {1 << 10, 1 << 20, 1 << 24, large};

// For a call that returns a value. None may be slower than Thrust.
inline target goal_for(index n, target if_large) {
  if (n <= 1 << 20) return {0, 2};
  if (n < large) return {0, 1};
  return {if_large.of_floor, std::max(if_large.times_thrust, 1.0)};
}

struct at_least {
  int limit;

  __host__ __device__ bool operator()(int x) const { return x >= limit; }
};

}  // namespace bench
