// Each file of rows is compiled once for each contender, which one of the macros below names. So a
// row is written once, and a change to Ramjet rebuilds none of the peers.
#pragma once

#include <algorithm>
#include <numeric>

#include "harness.h"
#include "inputs.h"

#if defined(BENCH_RAMJET)
#include <ramjet/execution_policy.h>
#define BENCH_CONTENDER ramjet
#define CALL(algorithm, ...) ramjet::algorithm(ramjet::host, __VA_ARGS__)

#elif defined(BENCH_THRUST_OMP)
#include <thrust/system/omp/execution_policy.h>
#define BENCH_THRUST
#define BENCH_CONTENDER thrust_omp
#define CALL(algorithm, ...) thrust::algorithm(thrust::omp::par, __VA_ARGS__)

#elif defined(BENCH_THRUST_TBB)
#include <thrust/system/tbb/execution_policy.h>
#define BENCH_THRUST
#define BENCH_CONTENDER thrust_tbb
#define CALL(algorithm, ...) thrust::algorithm(thrust::tbb::par, __VA_ARGS__)

#elif defined(BENCH_PAR_UNSEQ)
#include <execution>
#if defined(_PSTL_PAR_BACKEND_SERIAL)
#error "The standard library has not found TBB, so par_unseq would use one thread."
#endif
#define BENCH_STD
#define BENCH_CONTENDER par_unseq
#define CALL(algorithm, ...) std::algorithm(std::execution::par_unseq, __VA_ARGS__)

#elif defined(BENCH_SERIAL)
#define BENCH_STD
#define BENCH_CONTENDER serial
#define CALL(algorithm, ...) std::algorithm(__VA_ARGS__)

#else
#error "Define the macro of one contender."
#endif

namespace bench {
// NOLINTNEXTLINE(misc-anonymous-namespace-in-header): each contender has its own
namespace {

void row(const std::string& name, target goal, std::function<job(index)> make) {
  add_row(contender::BENCH_CONTENDER, name, goal, std::move(make));
}

}  // namespace
}  // namespace bench
