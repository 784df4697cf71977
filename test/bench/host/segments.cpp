// Sums of rows, of columns, and between offsets.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/reduce.h>
#include <ramjet/segmented_reduce.h>
#elif defined(BENCH_THRUST)
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include "../peers.h"
#endif

namespace bench {
namespace {

struct transposed {
  int rows, cols;

  int operator()(int i) const { return i % rows * cols + i / rows; }
};

#if !defined(BENCH_RAMJET)
// Vectors pay for their set-up only in a longer range.
float sum_of(const float* first, const float* last) {
#if defined(BENCH_PAR_UNSEQ)
  if (last - first >= 64) return std::reduce(std::execution::unseq, first, last);
#endif
  return std::reduce(first, last);
}
#endif

job row_sums(index n, index cols) {
  const index rows = n / cols;
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * rows * cols, {whole(out, rows)}, no_result([=] {
#if defined(BENCH_RAMJET)
            CALL(reduce_rows, in, rows, cols, out);
#elif defined(BENCH_THRUST)
            const auto keys = row_keys(cols);
            CALL(reduce_by_key, keys, keys + rows * cols, in, thrust::make_discard_iterator(), out);
#else
            CALL(for_each, out, out + rows, [=](float& sum) {
              const float* first = in + (&sum - out) * cols;
              sum = sum_of(first, first + cols);
            });
#endif
          })};
}

job column_sums(index n, index cols) {
  const index rows = n / cols;
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * rows * cols, {whole(out, cols)}, no_result([=] {
#if defined(BENCH_RAMJET)
            CALL(reduce_columns, in, rows, cols, out);
#elif defined(BENCH_THRUST)
            const auto keys = row_keys(rows);
            const auto down_columns = thrust::make_transform_iterator(
                thrust::counting_iterator<int>(0),
                transposed{static_cast<int>(rows), static_cast<int>(cols)});
            CALL(reduce_by_key, keys, keys + rows * cols,
                 thrust::make_permutation_iterator(in, down_columns),
                 thrust::make_discard_iterator(), out);
#elif defined(BENCH_PAR_UNSEQ)
            CALL(for_each, out, out + cols, [=](float& result) {
              const float* column = in + (&result - out);
              float sum = 0;
              for (index r = 0; r < rows; ++r) sum += column[r * cols];
              result = sum;
            });
#else
            std::copy_n(in, cols, out);
            for (index r = 1; r < rows; ++r) {
              for (index c = 0; c < cols; ++c) out[c] += in[r * cols + c];
            }
#endif
          })};
}

job segment_sums(index n, index longest) {
  const int* offsets = offsets_up_to(n, longest).data();
  const index segments = std::ssize(offsets_up_to(n, longest)) - 1;
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * (n + segments), {whole(out, segments)}, no_result([=] {
#if defined(BENCH_RAMJET)
            CALL(segmented_reduce, in, offsets, offsets + segments + 1, out);
#else
            CALL(transform, offsets, offsets + segments, offsets + 1, out,
                 [=](int begin, int end) { return sum_of(in + begin, in + end); });
#endif
          })};
}

const group segment_rows([] {
  for (const index cols : {100, 3, 32, 1000}) {
    row("reduce_rows f32 " + std::to_string(cols) + " columns",
        {cols == 100 ? kind::headline : kind::variant, 2},
        [=](index n) { return row_sums(n, cols); });
  }
  for (const index cols : {32, 3, 1000}) {
    row("reduce_columns f32 " + std::to_string(cols) + " columns", cols == 32 ? family : variant,
        [=](index n) { return column_sums(n, cols); });
  }
  for (const index longest : {255, 15, 3}) {
    row("segmented_reduce f32 lengths 1.." + std::to_string(longest),
        longest == 255 ? family : variant, [=](index n) { return segment_sums(n, longest); });
  }
});

}  // namespace
}  // namespace bench
