// Scans.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/scan.h>
#elif defined(BENCH_THRUST)
#include <thrust/scan.h>
#endif

namespace bench {
namespace {

template <class T>
job inclusive(index n) {
  const T* in = addends<T>(n);
  T* out = room<T>(n);
  return {
      bytes_of<T>(n), {whole(out, n)}, [=] { return CALL(inclusive_scan, in, in + n, out) - out; }};
}

job exclusive(index n) {
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * n, {whole(out, n)}, [=] { return CALL(exclusive_scan, in, in + n, out, 0.F) - out; }};
}

void scan_by_key_row([[maybe_unused]] index mean, [[maybe_unused]] target goal) {
#if !defined(BENCH_PAR_UNSEQ)
  row("inclusive_scan_by_key i32 f32 runs of " + std::to_string(mean), goal, [=](index n) -> job {
    const int* keys = runs(n, mean);
    const auto* in = addends<float>(n);
    auto* out = room<float>(n);
    return {8 * n, {whole(out, n)}, [=] {
#if defined(BENCH_SERIAL)
              float sum = out[0] = in[0];
              for (index i = 1; i < n; ++i)
                out[i] = sum = keys[i] == keys[i - 1] ? sum + in[i] : in[i];
              return n;
#else
              return CALL(inclusive_scan_by_key, keys, keys + n, in, out) - out;
#endif
            }};
  });
#endif
}

const group scans([] {
  row("inclusive_scan f32", {kind::headline, 1.5}, inclusive<float>);
  row("exclusive_scan f32", {kind::headline, 1.5}, exclusive);
  row("inclusive_scan i32", variant, inclusive<int>);
  row("inclusive_scan f64", variant, inclusive<double>);
  scan_by_key_row(100, family);
  scan_by_key_row(10, variant);
});

}  // namespace
}  // namespace bench
