// Sums by stored keys, in runs and in no order. std has no parallel form of these.
#include "library.h"
#include "sort_pairs.h"

#if defined(BENCH_RAMJET)
#include <ramjet/reduce_by_key.h>
#include <ramjet/reduce_by_unsorted_key.h>
#elif defined(BENCH_THRUST)
#include <thrust/reduce.h>
#include <thrust/sort.h>
#endif

namespace bench {
namespace {

#if !defined(BENCH_PAR_UNSEQ)

index sum_runs(const int* keys, index n, const float* in, int* keys_out, float* out) {
#if defined(BENCH_SERIAL)
  index count = 0;
  for (index i = 0; i < n; ++count) {
    const int key = keys[i];
    float sum = in[i];
    while (++i < n && keys[i] == key) sum += in[i];
    keys_out[count] = key;
    out[count] = sum;
  }
  return count;
#else
  return CALL(reduce_by_key, keys, keys + n, in, keys_out, out).first - keys_out;
#endif
}

job run_sums(const int* keys, index n, index mean) {
  const auto* in = addends<float>(n);
  auto* keys_out = room<int>(n);
  auto* out = room<float>(n, 1);
  const index most = std::min(n, n / mean + 2);
  return {8 * n, {counted(keys_out, most), counted(out, most)}, [=] {
            return sum_runs(keys, n, in, keys_out, out);
          }};
}

// The peers sort their input, so they get a fresh copy each time, which is not timed.
job group_sums(index n, index distinct) {
  const int* keys = below(n, distinct);
  const auto* in = addends<float>(n);
  auto* keys_out = room<int>(n);
  auto* out = room<float>(n, 1);
  const index most = std::min(n, distinct);
  job work{8 * n, {counted(keys_out, most), counted(out, most)}, {}};
#if defined(BENCH_RAMJET)
  work.call = [=] {
    return CALL(reduce_by_unsorted_key, keys, keys + n, in, keys_out, out).first - keys_out;
  };
#else
  auto* sorted_keys = room<int>(n, 2);
  auto* sorted = room<float>(n, 3);
  work.consumed = {whole(sorted_keys, n, keys), whole(sorted, n, in)};
  work.call = [=] {
    sort_pairs(sorted_keys, sorted, n);
    return sum_runs(sorted_keys, n, sorted, keys_out, out);
  };
#endif
  return work;
}

const group keyed_sums([] {
  for (const index mean : {100, 1, 2, 10, 1000}) {
    row("reduce_by_key i32 f32 runs of " + std::to_string(mean),
        {mean == 100 ? kind::headline : kind::variant, 2},
        [=](index n) { return run_sums(runs(n, mean), n, mean); });
  }
  row("reduce_by_key i32 f32 nearly distinct", {kind::variant, 2},
      [](index n) { return run_sums(nearly_distinct(n), n, 1); });
  row("reduce_by_unsorted_key i32 f32 256 keys", family,
      [](index n) { return group_sums(n, 256); });
});

#endif

}  // namespace
}  // namespace bench
