// Usage: bench [--csv] [regex]
#include "harness.h"

#include <algorithm>
#include <cstdio>
#include <regex>
#include <vector>

#include "inputs.h"

namespace bench {
namespace {

std::regex filter(".");
bool csv = false;
bool all_agreed = true;
rates memory;

// Each contender's median time over warm calls, or 0 if it is absent. They take turns, so that a
// change in the machine's clocks falls on all alike. A turn lasts about 4 ms, and at least one
// call.
std::vector<double> median_microseconds(const std::vector<contender>& contenders,
                                        const std::function<void(int)>& before = nullptr) {
  std::vector<std::vector<double>> times(contenders.size());
  for (int turn = 0; turn < 5; ++turn) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      if (!contenders[i]) continue;
      const auto time = [&] {
        if (before) before(static_cast<int>(i));
        return microseconds(contenders[i]);
      };
      const int calls = std::clamp(static_cast<int>(4000 / time()), 1, 100);
      for (int call = 0; call < calls; ++call) times[i].push_back(time());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::sort(own.begin(), own.end());
    medians.push_back(own.empty() ? 0 : own[own.size() / 2]);
  }
  return medians;
}

// Reads and does nothing more. The store never happens, but the compiler cannot know that.
template <int Loads>
__global__ void only_read(const uint4* words, unsigned* sink) {
  unsigned bits = 0;
#pragma unroll
  for (int i = 0; i < Loads; ++i) {
    const uint4 word = words[(std::size_t{blockIdx.x} * Loads + i) * blockDim.x + threadIdx.x];
    bits |= word.x | word.y | word.z | word.w;
  }
  if (bits == ~0U) *sink = bits;
}

void measure_rates() {
  const auto from = random_items<float>(large);
  ramjet::device_vector<unsigned> to(large);
  const double bytes = 4.0 * large;
  const auto read = [&](auto* kernel, int loads, int threads) -> contender {
    return [=, words = reinterpret_cast<const uint4*>(raw(from)), sink = raw(to)] {
      kernel<<<large / 4 / loads / threads, threads>>>(words, sink);
      finish();
    };
  };
  const auto copy = [&] {
    check(cudaMemcpyAsync(raw(to), raw(from), 4 * large, cudaMemcpyDeviceToDevice));
    finish();
  };
  const auto times =
      median_microseconds({copy, read(only_read<2>, 2, 512), read(only_read<4>, 4, 256),
                           read(only_read<8>, 8, 256), read(only_read<8>, 8, 512)});
  memory.copy = 2 * bytes / times[0];
  memory.read = bytes / *std::min_element(times.begin() + 1, times.end());
}

void print_heading() {
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, 0));
  std::printf("# %s, CCCL %d.%d.%d, read %.2f TB/s, copy %.2f TB/s\n", gpu.name, CCCL_MAJOR_VERSION,
              CCCL_MINOR_VERSION, CCCL_PATCH_VERSION, memory.read / 1e6, memory.copy / 1e6);
  std::printf(csv ? "%s,%s,%s,%s,%s,%s,%s,%s,%s\n" : "%-52s %9s %9s %9s %8s %8s %8s %6s  %s\n",
              "job", "ramjet_us", "thrust_us", "cub_us", "floor_us", "of_floor", "x_thrust",
              "x_cub", "target");
}

}  // namespace

bool wanted(const std::string& name) { return std::regex_search(name, filter); }

void measure(const std::string& name, const job& work) {
  const auto times = median_microseconds({work.ramjet, work.thrust, work.cub}, work.before);
  const double ours = times[0];
  const double thrust = times[1];
  const double cub = times[2];
  const double floor = memory.floor(work.bytes_read, work.bytes_written);

  const target& goal = work.goal;
  const bool met = floor / ours >= goal.of_floor && thrust / ours >= goal.times_thrust &&
                   cub / ours >= goal.times_cub;
  const bool has_goal = goal.of_floor + goal.times_thrust + goal.times_cub > 0;
  const bool agreed = work.agree();
  all_agreed = all_agreed && agreed;
  const char* const verdict = !agreed ? "WRONG RESULT" : !has_goal ? "" : met ? "met" : "missed";

  std::printf(csv ? "%s,%s,%s,%s,%s,%s,%s,%s,%s\n" : "%-52s %9s %9s %9s %8s %8s %8s %6s  %s\n",
              name.c_str(), cell(ours, "%.1f").c_str(), cell(thrust, "%.1f").c_str(),
              cell(cub, "%.1f").c_str(), cell(floor, "%.1f").c_str(),
              cell(floor / ours, "%.3f").c_str(), cell(thrust / ours, "%.2f").c_str(),
              cell(cub / ours, "%.2f").c_str(), verdict);
  std::fflush(stdout);
}

}  // namespace bench

int main(int argc, char** argv) try {
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    if (argument == "--csv") {
      bench::csv = true;
    } else if (argument.starts_with("-")) {
      std::fputs("usage: bench [--csv] [regex]\n", stderr);
      return 2;
    } else {
      bench::filter = argument;
    }
  }
  bench::measure_rates();
  bench::print_heading();
  for (auto* rows : bench::groups()) rows();
  return bench::all_agreed ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
