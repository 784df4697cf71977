// Algorithms in which each item is written by itself.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/adjacent_difference.h>
#include <ramjet/copy.h>
#include <ramjet/fill.h>
#include <ramjet/for_each.h>
#include <ramjet/gather.h>
#include <ramjet/reverse.h>
#include <ramjet/transform.h>
#elif defined(BENCH_THRUST)
#include <thrust/adjacent_difference.h>
#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/reverse.h>
#include <thrust/transform.h>
#endif

namespace bench {
namespace {

template <class T>
job transformed(index n) {
  const T* in = addends<T>(n);
  T* out = room<T>(n);
  return {bytes_of<T>(n), {whole(out, n)}, [=] {
            return CALL(transform, in, in + n, out, [](T x) -> T { return 2 * x + 1; }) - out;
          }};
}

job filled(index n) {
  auto* out = room<float>(n);
  return {0, {whole(out, n)}, no_result([=] { CALL(fill, out, out + n, 1.5F); })};
}

job copied(index n) {
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * n, {whole(out, n)}, [=] { return CALL(copy, in, in + n, out) - out; }};
}

job incremented(index n) {
  auto* items = room<float>(n);
  return {.bytes_read = 4 * n,
          .outputs = {whole(items, n, addends<float>(n))},
          .call = no_result([=] { CALL(for_each, items, items + n, [](float& x) { x += 1; }); }),
          .any_items = true};
}

job reversed(index n) {
  auto* items = room<float>(n);
  return {.bytes_read = 4 * n,
          .outputs = {whole(items, n, uniform<float>(n))},
          .call = no_result([=] { CALL(reverse, items, items + n); }),
          .any_items = true};
}

job gathered(index n) {
  const auto* in = uniform<float>(n);
  const int* map = below(n, n);
  auto* out = room<float>(n);
  return {8 * n, {whole(out, n)}, [=] {
#if defined(BENCH_STD)
            return CALL(transform, map, map + n, out, [=](int i) { return in[i]; }) - out;
#else
            return CALL(gather, map, map + n, in, out) - out;
#endif
          }};
}

job differences(index n) {
  const auto* in = addends<float>(n);
  auto* out = room<float>(n);
  return {4 * n, {whole(out, n)}, [=] { return CALL(adjacent_difference, in, in + n, out) - out; }};
}

const group elementwise([] {
  row("transform f32", {kind::headline, 1, 0.9}, transformed<float>);
  row("transform u8", variant, transformed<std::uint8_t>);
  row("fill f32", family, filled);
  row("copy f32", family, copied);
  row("for_each f32", family, incremented);
  row("adjacent_difference f32", family, differences);
  row("reverse f32", family, reversed);
  row("gather f32 at random", family, gathered);
});

}  // namespace
}  // namespace bench
