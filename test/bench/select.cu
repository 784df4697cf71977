// copy_if, remove, unique and partition.
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/partition.h>
#include <thrust/remove.h>
#include <thrust/unique.h>

#include "both.h"

namespace bench {
namespace {

// `percent` of the items are under 1, and as many differ from the one before.
template <class T>
ramjet::device_vector<T> items_with(index n, int percent, bool runs) {
  auto items = tabulate<T>(n, [=] __device__(index i) -> T {
    return (scramble(i) % 100 < static_cast<unsigned>(percent)) == runs ? 1 + i % 7 * !runs : 0;
  });
  if constexpr (std::same_as<T, int>) {
    if (runs) ramjet::inclusive_scan(items, items.begin());
  }
  return items;
}

struct shape {
  int percent;
  bool runs = false;
  bool in_place = false;
  int inputs = 1;
  double written = percent / 100.0;  // for each item
};

// A call takes the first and last of the items, two outputs, and a spare range for a stencil or
// values, and gives a count. One that works in place gets fresh items each time.
template <class T, class Ours, class Theirs>
void row(const std::string& what, index n, shape data, target goal, Ours ours, Theirs theirs) {
  const std::string name =
      what + " " + size_name(n) + " keeps " + std::to_string(data.percent) + "%";
  if (!wanted(name)) return;
  const auto items = items_with<T>(n, data.percent, data.runs);
  auto a = items;
  auto b = items;
  auto spare = items;
  ramjet::device_vector<T> out(n);
  ramjet::device_vector<T> expected(n);
  ramjet::device_vector<T> more(n);
  ramjet::device_vector<T> expected_more(n);
  index count = -1;
  index expected_count = -2;

  job work{1.0 * n * sizeof(T) * data.inputs, n * sizeof(T) * data.written, goal};
  work.ramjet = [&] { count = ours(a.begin(), a.end(), out.begin(), more.begin(), spare.begin()); };
  work.thrust = [&] {
    expected_count = theirs(raw(b), raw(b) + n, raw(expected), raw(expected_more), raw(spare));
  };
  if (data.in_place) work.before = [&](int contender) { (contender == 0 ? a : b) = items; };
  work.agree = [&] {
    return count == expected_count && ramjet::equal(out, expected.begin()) &&
           ramjet::equal(more, expected_more.begin()) &&
           ramjet::equal(a.begin(), a.begin() + count, b.begin());
  };
  measure(name, work);
}

#define SELECT(call)                                                                  \
  BOTH((auto first, auto last, [[maybe_unused]] auto out, [[maybe_unused]] auto more, \
        [[maybe_unused]] auto spare),                                                 \
       call)

void int_rows(index n) {
  const auto ints = [&](const std::string& name, shape data, target if_large, auto... calls) {
    row<int>(name + " i32", n, data, goal_for(n, if_large), calls...);
  };
  for (const int percent : {1, 50, 99}) {
    if (n < large && percent != 50) continue;
    ints("copy_if", {percent}, {0.85}, SELECT(copy_if(policy, first, last, out, under{1}) - out));
    ints("remove_if", {percent, false, true}, {0.85},
         SELECT(remove_if(policy, first, last, at_least{1}) - first));
    ints("unique_copy", {percent, true}, {0.85},
         SELECT(unique_copy(policy, first, last, out) - out));
  }
  ints("copy_if with a stencil", {50, false, false, 2}, {},
       SELECT(copy_if(policy, first, last, spare, out, under{1}) - out));
  ints("remove_copy_if", {50}, {},
       SELECT(remove_copy_if(policy, first, last, out, at_least{1}) - out));
  ints("remove_copy", {50}, {}, SELECT(remove_copy(policy, first, last, out, 0) - out));
  ints("remove", {50, false, true}, {}, SELECT(remove(policy, first, last, 0) - first));
  ints("unique", {50, true, true}, {}, SELECT(unique(policy, first, last) - first));
  ints("unique_by_key", {50, true, true, 2, 1}, {},
       SELECT(unique_by_key(policy, first, last, spare).first - first));
  ints("unique_by_key_copy", {50, true, false, 2, 1}, {},
       SELECT(unique_by_key_copy(policy, first, last, spare, out, more).first - out));
  ints("partition_copy", {50, false, false, 1, 1}, {},
       SELECT(partition_copy(policy, first, last, out, more, under{1}).first - out));
  ints("stable_partition_copy", {50, false, false, 1, 1}, {},
       SELECT(stable_partition_copy(policy, first, last, out, more, under{1}).first - out));
  // Thrust's may reorder each part. Only the first part is compared, and its items are all 0.
  ints("partition", {50, false, true, 1, 1}, {},
       SELECT(partition(policy, first, last, under{1}) - first));
  ints("stable_partition", {50, false, true, 1, 1}, {0, 3},
       SELECT(stable_partition(policy, first, last, under{1}) - first));
}

template <class T>
void other_type(const std::string& type) {
  row<T>("copy_if " + type, large * 4 / sizeof(T), {50}, {0, 1},
         SELECT(copy_if(policy, first, last, out, under{1}) - out));
}

const group rows([] {
  for (const index n : usual_sizes) int_rows(n);
  other_type<std::uint8_t>("u8");
  other_type<double>("f64");
});

}  // namespace
}  // namespace bench
