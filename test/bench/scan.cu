// Scans of a whole range.
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/transform_scan.h>
#include <cub/device/device_scan.cuh>

#include "inputs.h"

namespace bench {
namespace {

template <class T, bool Inclusive = true>
void scan(const std::string& type, index n, target goal, int skipped = 0) {
  const std::string name =
      (Inclusive ? "inclusive_scan " : "exclusive_scan ") + type + " " + size_name(n);
  if (!wanted(name)) return;
  const auto items = random_items<T>(n + skipped);
  ramjet::device_vector<T> sums(n + skipped);
  ramjet::device_vector<T> expected(n + skipped);
  const T* const from = raw(items) + skipped;
  T* const to = raw(expected) + skipped;

  job work;
  work.bytes_read = work.bytes_written = 1.0 * n * sizeof(T);
  work.goal = goal;
  work.agree = [&] { return all_close(sums, expected); };
  if constexpr (Inclusive) {
    work.ramjet = [&] { ramjet::inclusive_scan(items.end() - n, items.end(), sums.end() - n); };
    work.thrust = [&] { thrust::inclusive_scan(thrust::device, from, from + n, to); };
    work.cub = with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveSum(scratch, bytes, from, to, static_cast<int>(n));
    });
  } else {
    work.ramjet = [&] { ramjet::exclusive_scan(items.end() - n, items.end(), sums.end() - n); };
    work.thrust = [&] { thrust::exclusive_scan(thrust::device, from, from + n, to); };
    work.cub = with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::ExclusiveSum(scratch, bytes, from, to, static_cast<int>(n));
    });
  }
  measure(name, work);
}

struct square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};

struct larger {
  __host__ __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <bool Inclusive = true>
void transform_scan(index n, target goal) {
  const std::string name =
      std::string(Inclusive ? "transform_inclusive_scan" : "transform_exclusive_scan") +
      " f32 user's op " + size_name(n);
  if (!wanted(name)) return;
  const auto items = random_items<float>(n);
  ramjet::device_vector<float> peaks(n);
  ramjet::device_vector<float> expected(n);

  job work{4.0 * n, 4.0 * n, goal};
  work.agree = [&] { return all_close(peaks, expected); };
  if constexpr (Inclusive) {
    work.ramjet = [&] {
      ramjet::transform_inclusive_scan(items.begin(), items.end(), peaks.begin(), square{},
                                       larger{});
    };
    work.thrust = [&] {
      thrust::transform_inclusive_scan(thrust::device, raw(items), raw(items) + n, raw(expected),
                                       square{}, larger{});
    };
  } else {
    work.ramjet = [&] {
      ramjet::transform_exclusive_scan(items.begin(), items.end(), peaks.begin(), square{}, 0.0F,
                                       larger{});
    };
    work.thrust = [&] {
      thrust::transform_exclusive_scan(thrust::device, raw(items), raw(items) + n, raw(expected),
                                       square{}, 0.0F, larger{});
    };
  }
  measure(name, work);
}

const group rows([] {
  const target level{0, 1, 1};
  for (const int power : {10, 14, 17, 20}) scan<float>("f32", 1 << power, {0, 2});
  scan<float>("f32", 1 << 24, level);
  scan<float>("f32", large, {0.88});
  scan<float>("f32 unaligned", large, level, 1);
  scan<int, false>("i32", large, {0.88});
  transform_scan(large, {0.88});
  for (const index n : {index{1} << 10, large}) transform_scan<false>(n, {0, 1});
  scan<std::uint8_t>("u8", large * 4, level);
  scan<std::uint16_t>("u16", large * 2, level);
  scan<double>("f64", large / 2, level);
  scan<two_doubles>("16-byte", large / 4, level);
});

}  // namespace
}  // namespace bench
