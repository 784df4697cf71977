// Counts, extrema and searches. No search finds anything, unless its name says so.
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/logical.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

#include "both.h"

namespace bench {
namespace {

template <class T>
struct rising {
  __host__ __device__ T operator()(index i) const { return static_cast<T>(i / 100); }
};

// A call takes the first and last of the items, and the first of a copy, and gives a number.
template <class T, class Make, class Ours, class Theirs>
void row(const std::string& what, index n, Make make, int inputs, target goal, Ours ours,
         Theirs theirs) {
  const std::string name = what + " " + size_name(n);
  if (!wanted(name)) return;
  const auto a = tabulate<T>(n, make);
  const auto b = a;
  index answer = -1;
  index expected = -2;
  measure(name, {1.0 * n * sizeof(T) * inputs, 0, goal,
                 [&] { answer = ours(a.begin(), a.end(), b.begin()); },
                 [&] { expected = theirs(raw(a), raw(a) + n, raw(b)); }, nullptr,
                 [&] { return answer == expected; }});
}

#define SEARCH(call) BOTH((auto first, auto last, [[maybe_unused]] auto other), call)

void float_rows(index n) {
  const auto floats = [&](const std::string& name, int inputs, target if_large, auto... calls) {
    row<float>(name + " f32", n, random_item<float>{}, inputs, goal_for(n, if_large), calls...);
  };
  const auto sorted = [&](const std::string& name, auto... calls) {
    row<int>(name + " i32", n, rising<int>{}, 1, goal_for(n, {}), calls...);
  };
  floats("count_if", 1, {0.95}, SEARCH(count_if(policy, first, last, under{0.5F})));
  floats("count", 1, {}, SEARCH(count(policy, first, last, 0.5F)));
  floats("min_element", 1, {0.9}, SEARCH(min_element(policy, first, last) - first));
  floats("max_element", 1, {0.9}, SEARCH(max_element(policy, first, last) - first));
  floats("minmax_element", 1, {0.9, 2.2},
         SEARCH(minmax_element(policy, first, last).first - first));
  floats("find", 1, {0.9}, SEARCH(find(policy, first, last, 2.0F) - first));
  floats("find_if with an early match", 0, {},
         SEARCH(find_if(policy, first, last, under{1e-5F}) - first));
  floats("find_if_not", 1, {}, SEARCH(find_if_not(policy, first, last, under{2}) - first));
  floats("all_of", 1, {}, SEARCH(all_of(policy, first, last, under{2})));
  floats("any_of", 1, {}, SEARCH(any_of(policy, first, last, under{0})));
  floats("none_of", 1, {}, SEARCH(none_of(policy, first, last, under{0})));
  floats("partition_point", 1, {}, SEARCH(partition_point(policy, first, last, under{2}) - first));
  floats("is_partitioned", 1, {}, SEARCH(is_partitioned(policy, first, last, under{2})));
  floats("mismatch", 2, {}, SEARCH(mismatch(policy, first, last, other).first - first));
  floats("equal", 2, {}, SEARCH(equal(policy, first, last, other)));
  sorted("is_sorted", SEARCH(is_sorted(policy, first, last)));
  sorted("is_sorted_until", SEARCH(is_sorted_until(policy, first, last) - first));
  sorted("unique_count", SEARCH(unique_count(policy, first, last)));
}

template <class T>
void other_type(const std::string& type) {
  row<T>("min_element " + type, large * 4 / sizeof(T), random_item<T>{}, 1, {0, 1},
         SEARCH(min_element(policy, first, last) - first));
}

const group rows([] {
  for (const index n : usual_sizes) float_rows(n);
  other_type<std::uint8_t>("u8");
  other_type<double>("f64");
});

}  // namespace
}  // namespace bench
