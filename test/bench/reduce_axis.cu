// Column sums, and sums along other axes. The peers sum the rows of a permutation.
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/reduce.h>
#include <cub/device/device_segmented_reduce.cuh>

#include "inputs.h"
#include "peers.h"

namespace bench {
namespace {

// An array of outer x length x inner items, which is summed along its middle axis.
struct layout {
  int outer;
  int length;
  int inner;
  int step = inner;
  int outer_step = length * step;

  // Where the i-th item is, counting through each sum's items in turn.
  __host__ __device__ int operator()(int i) const {
    const int sum = i / length;
    const int before = outer == 1 ? sum : sum / inner * outer_step + sum % inner;
    return before + i % length * step;
  }
};

template <class T, class Sum, class Ours>
void compare(const std::string& name, layout array, target goal, Ours ours) {
  if (!wanted(name)) return;
  const index results = index{array.outer} * array.inner;
  const index n = results * array.length;
  const auto items = random_items<T>(index{array.outer} * array.outer_step);
  ramjet::device_vector<Sum> sums(results);
  ramjet::device_vector<Sum> expected(results);
  ramjet::device_vector<Sum> by_cub(results);

  const auto values = thrust::make_permutation_iterator(
      as_sums<Sum>(raw(items)),
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), array));
  const auto keys = row_keys(array.length);
  const auto starts = row_starts(array.length);
  measure(name, {1.0 * n * sizeof(T), 1.0 * results * sizeof(Sum), goal,
                 [&] { ours(items.begin(), sums.begin()); },
                 [&] {
                   thrust::reduce_by_key(thrust::device, keys, keys + n, values,
                                         thrust::make_discard_iterator(), raw(expected));
                 },
                 with_scratch([&](void* scratch, std::size_t& bytes) {
                   return cub::DeviceSegmentedReduce::Sum(scratch, bytes, values, raw(by_cub),
                                                          results, starts, starts + 1);
                 }),
                 [&] { return all_close(sums, expected); }});
}

template <class T, class Sum = T>
void column_sums(const std::string& type, index items, int cols, target goal) {
  const auto rows = static_cast<int>(items / cols);
  compare<T, Sum>("reduce_columns " + type + " " + size_name(rows) + " x " + size_name(cols),
                  {1, rows, cols}, goal,
                  [&](auto first, auto out) { ramjet::reduce_columns(first, rows, cols, out); });
}

// `padding` follows each run of neighbouring items.
void axis_sums(int length, int inner, int padding, target goal) {
  layout array{static_cast<int>(large / length / inner), length, inner};
  if (inner > 1) array.step += padding;
  array.outer_step = inner > 1 ? length * array.step : length + padding;

  using shape = cuda::std::dextents<int, 3>;
  const cuda::std::layout_stride::mapping<shape> mapping(
      shape(array.outer, length, inner), cuda::std::array{array.outer_step, array.step, 1});
  compare<float, float>("reduce_axis f32 " + size_name(array.outer) + " x [" + size_name(length) +
                            "] x " + size_name(inner) + (padding > 0 ? " padded" : ""),
                        array, goal, [&](auto first, auto out) {
                          ramjet::reduce_axis(ramjet::make_mdspan(first, mapping), 1, out);
                        });
}

const group rows([] {
  const target level{0, 1, 1};
  for (const int cols : {2, 3, 4, 7, 32, 100, 1000, 4097, 1 << 14, 1'000'003, 1 << 24, 1 << 27})
    column_sums<float>("f32", large, cols, {0.9});
  for (const index items : {1 << 14, 1 << 20, 1 << 24})
    column_sums<float>("f32", items, 128, level);
  for (const int cols : {5, 1000, 1 << 20}) {
    column_sums<std::uint8_t, int>("u8", large * 4, cols, level);
    column_sums<__half, float>("f16", large * 2, cols, level);
    column_sums<double>("f64", large / 2, cols, level);
    column_sums<two_doubles>("16-byte", large / 4, cols, level);
  }
  for (const int length : {2, 30, 1000}) {
    for (const int inner : {1, 3, 64, 1000}) axis_sums(length, inner, 0, {0.9});
  }
  axis_sums(3000, 3, 0, {0.9});
  axis_sums(32, 2, 0, {0.9});
  axis_sums(30, 1, 2, {0.9});
  axis_sums(1000, 1, 24, {0.9});
  axis_sums(100'000, 1, 96, {0.9});
  axis_sums(1 << 18, 1000, 24, {0.9});
});

}  // namespace
}  // namespace bench
