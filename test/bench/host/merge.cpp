// Algorithms on sorted ranges. Two that are merged have n items between them.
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

// Both span the same numbers. The second has one item for each `ratio` of the first's.
struct two_ranges {
  const char* name;
  index gap;
  index ratio;
};

// `combine` takes both ranges and the output.
template <class Combine>
void two_range_rows(const std::string& algorithm, Combine combine) {
  for (const two_ranges shape : {two_ranges{"", 4, 1}, {" 100 to 1", 4, 100}, {" equal", 1, 1}}) {
    row(algorithm + " i32" + shape.name, *shape.name == 0 ? family : variant, [=](index n) -> job {
      const index b_count = n / (shape.ratio + 1);
      const int* a = ascending(n, 0, shape.gap);
      const int* b = ascending(n, 1, shape.gap * shape.ratio);
      auto* out = room<int>(n);
      return {4 * n, {counted(out, n)}, [=] {
                return combine(a, a + (n - b_count), b, b + b_count, out) - out;
              }};
    });
  }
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
  two_range_rows("merge", [](auto... all) { return CALL(merge, all...); });
  two_range_rows("set_union", [](auto... all) { return CALL(set_union, all...); });
  two_range_rows("set_intersection", [](auto... all) { return CALL(set_intersection, all...); });
  row("lower_bound i32 n sorted values", family,
      [](index n) { return bounds(n, ascending(n, 1), n, 8 * n); });
  row("lower_bound i32 n/32 random values", family,
      [](index n) { return bounds(n, below(n, 4 * n), n / 32, n / 8); });
});

}  // namespace
}  // namespace bench
