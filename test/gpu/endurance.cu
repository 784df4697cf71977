// The checks that take a large GPU or a long time. `test/gpu/check` runs them.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "backends.h"
#include "owned_stream.h"
#include "trials.h"

using ramjet::device_vector;
using test::word;

namespace {

struct plainly {
  ramjet::device_policy policy;

  template <class Call>
  auto operator()(const Call& call) const {
    return call(policy);
  }
};

using trials = test::trials<device_vector<word>, ramjet::device_policy, plainly>;

std::size_t free_on_gpu() {
  std::size_t free = 0;
  std::size_t all = 0;
  REQUIRE(cudaMemGetInfo(&free, &all) == cudaSuccess);
  return free;
}

// What the process holds, in MiB, once the caches are emptied.
struct holdings {
  double gpu;
  double host;

  static holdings now() {
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    ramjet::release_scratch();
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {-static_cast<double>(free_on_gpu()) / (1 << 20), pages / 256};
  }
};

// Eight threads make random calls until `length` has passed. Returns how many.
long soak(std::chrono::duration<double> length, unsigned seed) {
  const auto end = std::chrono::steady_clock::now() + length;
  const test::owned_stream common;
  std::atomic<long> done = 0;
  const auto work = [&](std::mt19937 random) {
    while (std::chrono::steady_clock::now() < end) {
      const test::owned_stream own;
      const ramjet::device_policy policies[] = {own.policy(), common.policy(), ramjet::device,
                                                ramjet::device.on(cudaStreamPerThread)};
      const auto stream = random() % std::size(policies);
      const auto policy = random() % 2 == 0 ? policies[stream] : policies[stream].async();
      const test::index n = 6 * (2 + static_cast<test::index>(random() >> (10 + random() % 22)));
      device_vector<word> a(n, ramjet::no_init, policy);
      device_vector<word> b(n, ramjet::no_init, policy);
      trials engines(a, b, policy, {policy});
      for (int i = 0; i < 4; ++i, ++done) {
        const auto trial = trials::all()[random() % trials::all().size()];
        CHECK_MESSAGE(engines.run(trial), std::string(trial.name), " of ", n, " on stream ",
                      stream);
      }
    }
  };
  {
    std::jthread threads[8];
    for (unsigned t = 0; t < 8; ++t) threads[t] = std::jthread(work, std::mt19937(8 * seed + t));
  }
  return done;
}

}  // namespace

TEST_CASE("huge") {
  constexpr test::index n = (test::index{1} << 32) + (1 << 20) + 4;
  static_assert(n % 6 == 0);
  // A sort with values takes a copy of both vectors.
  if (free_on_gpu() < 17 * n) {
    std::puts("skipped: it needs 68 GiB of free GPU memory");
    std::exit(77);
  }
  device_vector<word> a(n, ramjet::no_init);
  device_vector<word> b(n, ramjet::no_init);
  trials engines(a, b, ramjet::device, {ramjet::device});
  for (const auto& trial : trials::all())
    CHECK_MESSAGE(engines.run(trial), std::string(trial.name));
}

TEST_CASE("soak") {
  const char* const seconds = std::getenv("RAMJET_SOAK_SECONDS");
  constexpr unsigned rounds = 8;
  const std::chrono::duration<double> length((seconds == nullptr ? 120 : std::stod(seconds)) /
                                             rounds);
  // The first two rounds load the kernels and grow the driver's own tables.
  long done = soak(length, 0) + soak(length, 1);
  const holdings start = holdings::now();
  for (unsigned round = 2; round < rounds; ++round) {
    done += soak(length, round);
    CHECK(ramjet::cached_scratch_bytes() <= (64 << 20) + free_on_gpu() / 16);
    const holdings held = holdings::now();
    MESSAGE(done, " trials; MiB gained: GPU ", held.gpu - start.gpu, ", host ",
            held.host - start.host);
    CHECK(held.gpu - start.gpu <= 32);
    CHECK(held.host - start.host <= 32);
  }
}
