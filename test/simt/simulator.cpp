// What the simulated GPU must catch, and what only it can see.
#include <ramjet/detail/cuda/letter.h>

#include <set>

#include "../primitives/kernel.h"
#include "runtime.h"

namespace hw = ramjet::detail::hw;
using ramjet::device_vector;

namespace {

struct passes_without_barrier : test::kernel<64, int[64]> {
  int* out;

  void operator()(int (&shared)[64]) const {
    const int t = hw::thread_x();
    shared[t] = t;
    out[t] = shared[t ^ 32];
  }
};

struct waits_for_nobody : test::kernel<32> {
  ramjet::detail::cuda::letter<int>* unsent;

  void operator()(char& /*shared*/) const { static_cast<void>(unsent->await(1)); }
};

struct splits_at_a_barrier : test::kernel<32> {
  void operator()(char& /*shared*/) const { hw::lane() < 16 ? hw::sync_block() : hw::sync_warp(); }
};

}  // namespace

TEST_CASE("a missing barrier reads poison, in a different thread from run to run") {
  std::set<std::vector<int>> outcomes;
  device_vector<int> out(64);
  for (int run = 0; run < 5; ++run) {
    test::run_block(passes_without_barrier{{}, test::raw(out)});
    CHECK(out != test::tabulate(64, [](test::index t) { return static_cast<int>(t ^ 32); }));
    outcomes.insert(test::fetch(out));
  }
  CHECK(outcomes.size() > 1);
}

TEST_CASE("a deadlock fails the launch") {
  ramjet::detail::cuda::letter<int> unsent{};
  CHECK(hw::launch(waits_for_nobody{{}, &unsent}, 2, 32, nullptr) == cudaErrorLaunchTimeout);
  CHECK(hw::launch(splits_at_a_barrier{}, 1, 32, nullptr) == cudaErrorLaunchTimeout);
}

TEST_CASE("a warm call allocates nothing, frees nothing and asks the device nothing") {
  const device_vector<int> v(50'000, 1);
  const device_vector<int> offsets{0, 9, 50'000};
  device_vector<int> out(2);
  const auto calls = [&] {
    CHECK(ramjet::reduce(v.begin(), v.end()) == 50'000);
    ramjet::reduce_rows(ramjet::device.async(), v.begin(), 2, 25'000, out.begin());
    ramjet::reduce_by_key(v.begin(), v.end(), v.begin(), out.begin(), out.begin() + 1);
    ramjet::reduce_columns(v.begin(), 25'000, 2, out.begin());
    ramjet::segmented_reduce(v.begin(), offsets.begin(), offsets.end(), out.begin());
    ramjet::inclusive_scan(v.begin(), v.end(), ramjet::make_discard_iterator());
    ramjet::fill(out.begin(), out.end(), 0);
  };
  ramjet::release_scratch();
  const int cold = simt::costly_calls();
  calls();
  const int warm = simt::costly_calls();
  calls();
  CHECK(warm > cold);
  CHECK(simt::costly_calls() == warm);
}
