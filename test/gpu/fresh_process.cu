// Each of these needs a process to itself, so CTest runs them one by one.
#include <random>

#include <cstdio>
#include <cstdlib>

#include "backends.h"
#include "other_architecture.h"
#include "owned_stream.h"
#include "second_file.h"
#include "sorted.h"

using ramjet::device_vector;

namespace {

struct trap_at_zero {
  __device__ int operator()(int x) const {
    if (x == 0) __trap();
    return x;
  }
};

device_vector<int> global;

}  // namespace

TEST_CASE("first_call_captured") {
  constexpr int n = 300'000;
  const test::owned_stream stream;
  device_vector<int> v(n, ramjet::no_init);
  device_vector<int> out(11, ramjet::no_init);
  device_vector<int> sums(n, ramjet::no_init);
  device_vector<int> offsets(3, ramjet::no_init);
  device_vector<double> exact(1, ramjet::no_init);
  const auto policy = stream.policy().async();

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal) == cudaSuccess);
  ramjet::reduce_into(policy, v.begin(), v.end(), out.begin());
  ramjet::reduce_into(policy.reproducible(), v, exact.begin(), 0.5);
  ramjet::reduce_rows(policy, v.data().get(), 2, n / 2, out.begin() + 1);
  ramjet::reduce_columns(policy, v.begin(), n / 2, 2, out.begin() + 3);
  ramjet::segmented_reduce(policy, v.begin(), offsets.begin(), offsets.end(), out.begin() + 5);
  ramjet::reduce_by_key_into(policy, v.begin(), v.end(), v.begin(), out.begin() + 7,
                             out.begin() + 8, out.begin() + 9);
  ramjet::inclusive_scan(policy, v.begin(), v.end(), sums.begin());
  ramjet::copy(policy, sums.end() - 1, sums.end(), out.begin() + 10);
  ramjet::segmented_inclusive_scan(policy, v.begin(), v.end(), offsets.begin(), offsets.end(),
                                   sums.begin());
  ramjet::shuffle(policy, v.begin(), v.end(), std::minstd_rand());
  ramjet::adjacent_difference(policy, sums.begin(), sums.end() - 1, sums.begin());
  REQUIRE(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&replay, graph) == cudaSuccess);

  for (int value = 1; value <= 5; ++value) {
    ramjet::fill(v.begin(), v.end(), value);
    const int cut = 50'000 * value;
    ramjet::copy_n(std::vector{0, cut, n}.begin(), 3, offsets.begin());
    REQUIRE(cudaGraphLaunch(replay, stream.get()) == cudaSuccess);
    REQUIRE(cudaStreamSynchronize(stream.get()) == cudaSuccess);
    const int all = n * value;
    CHECK(out == std::vector{all, all / 2, all / 2, all / 2, all / 2, cut * value,
                             all - cut * value, value, all, 1, all});
    CHECK(exact[0] == all + 0.5);
    CHECK(sums.back() == all - cut * value);
    CHECK(sums[n - 2] == value);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
}

TEST_CASE("functor_traps") {
  device_vector<int> v(1'000'000, 1);
  v[123'456] = 0;
  CHECK_THROWS_WITH_AS(
      ramjet::transform_reduce(v.begin(), v.end(), trap_at_zero{}, 0, ramjet::plus<>{}),
      doctest::Contains("ramjet::transform_reduce: cudaError"), ramjet::system_error);
}

TEST_CASE("global_vector") {
  global.assign(100'000, 2);
  CHECK(ramjet::reduce(global.begin(), global.end()) == 200'000);
}

TEST_CASE("device_reset") {
  for (int round = 1; round <= 3; ++round) {
    {
      const device_vector<int> v(100'000, round);
      CHECK(ramjet::reduce(v.begin(), v.end()) == 100'000 * round);
    }
    REQUIRE(cudaDeviceReset() == cudaSuccess);
  }
}

// A sort's kernels have to ask for their shared memory, in each file and after each reset.
TEST_CASE("sort_in_two_files") {
  for (int round = 0; round < 2; ++round) {
    for (const int n : {1000, 100'000}) {
      device_vector<int> here(n);
      ramjet::sequence(here.rbegin(), here.rend());
      device_vector<int> there = here;
      ramjet::sort(here.begin(), here.end());
      sort_in_second_file(there);
      CHECK(here == test::numbered(n));
      CHECK(there == test::numbered(n));
    }
    REQUIRE(cudaDeviceReset() == cudaSuccess);
  }
}

TEST_CASE("stream_of_another_gpu") {
  if (cudaSetDevice(1) != cudaSuccess) {
    std::puts("skipped: it needs two GPUs");
    std::exit(77);
  }
  const test::owned_stream foreign;
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
  const device_vector<int> v(100'000, 1);
  // The first round has no scratch yet, and the second has.
  for (int round = 0; round < 2; ++round) {
    CHECK_THROWS_WITH(ramjet::reduce(foreign.policy(), v), doctest::Contains("ramjet::reduce: "));
    CHECK(ramjet::detail::cuda::current_gpu("test") == 0);
    CHECK(ramjet::reduce(v) == 100'000);
  }
}

TEST_CASE("no_kernel_image") {
  int major = 0;
  REQUIRE(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0) == cudaSuccess);
  const device_vector<int> v(100'000, 1);
  if (major == 7) {
    CHECK(sum_with_sm_75_code(v) == 100'000);
  } else {
    CHECK_THROWS_WITH_AS(sum_with_sm_75_code(v), doctest::Contains("no kernel image"),
                         ramjet::system_error);
  }
  CHECK(ramjet::reduce(v.begin(), v.end()) == 100'000);
}
