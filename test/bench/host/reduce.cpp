// Reductions of a whole range.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/count.h>
#include <ramjet/inner_product.h>
#include <ramjet/reduce.h>
#elif defined(BENCH_THRUST)
#include <thrust/count.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>
#endif

namespace bench {
namespace {

template <class T, class Sum = T>
job sum(index n) {
  const T* in = addends<T>(n);
  return {bytes_of<T>(n), {}, [=] { return CALL(reduce, in, in + n, Sum{0}); }};
}

job count_half(index n) {
  const auto* in = uniform<float>(n);
  return {4 * n, {}, [=] { return CALL(count_if, in, in + n, under{0.5}); }};
}

job dot_product(index n) {
  const auto* a = addends<float>(n);
  const auto* b = addends<float>(n, 1);
#if defined(BENCH_STD)
  return {8 * n, {}, [=] { return CALL(transform_reduce, a, a + n, b, 0.F); }};
#else
  return {8 * n, {}, [=] { return CALL(inner_product, a, a + n, b, 0.F); }};
#endif
}

const group reductions([] {
  row("reduce f32", {kind::headline, 1, 0.9}, sum<float>);
  row("reduce i32", variant, sum<int>);
  row("reduce f64", variant, sum<double>);
  row("reduce u8 into i64", variant, sum<std::uint8_t, std::int64_t>);
  row("count_if f32", family, count_half);
  row("inner_product f32", family, dot_product);
});

}  // namespace
}  // namespace bench
