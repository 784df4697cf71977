// Each allocation of each call fails in turn. Nothing may leak, and no container may change.
#include <functional>

#include "backends.h"
#include "shortage.h"
#include "trials.h"

namespace {

using test::word;

template <class T, class Upstream>
struct rationed {
  using value_type = T;

  T* allocate(std::size_t n) const {
    if (!test::users_memory.take()) throw std::bad_alloc();
    return ramjet::raw_pointer_cast(Upstream().allocate(n));
  }

  void deallocate(T* memory, std::size_t n) const {
    test::users_memory.give_back();
    Upstream().deallocate(typename std::allocator_traits<Upstream>::pointer(memory), n);
  }

  bool operator==(const rationed&) const = default;
};

template <class T>
using on_gpu = rationed<T, ramjet::device_allocator<T>>;
template <class T>
using on_cpu = rationed<T, std::allocator<T>>;

int failures = 0;

// Makes the call with ever more memory, until it has enough.
template <class Call>
auto with_each_failure(test::ration& memory, const Call& call,
                       const std::function<bool()>& intact) {
  for (long allowed = 0;; ++allowed) {
    if constexpr (test::simulated) ramjet::release_scratch();
    const long held = memory.outstanding();
    try {
      memory.allow(allowed);
      const std::unique_ptr<test::ration, decltype([](auto* r) { r->allow_all(); })> undo(&memory);
      return call();
    } catch (const std::bad_alloc&) {
      ++failures;
    }
    if constexpr (test::simulated) ramjet::release_scratch();
    const long leaked = memory.outstanding() - held;
    CAPTURE(allowed);
    CHECK(leaked == 0);
    CHECK(intact());
  }
}

template <class On, class Policy>
void try_engines(test::ration& memory, Policy policy, test::index n) {
  auto a = On::put(std::vector<word>(n));
  auto b = a;
  const auto guard = [&](const auto& call) {
    const auto before = std::pair(test::fetch(a), test::fetch(b));
    return with_each_failure(
        memory, [&] { return call(policy); },
        [&] { return a == before.first && b == before.second; });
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
    return On::policy()(on_gpu<char>{});
  } else {
    return On::policy()(on_cpu<char>{});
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
                   ramjet::device_vector<int, on_gpu<int>>, ramjet::host_vector<int, on_cpu<int>>) {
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
      with_each_failure(test::users_memory, edits(v)[edit], [&] { return v == start; });
      CHECK(v == expected);
    }
    CHECK(test::users_memory.outstanding() == held);
  }
  CHECK(failures >= 8);
}
