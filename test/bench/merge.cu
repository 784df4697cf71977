// The merges, the set operations, and the searches in a sorted range.
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#include <thrust/set_operations.h>

#include "both.h"

namespace bench {
namespace {

// In two such ranges of n items each, about a third of the items pair up.
ramjet::device_vector<int> draw(index n, index seed, bool sorted = true) {
  auto items = tabulate<int>(n, [=] __device__(index i) -> int {
    return static_cast<int>(scramble(seed * n + i) % (2 * n));
  });
  if (sorted) ramjet::sort(items);
  return items;
}

struct shape {
  int value_inputs = 0;
  bool sorted = true;  // the second range
};

// A call takes two ranges of n / 2 keys, the values of each, and outputs for keys and values. It
// gives a count.
template <class Ours, class Theirs>
void row(const std::string& what, index n, shape data, target goal, Ours ours, Theirs theirs) {
  const std::string name = what + " i32 " + size_name(n / 2) + " with " + size_name(n / 2);
  if (!wanted(name)) return;
  const index half = n / 2;
  const auto a = draw(half, 0);
  const auto b = draw(half, 1, data.sorted);
  const bool by_key = data.value_inputs > 0;
  const ramjet::counting_iterator<int> zero(0);
  const ramjet::device_vector<int> values(zero, zero + (by_key ? n : 0));
  const index middle = by_key ? half : 0;
  ramjet::device_vector<int> out(n);
  ramjet::device_vector<int> values_out(values.size());
  auto expected = out;
  auto expected_values = values_out;
  index count = -1;
  index expected_count = -2;

  const contender call = [&] {
    count = ours(a.begin(), a.end(), b.begin(), b.end(), values.begin(), values.begin() + middle,
                 out.begin(), values_out.begin());
  };
  call();
  job work{4.0 * (n + half * data.value_inputs), 4.0 * count * (by_key ? 2 : 1), goal, call};
  work.thrust = [&] {
    expected_count = theirs(raw(a), raw(a) + half, raw(b), raw(b) + half, raw(values),
                            raw(values) + middle, raw(expected), raw(expected_values));
  };
  work.agree = [&] {
    return count == expected_count && out == expected && values_out == expected_values;
  };
  measure(name, work);
}

#define TWO_RANGES(call)                                                             \
  BOTH((auto a, auto a_end, auto b, auto b_end, [[maybe_unused]] auto a_values,      \
        [[maybe_unused]] auto b_values, auto out, [[maybe_unused]] auto values_out), \
       call)
#define KEYS_ALONE(algorithm) TWO_RANGES(algorithm(policy, a, a_end, b, b_end, out) - out)
#define BY_KEY(algorithm, ...) \
  TWO_RANGES(algorithm(policy, a, a_end, b, b_end, __VA_ARGS__, out, values_out).first - out)

void rows_of(index n) {
  const auto goal = [&](target if_large) {
    return n < large ? target{0, 1} : goal_for(n, if_large);
  };
  row("merge", n, {}, goal({0.88}), KEYS_ALONE(merge));
  row("merge_by_key", n, {2}, target{0, 1}, BY_KEY(merge_by_key, a_values, b_values));

  const target sets = goal({0, 2});
  row("set_union", n, {}, sets, KEYS_ALONE(set_union));
  row("set_intersection", n, {}, sets, KEYS_ALONE(set_intersection));
  row("set_difference", n, {}, sets, KEYS_ALONE(set_difference));
  row("set_symmetric_difference", n, {}, sets, KEYS_ALONE(set_symmetric_difference));

  row("lower_bound of sorted needles", n, {}, goal({0, 3}), KEYS_ALONE(lower_bound));
  row("lower_bound of random needles", n, {0, false}, target{0, 1}, KEYS_ALONE(lower_bound));
  if (n < large) return;

  row("set_union_by_key", n, {2}, sets, BY_KEY(set_union_by_key, a_values, b_values));
  row("set_intersection_by_key", n, {1}, sets, BY_KEY(set_intersection_by_key, a_values));
  row("set_difference_by_key", n, {1}, sets, BY_KEY(set_difference_by_key, a_values, b_values));
  row("set_symmetric_difference_by_key", n, {2}, sets,
      BY_KEY(set_symmetric_difference_by_key, a_values, b_values));
  row("upper_bound of sorted needles", n, {}, target{0, 1}, KEYS_ALONE(upper_bound));
  row("binary_search of sorted needles", n, {}, target{0, 1}, KEYS_ALONE(binary_search));
}

// A call takes the first and last of the items and a needle, and gives a number.
template <class Ours, class Theirs>
void one_needle(const std::string& what, Ours ours, Theirs theirs) {
  constexpr index n = large / 2;
  const std::string name = what + " of one needle i32 " + size_name(n);
  if (!wanted(name)) return;
  const auto items = draw(n, 0);
  const int needle = items[n / 3];
  index answer = -1;
  index expected = -2;
  job work{0, 0, target{0, 1}};
  work.ramjet = [&] { answer = ours(items.begin(), items.end(), needle); };
  work.thrust = [&] { expected = theirs(raw(items), raw(items) + n, needle); };
  work.agree = [&] { return answer == expected; };
  measure(name, work);
}

#define ONE_NEEDLE(call) BOTH((auto first, auto last, int needle), call)

const group rows([] {
  for (const index n : usual_sizes) rows_of(n);
  one_needle("lower_bound", ONE_NEEDLE(lower_bound(policy, first, last, needle) - first));
  one_needle("binary_search", ONE_NEEDLE(binary_search(policy, first, last, needle)));
  one_needle("equal_range", ONE_NEEDLE(equal_range(policy, first, last, needle).second - first));
});

}  // namespace
}  // namespace bench
