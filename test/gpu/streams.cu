// Streams, graphs, threads and scratch.
#include <atomic>
#include <thread>
#include <utility>

#include "backends.h"
#include "owned_stream.h"
#include "reference.h"
#include "sorted.h"

using ramjet::device_vector;
using test::owned_stream;

namespace {

// Holds its stream until *released, or for a few seconds.
__global__ void hold(const volatile int* released) {
  const long long start = clock64();
  while (*released == 0 && clock64() - start < 8'000'000'000) {
  }
}

class held_stream {
 public:
  explicit held_stream(cudaStream_t stream) : stream_(stream) {
    REQUIRE(cudaMallocHost(&released_, sizeof(int)) == cudaSuccess);
    *released_ = 0;
    hold<<<1, 1, 0, stream>>>(released_);
  }

  ~held_stream() {
    *static_cast<volatile int*>(released_) = 1;
    cudaStreamSynchronize(stream_);
    cudaFreeHost(released_);
  }

  [[nodiscard]] bool still_held() const { return cudaStreamQuery(stream_) == cudaErrorNotReady; }

 private:
  cudaStream_t stream_;
  int* released_ = nullptr;
};

// Whether a mix of calls, on vectors that have this policy, all give the right result.
bool mixed_calls_work(ramjet::device_policy policy, int value, int n) {
  device_vector<int> v(n, value, policy);
  device_vector<int> keys(n, ramjet::no_init, policy);
  device_vector<int> out(n, policy);
  ramjet::sequence(policy, keys.begin(), keys.end());
  ramjet::transform(policy, keys.begin(), keys.end(), keys.begin(), test::divide_by{1000});
  ramjet::reduce_into(policy, v.begin(), v.end(), out.begin());
  ramjet::reduce_rows(policy, v.begin(), 2, n / 2, out.begin() + 1);
  bool right = out[0] == n * value && out[2] == n / 2 * value;

  const auto ends = ramjet::reduce_by_key(keys.begin(), keys.end(), v.begin(),
                                          ramjet::make_discard_iterator(), out.begin());
  right = right && ends.second - out.begin() == n / 1000 && *(ends.second - 1) == 1000 * value;

  v.insert(v.begin(), 5);
  const device_vector<int> copy = v;
  const ramjet::host_vector<int> on_host = copy;
  return right && on_host[0] == 5 && ramjet::reduce(copy.begin(), copy.end()) == n * value + 5;
}

}  // namespace

