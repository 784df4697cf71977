// Sorts.
#include "library.h"
#include "sort_pairs.h"

namespace bench {
namespace {

template <class T, class... Less>
job sorted(index n) {
  T* keys = room<T>(n);
  return {bytes_of<T>(n), {whole(keys, n, uniform<T>(n))}, no_result([=] {
            CALL(sort, keys, keys + n, Less{}...);
          })};
}

// No library can tell that this is `less`.
struct own_less {
  bool operator()(float a, float b) const { return a < b; }
};

job sorted_by_key(index n) {
  auto* keys = room<unsigned>(n);
  auto* values = room<float>(n, 1);
  return {8 * n,
          {whole(keys, n, uniform<unsigned>(n)), whole(values, n, addends<float>(n))},
          no_result([=] { sort_pairs(keys, values, n); })};
}

const group sorts([] {
  row("sort f32", {kind::headline, 2, 0, 1 << 24}, sorted<float>);
  row("sort u32", {kind::headline, 2, 0, 1 << 24}, sorted<unsigned>);
  row("sort f32 with a comparator", family, sorted<float, own_less>);
  row("sort_by_key u32 f32", family, sorted_by_key);
});

}  // namespace
}  // namespace bench
