// Selections and partitions.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/copy.h>
#include <ramjet/partition.h>
#include <ramjet/remove.h>
#include <ramjet/unique.h>
#elif defined(BENCH_THRUST)
#include <thrust/copy.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/unique.h>
#endif

namespace bench {
namespace {

template <class T>
job kept(index n, float share) {
  const T* in = uniform<T>(n);
  T* out = room<T>(n);
  return {bytes_of<T>(n), {counted(out, n)}, [=] {
            return CALL(copy_if, in, in + n, out, under{share}) - out;
          }};
}

job removed(index n) {
  auto* items = room<float>(n);
  return {4 * n, {counted(items, n, uniform<float>(n))}, [=] {
            return CALL(remove_if, items, items + n, under{0.5}) - items;
          }};
}

job first_of_runs(index n) {
  const int* in = runs(n, 4);
  auto* out = room<int>(n);
  return {4 * n, {counted(out, n)}, [=] { return CALL(unique_copy, in, in + n, out) - out; }};
}

job partitioned(index n) {
  auto* items = room<float>(n);
  return {.bytes_read = 4 * n,
          .outputs = {whole(items, n, uniform<float>(n))},
          .call = [=] { return CALL(partition, items, items + n, under{0.5}) - items; },
          .any_order = true};
}

job partitioned_in_order(index n) {
  auto* items = room<float>(n);
  return {4 * n, {whole(items, n, uniform<float>(n))}, [=] {
            return CALL(stable_partition, items, items + n, under{0.5}) - items;
          }};
}

const group selections([] {
  row("copy_if f32 50% kept", {kind::headline, 2}, [](index n) { return kept<float>(n, 0.5); });
  row("copy_if f32 1% kept", {kind::variant, 2}, [](index n) { return kept<float>(n, 0.01F); });
  row("copy_if f32 99% kept", {kind::variant, 2}, [](index n) { return kept<float>(n, 0.99F); });
  row("copy_if f64 50% kept", {kind::variant, 2}, [](index n) { return kept<double>(n, 0.5); });
  row("remove_if f32 50% kept", family, removed);
  row("partition f32", family, partitioned);
  row("stable_partition f32", family, partitioned_in_order);
  row("unique_copy i32 runs of 4", family, first_of_runs);
});

}  // namespace
}  // namespace bench
