// Sums between offsets. Thrust has no such call.
#include <cuda_fp16.h>
#include <thrust/iterator/zip_iterator.h>
#include <cub/device/device_segmented_reduce.cuh>

#include "inputs.h"
#include "offsets.h"
#include "peers.h"

namespace bench {
namespace {

// `ours` and `theirs` are the same n values, which take `value_bytes` each to read.
template <class Sum, class Ours, class Theirs>
void compare(const std::string& name, index n, const segment_lengths& kind, target goal,
             double value_bytes, Ours ours, Theirs theirs) {
  const ramjet::device_vector<int> offsets = make_offsets(kind, n);
  const index segments = std::ssize(offsets) - 1;
  ramjet::device_vector<Sum> sums(segments);
  ramjet::device_vector<Sum> expected(segments);
  measure(name,
          {n * value_bytes + 4.0 * segments, 1.0 * segments * sizeof(Sum), goal,
           [&] { ramjet::segmented_reduce(ours, offsets.begin(), offsets.end(), sums.begin()); },
           nullptr, with_scratch([&](void* scratch, std::size_t& bytes) {
             return cub::DeviceSegmentedReduce::Sum(scratch, bytes, theirs, raw(expected), segments,
                                                    raw(offsets), raw(offsets) + 1);
           }),
           [&] { return all_close(sums, expected); }});
}

template <class T, class Sum = T>
void segment_sums(const std::string& type, index n, const segment_lengths& kind, target goal) {
  const std::string name = "segmented_reduce " + type + " " + size_name(n) + " " + kind.name;
  if (!wanted(name)) return;
  const auto values = random_items<T>(n);
  compare<Sum>(name, n, kind, goal, sizeof(T), values.begin(), as_sums<Sum>(raw(values)));
}

constexpr int x_size = 1 << 16;

struct random_column {
  __host__ __device__ int operator()(index i) const {
    return static_cast<int>(scramble(~i) % x_size);
  }
};

struct times_x {
  const float* x;

  __host__ __device__ float operator()(const cuda::std::tuple<float, int>& entry) const {
    return cuda::std::get<0>(entry) * x[cuda::std::get<1>(entry)];
  }
};

void sparse_product(index n, const segment_lengths& kind) {
  const std::string name = "segmented_reduce CSR product " + size_name(n) + " " + kind.name;
  if (!wanted(name)) return;
  const auto entries = random_items<float>(n);
  const auto columns = tabulate<int>(n, random_column{});
  const auto x = random_items<float>(x_size);
  compare<float>(name, n, kind, {0, 0, 1}, 8,
                 ramjet::make_transform_iterator(
                     ramjet::make_zip_iterator(entries.begin(), columns.begin()), times_x{raw(x)}),
                 thrust::make_transform_iterator(
                     thrust::make_zip_iterator(raw(entries), raw(columns)), times_x{raw(x)}));
}

const group rows([] {
  const target level{0, 0, 1};
  for (const segment_lengths& kind : every_kind_of_length()) {
    segment_sums<float>("f32", large, kind, {0.8});
    segment_sums<float>("f32", 1 << 24, kind, level);
    sparse_product(large / 2, kind);
  }
  segment_sums<float>("f32", 1 << 16, lengths_up_to(255), {});
  for (const segment_lengths& kind : {lengths_up_to(255), lengths_up_to(8191)}) {
    segment_sums<std::uint8_t, int>("u8", large * 4, kind, level);
    segment_sums<__half, float>("f16", large * 2, kind, level);
    segment_sums<double>("f64", large / 2, kind, level);
    segment_sums<two_doubles>("16-byte", large / 4, kind, level);
  }
});

}  // namespace
}  // namespace bench