// compute-sanitizer runs one kernel at a time, so it cannot run the tests that hold a stream.
TEST_CASE("nothing goes to the default stream" * doctest::test_suite("concurrent")) {
  const owned_stream stream;
  // Loading a kernel for the first time waits for the whole GPU.
  REQUIRE(mixed_calls_work(stream.policy(), 1, 100'000));
  ramjet::release_scratch();
  const held_stream held(cudaStreamLegacy);
  CHECK(mixed_calls_work(stream.policy(), 2, 100'000));
  CHECK(mixed_calls_work(stream.policy().async(), 3, 100'000));
  CHECK(held.still_held());
}

TEST_CASE("async calls do not wait, and the others do" * doctest::test_suite("concurrent")) {
  const owned_stream stream;
  device_vector<int> v(1 << 24, 1, stream.policy());
  device_vector<int> out(7, stream.policy());
  const device_vector<int> offsets{0, 3, 8};
  const auto calls = [&](ramjet::device_policy policy) {
    ramjet::fill(policy, v.begin(), v.end(), 2);
    ramjet::reduce_into(policy, v.begin(), v.end(), out.begin());
    ramjet::reduce_rows(policy, v.begin(), 2, 1 << 23, out.begin() + 1);
    ramjet::reduce_columns(policy, v.begin(), 1 << 23, 2, out.begin() + 3);
    ramjet::exclusive_scan(policy, v.begin(), v.end(), v.begin());
    ramjet::segmented_reduce(policy, v.begin(), offsets.begin(), offsets.end(), out.begin() + 5);
  };
  calls(stream.policy());
  CHECK(cudaStreamQuery(stream.get()) == cudaSuccess);
  {
    const held_stream held(stream.get());
    calls(ramjet::cuda::par_nosync.on(stream.get()));
    CHECK(held.still_held());
  }
  CHECK(out == std::vector{1 << 25, 1 << 24, 1 << 24, 1 << 24, 1 << 24, 6, 50});
}

TEST_CASE("many host threads, on one stream or several") {
  const owned_stream common;
  std::atomic<int> wrong = 0;
  {
    std::vector<std::jthread> threads;
    for (int t = 0; t < 8; ++t) {
      threads.emplace_back([&, t] {
        const owned_stream own;
        const ramjet::device_policy policies[] = {own.policy().async(), common.policy().async(),
                                                  ramjet::device,
                                                  ramjet::device.on(cudaStreamPerThread)};
        for (int i = 0; i < 12; ++i)
          wrong += mixed_calls_work(policies[(t + i) % 4], t + i, 20'000 * (i + 1)) ? 0 : 1;
      });
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("cached scratch is small, bounded and can be released") {
  const device_vector<float> v(1 << 26, 1.0F);
  device_vector<float> out(200);
  ramjet::release_scratch();
  CHECK(ramjet::cached_scratch_bytes() == 0);
  CHECK(ramjet::reduce(v.begin(), v.end()) == 1 << 26);
  CHECK(ramjet::cached_scratch_bytes() == 1 << 20);

  const std::vector<owned_stream> streams(out.size());
  for (std::size_t i = 0; i < streams.size(); ++i) {
    ramjet::reduce_into(streams[i].policy().async(), v.begin(), v.end(), out.begin() + i);
  }
  CHECK(ramjet::cached_scratch_bytes() <= 64 << 20);
  ramjet::release_scratch();
  CHECK(ramjet::cached_scratch_bytes() == 0);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(out == std::vector<float>(out.size(), 1 << 26));
}

TEST_CASE("a temporary is kept for the next call, until it is released") {
  device_vector<int> v(1 << 25, 1);
  ramjet::release_scratch();
  ramjet::stable_partition(v, ramjet::identity<>{});
  CHECK(ramjet::cached_scratch_bytes() >= v.size() * sizeof(int));
  ramjet::release_scratch();
  CHECK(ramjet::cached_scratch_bytes() == 0);
}

TEST_CASE("a call that must wait refuses to be captured, and leaves the capture whole") {
  const owned_stream stream;
  const owned_stream other;
  device_vector<int> v(100'000, 1);
  REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeRelaxed) == cudaSuccess);
  CHECK_THROWS_WITH_AS(ramjet::fill(stream.policy(), v.begin(), v.end(), 2),
                       doctest::Contains("add .async()"), std::invalid_argument);
  CHECK_THROWS_WITH_AS(ramjet::reduce(stream.policy().async(), v.begin(), v.end()),
                       doctest::Contains("computed value"), std::invalid_argument);
  CHECK(ramjet::reduce(other.policy(), v.begin(), v.end()) == 100'000);
  cudaGraph_t graph = nullptr;
  CHECK(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess);
  cudaGraphDestroy(graph);
}

TEST_CASE("a call on one stream does not disturb a capture on a blocking one") {
  cudaStream_t blocking = nullptr;
  REQUIRE(cudaStreamCreate(&blocking) == cudaSuccess);
  const owned_stream other;
  const device_vector<int> v(100'000, 1);
  REQUIRE(cudaStreamBeginCapture(blocking, cudaStreamCaptureModeRelaxed) == cudaSuccess);
  CHECK_NOTHROW(ramjet::reduce(other.policy(), v.begin(), v.end()));
  cudaGraph_t graph = nullptr;
  CHECK(cudaStreamEndCapture(blocking, &graph) == cudaSuccess);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(blocking);
}

TEST_CASE("captured sorts, merges and searches replay on new data") {
  // Enough needles that the search cuts them into tiles, in a launch of its own.
  constexpr test::index n = ramjet::detail::cuda::budget.least_windowed_needles + 3;
  const owned_stream stream;
  const auto policy = stream.policy().async();
  device_vector<int> a(n);
  device_vector<int> b(n);
  device_vector<int> merged(2 * n);
  device_vector<int> places(n);

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal) == cudaSuccess);
  ramjet::sort(policy, a);
  ramjet::sort(policy, b, test::by_tens{});
  ramjet::merge(policy, std::as_const(a), b.cbegin(), b.cend(), merged.begin(), test::by_tens{});
  ramjet::lower_bound(policy, std::as_const(a), b.cbegin(), b.cend(), places.begin());
  REQUIRE(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess);
  REQUIRE(cudaGraphInstantiate(&replay, graph) == cudaSuccess);

  // The same launches must serve however many digits vary.
  for (const unsigned limit : {1U << 30, 200U, 1U << 20}) {
    INFO("limit = ", limit);
    auto first = test::random_items<int>(n, limit, 1);
    auto second = test::random_items<int>(n, limit, 2);
    ramjet::copy(first.begin(), first.end(), a.begin());
    ramjet::copy(second.begin(), second.end(), b.begin());
    REQUIRE(cudaGraphLaunch(replay, stream.get()) == cudaSuccess);
    REQUIRE(cudaStreamSynchronize(stream.get()) == cudaSuccess);

    first = test::sorted(first);
    second = test::sorted(second, test::by_tens{});
    CHECK(test::mismatch(a, first) == -1);
    CHECK(test::mismatch(b, second) == -1);
    CHECK(test::mismatch(merged, test::sorted(test::joined(first, second), test::by_tens{})) == -1);
    CHECK(test::mismatch(places, test::tabulate(n, [&](test::index i) {
                           return static_cast<int>(std::ranges::lower_bound(first, second[i]) -
                                                   first.begin());
                         })) == -1);
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
}

TEST_CASE("sort takes 64-bit sizes") {
  constexpr test::index n = (test::index{1} << 32) + (1 << 20) + 3;
  ramjet::release_scratch();
  std::size_t free_bytes = 0;
  std::size_t all_bytes = 0;
  REQUIRE(cudaMemGetInfo(&free_bytes, &all_bytes) == cudaSuccess);
  if (free_bytes < 3 * n) {
    MESSAGE("skipped: it needs 12 GiB of free GPU memory");
    return;
  }

  // One key has over 2^32 copies, so a count overflows 32 bits as well as a place.
  constexpr test::index rare = 300'001;
  device_vector<std::uint8_t> keys(n, 7);
  ramjet::fill_n(keys.begin(), rare, std::uint8_t{255});
  ramjet::fill_n(keys.begin() + n / 2, rare, std::uint8_t{8});
  ramjet::fill_n(keys.end() - rare, rare, std::uint8_t{0});
  ramjet::sort(keys);
  CHECK(ramjet::is_sorted(keys));
  for (const std::uint8_t key : {0, 7, 8, 255})
    CHECK(ramjet::count(keys, key) == (key == 7 ? n - 3 * rare : rare));
  ramjet::release_scratch();
}

// Two hundred runs would take compute-sanitizer too long.
TEST_CASE("float results have the same bits on every run, whatever else the GPU is doing" *
          doctest::test_suite("concurrent")) {
  constexpr test::index n = 1 << 24;
  const device_vector<float> v = test::random_floats(n);
  const auto runs = test::random_runs(n, 300'000);
  const device_vector<int> keys = runs;
  const device_vector<int> offsets = test::offsets_of_runs(runs);
  const owned_stream noise;
  device_vector<float> spare(4 * n, noise.policy());

  const auto check = [&](const std::string& name, auto call) {
    INFO(name);
    device_vector<float> first(n);
    device_vector<float> out(n);
    call(first.begin());
    for (int run = 1; run < 200; ++run) {
      ramjet::fill(noise.policy().async(), spare.begin(), spare.end() - run % 4 * n, 1.0F);
      call(out.begin());
      REQUIRE(ramjet::inner_product(out.begin(), out.end(), first.begin(), 0, ramjet::plus<>{},
                                    ramjet::not_equal_to<>{}) == 0);
    }
  };
  check("reduce_into", [&](auto out) { ramjet::reduce_into(v.begin(), v.end(), out); });
  check("reduce_rows", [&](auto out) { ramjet::reduce_rows(v.begin(), 16, n / 16, out); });
  check("reduce_columns", [&](auto out) { ramjet::reduce_columns(v.begin(), n / 16, 16, out); });
  check("reduce_axis", [&](auto out) {
    ramjet::reduce_axis(ramjet::make_mdspan(v.begin(), n / 3000, 1000, 3), 1, out);
  });
  check("reduce_by_key", [&](auto out) {
    ramjet::reduce_by_key(keys.begin(), keys.end(), v.begin(), ramjet::make_discard_iterator(),
                          out);
  });
  check("segmented_reduce", [&](auto out) {
    ramjet::segmented_reduce(v.begin(), offsets.begin(), offsets.end(), out);
  });
  check("exclusive_scan", [&](auto out) { ramjet::exclusive_scan(v.begin(), v.end(), out); });
  check("inclusive_scan_by_key",
        [&](auto out) { ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), v.begin(), out); });
  check("inclusive_scan_rows",
        [&](auto out) { ramjet::inclusive_scan_rows(v.begin(), 16, n / 16, out); });
  check("segmented_inclusive_scan", [&](auto out) {
    ramjet::segmented_inclusive_scan(v.begin(), v.end(), offsets.begin(), offsets.end(), out);
  });
}
