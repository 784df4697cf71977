// Algorithms on sorted ranges. Two that are merged have half of the items each.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/binary_search.h>
#include <ramjet/merge.h>
#include <ramjet/set_operations.h>
#elif defined(BENCH_THRUST)
#include <thrust/binary_search.h>
#include <thrust/merge.h>
#include <thrust/set_operations.h>
#endif

namespace bench {
namespace {

// `combine` takes both ranges and the output.
template <class Combine>
auto of_two_ranges(Combine combine) {
  return [=](index n) -> job {
    const int* a = ascending(n, 0);
    const int* b = ascending(n, 1);
    auto* out = room<int>(n);
    return {
        4 * n, {counted(out, n)}, [=] { return combine(a, a + n / 2, b, b + n / 2, out) - out; }};
  };
}

job bounds(index n, const int* needles, index count, index bytes_read) {
  const int* in = ascending(n, 0);
  auto* out = room<int>(n);
  return {bytes_read, {whole(out, count)}, [=] {
#if defined(BENCH_STD)
            return CALL(transform, needles, needles + count, out,
                        [=](int needle) {
                          return static_cast<int>(std::lower_bound(in, in + n, needle) - in);
                        }) -
                   out;
#else
            return CALL(lower_bound, in, in + n, needles, needles + count, out) - out;
#endif
          }};
}

const group merges([] {
  row("merge i32", family, of_two_ranges([](auto... all) { return CALL(merge, all...); }));
  row("set_union i32", family, of_two_ranges([](auto... all) { return CALL(set_union, all...); }));
  row("set_intersection i32", family,
      of_two_ranges([](auto... all) { return CALL(set_intersection, all...); }));
  row("lower_bound i32 n sorted values", family,
      [](index n) { return bounds(n, ascending(n, 1), n, 8 * n); });
  row("lower_bound i32 n/32 random values", family,
      [](index n) { return bounds(n, below(n, 4 * n), n / 32, n / 8); });
});

}  // namespace
}  // namespace bench
