#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include "inputs.h"

namespace bench {
namespace {

void elementwise_rows(index n) {
  const auto row = [&](const std::string& what, int inputs, auto ours, auto theirs) {
    const std::string name = what + " " + size_name(n);
    if (!wanted(name)) return;
    const auto a = random_items<float>(n);
    const auto b = random_items<float>(n);
    ramjet::device_vector<float> out(n);
    ramjet::device_vector<float> expected(n);
    measure(name, {4.0 * n * inputs,
                   4.0 * n,
                   {},
                   [&] { ours(a.begin(), b.begin(), out.begin()); },
                   [&] { theirs(raw(a), raw(b), raw(expected)); },
                   {},
                   [&] { return all_close(out, expected); }});
  };
  row(
      "fill f32", 0, [&](auto, auto, auto out) { ramjet::fill(out, out + n, 3.0F); },
      [&](auto, auto, auto out) { thrust::fill(thrust::device, out, out + n, 3.0F); });
  row(
      "sequence f32", 0, [&](auto, auto, auto out) { ramjet::sequence(out, out + n); },
      [&](auto, auto, auto out) { thrust::sequence(thrust::device, out, out + n); });
  row(
      "transform f32 negate", 1,
      [&](auto a, auto, auto out) { ramjet::transform(a, a + n, out, ramjet::negate<>{}); },
      [&](auto a, auto, auto out) {
        thrust::transform(thrust::device, a, a + n, out, ramjet::negate<>{});
      });
  row(
      "transform f32 add", 2,
      [&](auto a, auto b, auto out) { ramjet::transform(a, a + n, b, out, ramjet::plus<>{}); },
      [&](auto a, auto b, auto out) {
        thrust::transform(thrust::device, a, a + n, b, out, ramjet::plus<>{});
      });
}

const group rows([] {
  elementwise_rows(1 << 20);
  elementwise_rows(large);
});

}  // namespace
}  // namespace bench
