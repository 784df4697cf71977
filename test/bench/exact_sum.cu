// Sums under .reproducible(). Thrust's are plain ones. CUB's are its gpu_to_gpu sums, from
// CCCL 3.2.
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <cub/device/device_reduce.cuh>

#include "inputs.h"

namespace bench {
namespace {

constexpr auto exactly = ramjet::device.reproducible();

// The public form allocates in every call. This is what it then runs.
template <class T>
contender cub_sum([[maybe_unused]] const T* first, [[maybe_unused]] int n,
                  [[maybe_unused]] T* out) {
#if CCCL_VERSION >= 3002000
  return with_scratch([=](void* scratch, std::size_t& bytes) {
    return cub::detail::rfa::dispatch_t<const T*, T*, int, T>::Dispatch(scratch, bytes, first, out,
                                                                        n);
  });
#else
  return {};
#endif
}

template <class T>
void sum_row(const std::string& what, spread kind, index n, target goal) {
  const std::string name =
      "exact sum " + what + " " + spread_names[static_cast<int>(kind)] + " " + size_name(n);
  if (!wanted(name)) return;
  const auto v = tabulate<T>(n, spread_item<T>{kind});
  ramjet::device_vector<T> out(1);
  T ours = 0;
  T theirs = 0;
  measure(name, {1.0 * n * sizeof(T), 0, goal, [&] { ours = ramjet::reduce(exactly, v); },
                 [&] { theirs = thrust::reduce(thrust::device, raw(v), raw(v) + n); },
                 cub_sum(raw(v), static_cast<int>(n), raw(out)),
                 [&] {
                   const ramjet::host_vector<T> copy = v;
                   return close(ours, theirs) &&
                          ours == ramjet::reduce(ramjet::host.reproducible(), copy);
                 }});
}

// The other calls, and other types.
template <class T, class Sum>
void other_rows(const std::string& what, index n) {
  const auto name = [&](const char* call) { return "exact " + (call + what) + " " + size_name(n); };
  if (!wanted(name("inner_product ")) && !wanted(name("reduce_into "))) return;
  const auto a = random_items<T>(n);
  const ramjet::device_vector<T> b(a.rbegin(), a.rend());
  ramjet::device_vector<Sum> out(1);
  Sum ours = 0;
  measure(name("inner_product "),
          {2.0 * n * sizeof(T),
           0,
           {},
           [&] { ours = ramjet::inner_product(exactly, a, b.begin(), Sum{0}); },
           {},
           {},
           [&] { return close(ours, ramjet::inner_product(a, b.begin(), Sum{0})); }});
  measure(name("reduce_into "),
          {1.0 * n * sizeof(T),
           0,
           {},
           [&] { ramjet::reduce_into(exactly, a, out.begin()); },
           {},
           {},
           [&] { return close(static_cast<Sum>(out[0]), ramjet::reduce(a, Sum{0})); }});
}

const group rows([] {
  const double ahead = CCCL_VERSION >= 3002000 ? 1 : 0;
  for (const index n : {1 << 10, 1 << 20, 1 << 24}) {
    sum_row<float>("f32", spread::normal, n, {});
    sum_row<double>("f64", spread::normal, n, {});
  }
  for (const spread kind : {spread::uniform, spread::normal, spread::wide}) {
    sum_row<float>("f32", kind, large, kind == spread::wide ? target{} : target{0.8, 0, ahead});
    sum_row<double>("f64", kind, large / 2, {});
  }
  other_rows<float, float>("f32", large);
  other_rows<double, double>("f64", 1 << 10);
  other_rows<double, double>("f64", large / 2);
  other_rows<__half, float>("f16", large * 2);
});

}  // namespace
}  // namespace bench
