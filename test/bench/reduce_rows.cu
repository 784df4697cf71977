// Row sums, through each interface that users call. Thrust's way is reduce_by_key over `i / cols`.
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/reduce.h>
#include <cub/device/device_segmented_reduce.cuh>

#include "inputs.h"
#include "peers.h"

namespace bench {
namespace {

template <class T, class Sum, class Index = int, class Ours>
void row_sums(const std::string& what, index items, index cols, target goal, Ours ours) {
  const index rows = items / cols;
  const index n = rows * cols;
  const std::string name = what + " " + size_name(rows) + " x " + size_name(cols);
  if (!wanted(name)) return;
  const auto matrix = random_items<T>(n);
  ramjet::device_vector<Sum> sums(rows);
  ramjet::device_vector<Sum> expected(rows);
  ramjet::device_vector<Sum> by_cub(rows);

  const auto values = as_sums<Sum>(raw(matrix));
  const auto keys = row_keys<Index>(cols);
  const auto starts = row_starts(cols);
  measure(name, {1.0 * n * sizeof(T), 1.0 * rows * sizeof(Sum), goal,
                 [&] { ours(matrix.begin(), rows, cols, sums.begin()); },
                 [&] {
                   thrust::reduce_by_key(thrust::device, keys, keys + n, values,
                                         thrust::make_discard_iterator(), raw(expected));
                 },
                 with_scratch([&](void* scratch, std::size_t& bytes) {
                   return cub::DeviceSegmentedReduce::Sum(scratch, bytes, values, raw(by_cub), rows,
                                                          starts, starts + 1);
                 }),
                 [&] { return all_close(sums, expected); }});
}

const auto by_rows = [](auto first, index rows, index cols, auto out) {
  ramjet::reduce_rows(ramjet::device, first, rows, cols, out);
};

template <class Index, template <class> class RowOf>
const auto by_key = [](auto first, index rows, index cols, auto out) {
  const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<Index>(0),
                                                    RowOf<Index>{static_cast<Index>(cols)});
  ramjet::reduce_by_key(keys, keys + rows * cols, first, ramjet::make_discard_iterator(), out);
};

template <class Index>
using our_row_of = ramjet::linear_index_to_row_index<Index>;

const group rows([] {
  for (const index cols : {2,    3,    4,    7,      8,       16,        24,      32,     50,
                           64,   100,  129,  257,    512,     1000,      1025,    2047,   2049,
                           3000, 4097, 8193, 20'001, 1 << 16, 1'000'003, 1 << 24, 1 << 28}) {
    row_sums<float, float>("reduce_rows f32", large, cols, {0.9}, by_rows);
  }
  for (const index items : {1 << 14, 1 << 20, 1 << 24})
    row_sums<float, float>("reduce_rows f32", items, 128, {}, by_rows);
  for (const index cols : {5, 128, 1001, 20'001}) {
    row_sums<double, double>("reduce_rows f64", large / 2, cols, {}, by_rows);
    row_sums<__half, float>("reduce_rows f16", large * 2, cols, {}, by_rows);
    row_sums<std::uint8_t, int>("reduce_rows u8", large * 4, cols, {}, by_rows);
  }
  for (const index cols : {3, 100, 1 << 16}) {
    row_sums<float, float>("reduce_by_key row index", large, cols, {0.9}, by_key<int, our_row_of>);
  }
  for (const index cols : {2, 3, 8, 32, 100, 1000, 1 << 16}) {
    row_sums<float, float>("reduce_by_key user's i/cols", large, cols, {0, 2}, by_key<int, row_of>);
  }
  for (const index items : {1 << 10, 1 << 20}) {
    row_sums<float, float>("reduce_by_key user's i/cols", items, 32, {0, 2.5}, by_key<int, row_of>);
  }
  row_sums<float, float, index>("reduce_by_key 64-bit i/cols", large, 100, {},
                                by_key<index, row_of>);
});

}  // namespace
}  // namespace bench
