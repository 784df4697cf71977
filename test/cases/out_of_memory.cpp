// Each allocation of each call fails in turn. Nothing may leak, and no container may change.
#include <functional>

#include "backends.h"
#include "refusals.h"
#include "trials.h"

namespace {

using test::word;

int failures = 0;

void check_after_failure(bool intact) {
  ++failures;
  CHECK(intact);
}

template <class On, class Policy>
void try_engines(test::ration& memory, Policy policy, test::index n) {
  auto a = On::put(std::vector<word>(n));
  auto b = a;
  const auto guard = [&](const auto& call) {
    const auto before = std::pair(test::fetch(a), test::fetch(b));
    return test::with_each_refusal(
        memory, [&] { return call(policy); },
        [&] { check_after_failure(a == before.first && b == before.second); });
  };
  test::trials engines(a, b, On::policy(), guard);
  failures = 0;
  for (const auto& trial : engines.all()) {
    INFO(std::string(trial.name));
    CHECK(engines.run(trial));
  }
  // The partition, the group-by and the three sorts need memory on any back end.
  CHECK(failures >= 5);
}

template <class On>
auto with_rationed_allocator() {
  if constexpr (std::same_as<decltype(On::policy()), ramjet::device_policy>) {
    return On::policy()(test::rationed_on_gpu<char>{});
  } else {
    return On::policy()(test::rationed_on_cpu<char>{});
  }
}

constexpr test::index items = test::simulated ? 6 * 3'001 : 6 * 100'003;

}  // namespace

TEST_EVERY_POLICY("an algorithm whose allocator fails changes nothing") {
  try_engines<On>(test::users_memory, with_rationed_allocator<On>(), items);
}

#if !defined(__CUDACC__)
TEST_EVERY_POLICY("an algorithm that runs out of memory changes nothing") {
  try_engines<On>(test::system_memory, On::policy(), items);
}
#endif

TEST_CASE_TEMPLATE("a vector whose allocator fails is as it was", Vector,
                   ramjet::device_vector<int, test::rationed_on_gpu<int>>,
                   ramjet::host_vector<int, test::rationed_on_cpu<int>>) {
  const std::vector<int> start{1, 2, 3, 4};
  const std::vector<short> narrow(9, 7);
  const Vector longer(9, 7);
  const auto edits = [&](auto& v) {
    return std::vector<std::function<void()>>{
        [&] { v.push_back(5); },
        [&] { v.resize(9, 7); },
        [&] { v.reserve(9); },
        [&] { v.assign(9, 7); },
        [&] { v.assign(narrow.begin(), narrow.end()); },
        [&] { v.insert(v.begin() + 1, 9, 7); },
        [&] { v.insert(v.begin() + 1, narrow.begin(), narrow.end()); },
        [&] { v.erase(v.begin()); },
        [&] { v = std::remove_reference_t<decltype(v)>(longer); }};
  };
  failures = 0;
  std::vector<int> expected;
  for (std::size_t edit = 0; edit < edits(expected).size(); ++edit) {
    CAPTURE(edit);
    expected = start;
    edits(expected)[edit]();
    const long held = test::users_memory.outstanding();
    {
      Vector v = start;
      test::with_each_refusal(test::users_memory, edits(v)[edit],
                              [&] { check_after_failure(v == start); });
      CHECK(v == expected);
    }
    CHECK(test::users_memory.outstanding() == held);
  }
  CHECK(failures >= 8);
}
