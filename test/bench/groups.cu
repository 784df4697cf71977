// reduce_by_unsorted_key, beside Thrust's sort_by_key and reduce_by_key.
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include "both.h"

namespace bench {
namespace {

// Multiplying by an odd number scatters keys, and keeps them distinct.
struct group_key {
  index distinct;
  index n;
  bool scattered;

  __host__ __device__ int operator()(index i) const {
    const auto key = static_cast<unsigned>(distinct == n ? i : scramble(n + i) % distinct);
    return static_cast<int>(scattered ? key * 2'654'435'761U : key);
  }
};

// Thrust sorts its input, so it gets a fresh copy each time, which is not timed.
template <class T>
void row(const std::string& type, index n, index distinct, bool scattered, target goal) {
  const std::string name =
      "reduce_by_unsorted_key i32 " + type + " " + size_name(n) + " " +
      (distinct == n ? "all distinct"
                     : size_name(distinct) + (scattered ? " scattered" : " dense"));
  if (!wanted(name)) return;
  const auto keys = tabulate<int>(n, group_key{distinct, n, scattered});
  const auto values = random_items<T>(n);
  auto their_keys = keys;
  auto their_values = values;
  ramjet::device_vector<int> keys_out(distinct);
  ramjet::device_vector<T> sums(distinct);
  auto expected_keys = keys_out;
  auto expected = sums;

  constexpr double item_bytes = sizeof(int) + sizeof(T);
  job work{item_bytes * n, item_bytes * distinct, goal};
  work.ramjet = [&] {
    ramjet::reduce_by_unsorted_key(keys, values.begin(), keys_out.begin(), sums.begin());
  };
  work.thrust = [&] {
    thrust::sort_by_key(thrust::device, raw(their_keys), raw(their_keys) + n, raw(their_values));
    thrust::reduce_by_key(thrust::device, raw(their_keys), raw(their_keys) + n, raw(their_values),
                          raw(expected_keys), raw(expected));
  };
  work.before = [&](int contender) {
    if (contender == 0) return;
    their_keys = keys;
    their_values = values;
  };
  work.agree = [&] {
    return keys_out == expected_keys &&
           (std::integral<T> ? sums == expected : all_close(sums, expected));
  };
  measure(name, work);
}

template <class T>
void large_rows(const std::string& type) {
  for (const index distinct : {1, 16, 256, 1024}) row<T>(type, large, distinct, false, {0.5});
  row<T>(type, large, 1024, true, {0.5});
  row<T>(type, large, large, true, {0, 1});
}

const group rows([] {
  for (const index n : usual_sizes) {
    if (n == large) continue;
    row<float>("f32", n, 256, false, {0, 1});
    row<float>("f32", n, n, true, {0, 1});
  }
  large_rows<float>("f32");
  large_rows<int>("i32");
});

}  // namespace
}  // namespace bench
