// copy_if, remove, unique and partition, against the standard library's.
#include <algorithm>

#include "backends.h"
#include "reference.h"

namespace {

struct under {
  int limit;

  template <class T>
  RAMJET_HOST_DEVICE bool operator()(T x) const {
    return static_cast<int>(x) < limit;
  }
};

struct same_tens {
  RAMJET_HOST_DEVICE bool operator()(int& a, int& b) const { return a / 10 == b / 10; }
};

struct same_begin {
  RAMJET_HOST_DEVICE bool operator()(test::interval a, test::interval b) const {
    return a.begin == b.begin;
  }
};

// Either side of a warp's step, of small tiles, of full ones, and of the carry's first level.
std::vector<test::index> sizes() {
  std::vector<test::index> all{0, 1, 2, 5, 511, 512, 513, 3071, 3072, 3073, 20'003, 310'001};
  if (!test::simulated) all.insert(all.end(), {96 * 9216 - 1, 96 * 9216 + 1, 3'000'000});
  return all;
}

template <class T, class Keep>
std::vector<T> kept(const std::vector<T>& items, Keep keep) {
  std::vector<T> result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (keep(i)) result.push_back(items[i]);
  }
  return result;
}

// Runs call(first of the output), which must write `expected` and nothing else, and return its end.
template <class On, class T, class Call>
void check_output(std::vector<T> expected, Call call) {
  auto out = On::put(std::vector<T>(expected.size() + 1, T(111)));
  REQUIRE(call(out.begin()) - out.begin() == std::ssize(expected));
  expected.push_back(T(111));
  REQUIRE(test::mismatch(out, expected) == -1);
}

template <class On, class T>
void check_copy_if(test::index n, int percent, int shift) {
  INFO("n = ", n, ", percent = ", percent, ", shift = ", shift);
  const auto items = test::random_items<T>(n + shift);
  const auto v = On::put(items);
  const under few{percent};
  check_output<On>(
      kept(items, [&](std::size_t i) { return std::cmp_greater_equal(i, shift) && few(items[i]); }),
      [&](auto out) {
        return ramjet::copy_if(On::policy(), v.begin() + shift, v.end(), out, few);
      });
}

struct first_byte_is_odd {
  template <class Blob>
  RAMJET_HOST_DEVICE bool operator()(const Blob& blob) const {
    return blob.bytes[0] % 2 == 1;
  }
};

template <class On, class T>
void check_partition_of(int n) {
  auto items = test::tabulate(n, [](test::index i) { return T(i * i / 3); });
  auto v = On::put(items);
  const auto middle = ramjet::stable_partition(On::policy(), v, first_byte_is_odd{});
  CHECK(middle - v.begin() ==
        std::stable_partition(items.begin(), items.end(), first_byte_is_odd{}) - items.begin());
  CHECK(test::mismatch(v, items) == -1);
}

}  // namespace

TEST_EVERY_POLICY("copy_if keeps none, a few, half, most or all") {
  for (const test::index n : sizes()) check_copy_if<On, int>(n, 50, 0);
  for (const int percent : {0, 1, 99, 100}) {
    check_copy_if<On, int>(40'003, percent, percent % 2);
    check_copy_if<On, std::uint8_t>(40'003, percent, percent % 2);
  }
}

TEST_EVERY_POLICY("remove_if keeps few items in some parts, and many in others") {
  constexpr test::index n = test::on_gpu ? 30'000'001 : 150'001;
  auto items = test::random_items<int>(n);
  for (test::index i = 0; i < n; ++i)
    items[i] += static_cast<int>(i / 10'007 % 4 * (i / 10'007 % 3) * 12);
  auto v = On::put(items);
  v.erase(ramjet::remove_if(On::policy(), v, under{99}), v.end());
  std::erase_if(items, under{99});
  CHECK(test::mismatch(v, items) == -1);
}

TEST_EVERY_POLICY("the forms of copy_if and remove") {
  constexpr int n = 70'001;
  const auto items = test::random_items<int>(n);
  const auto marks = test::random_items<int>(n, 100, 2);
  const auto v = On::put(items);
  const auto stencil = On::put(marks);
  const auto policy = On::policy();
  const under few{30};
  const auto without_few = kept(items, [&](std::size_t i) { return !few(items[i]); });
  const auto without_marked = kept(items, [&](std::size_t i) { return !few(marks[i]); });
  const auto without_7 = kept(items, [&](std::size_t i) { return items[i] != 7; });

  check_output<On>(kept(items, [&](std::size_t i) { return few(marks[i]); }), [&](auto out) {
    return ramjet::copy_if(v.begin(), v.end(), stencil.begin(), out, few);
  });
  check_output<On>(without_few,
                   [&](auto out) { return ramjet::remove_copy_if(policy, v, out, few); });
  check_output<On>(without_marked, [&](auto out) {
    return ramjet::remove_copy_if(policy, v, stencil.begin(), out, few);
  });
  check_output<On>(without_7, [&](auto out) { return ramjet::remove_copy(v, out, 7); });

  const auto check_in_place = [&](const std::vector<int>& expected, auto call) {
    auto own = v;
    own.erase(call(own), own.end());
    CHECK(test::mismatch(own, expected) == -1);
  };
  check_in_place(without_few, [&](auto& own) { return ramjet::remove_if(policy, own, few); });
  check_in_place(without_marked,
                 [&](auto& own) { return ramjet::remove_if(policy, own, stencil.begin(), few); });
  check_in_place(without_7, [&](auto& own) { return ramjet::remove(policy, own, 7); });

  // An output that is to get nothing may be an empty vector.
  auto none = On::put(std::vector<int>{});
  CHECK(ramjet::copy_if(policy, v, none.begin(), under{0}) == none.begin());
}

TEST_EVERY_POLICY("unique keeps the first of each run") {
  for (const test::index n : sizes()) {
    INFO("n = ", n);
    auto items = test::random_runs(n, 1 + n % 4);
    auto v = On::put(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    REQUIRE(ramjet::unique_count(On::policy(), v) == std::ssize(items));
    check_output<On>(items, [&](auto out) { return ramjet::unique_copy(On::policy(), v, out); });
    v.erase(ramjet::unique(On::policy(), v.begin(), v.end()), v.end());
    REQUIRE(test::mismatch(v, items) == -1);
  }
}

TEST_EVERY_POLICY("unique takes an aggregate") {
  auto v = On::put(std::vector<test::interval>{{0, 1}, {0, 1}, {1, 2}});
  v.erase(ramjet::unique(On::policy(), v, same_begin{}), v.end());
  CHECK(test::fetch(v) == std::vector<test::interval>{{0, 1}, {1, 2}});
}

TEST_EVERY_POLICY("unique_by_key keeps each run's first key and value") {
  constexpr int n = 70'001;
  const auto keys = test::random_runs(n, 5);
  const auto values = test::random_items<double>(n);
  const auto is_head = [&](std::size_t i) { return i == 0 || keys[i] / 10 != keys[i - 1] / 10; };
  auto k = On::put(keys);
  auto v = On::put(values);
  check_output<On>(kept(values, is_head), [&](auto out) {
    return ramjet::unique_by_key_copy(k.begin(), k.end(), v.begin(),
                                      ramjet::make_discard_iterator(), out, same_tens{})
        .second;
  });
  const auto [keys_end, values_end] =
      ramjet::unique_by_key(On::policy(), k, v.begin(), same_tens{});
  k.erase(keys_end, k.end());
  v.erase(values_end, v.end());
  CHECK(test::mismatch(k, kept(keys, is_head)) == -1);
  CHECK(test::mismatch(v, kept(values, is_head)) == -1);
}

TEST_EVERY_POLICY("every partition is stable") {
  for (const test::index n : sizes()) {
    INFO("n = ", n);
    const under few{n % 2 == 0 ? 50 : static_cast<int>(n % 101)};
    auto items = test::random_items<int>(n);
    auto v = On::put(items);
    const auto count = std::ranges::stable_partition(items, few).begin() - items.begin();
    REQUIRE(ramjet::stable_partition(On::policy(), v.begin(), v.end(), few) - v.begin() == count);
    REQUIRE(test::mismatch(v, items) == -1);
  }

  constexpr int n = 70'001;
  const under few{30};
  const auto items = test::random_items<int>(n);
  const auto marks = test::random_items<int>(n, 100, 2);
  auto v = On::put(items);
  const auto stencil = On::put(marks);
  auto expected = kept(items, [&](std::size_t i) { return few(marks[i]); });
  const auto count = std::ssize(expected);
  for (const int item : kept(items, [&](std::size_t i) { return !few(marks[i]); }))
    expected.push_back(item);

  auto out = On::put(std::vector(n, -1));
  const auto ends = ramjet::partition_copy(v.begin(), v.end(), stencil.begin(), out.begin(),
                                           out.begin() + count, few);
  CHECK((ends.first == out.begin() + count && ends.second == out.end()));
  CHECK(test::mismatch(out, expected) == -1);
  check_output<On>(kept(items, [&](std::size_t i) { return !few(items[i]); }), [&](auto to) {
    return ramjet::stable_partition_copy(On::policy(), v, out.begin(), to, few).second;
  });
  CHECK(ramjet::partition(On::policy(), v, stencil.begin(), few) - v.begin() == count);
  CHECK(test::mismatch(v, expected) == -1);
}

TEST_EVERY_POLICY("partitions of items of odd sizes") {
  check_partition_of<On, test::blob<3>>(40'000);
  check_partition_of<On, test::blob<132, 4>>(3000);
}

TEST_EVERY_POLICY("copy_if takes 64-bit sizes" * doctest::skip(!test::on_gpu)) {
  constexpr std::int64_t n = (std::int64_t{1} << 32) + 3;
  const ramjet::counting_iterator<std::int64_t> all(0);
  using ramjet::placeholders::_1;
  auto out = On::put(std::vector<std::int64_t>(3));
  CHECK(ramjet::copy_if(On::policy(), all, all + n, out.begin(), _1 % (n / 2) == 0) == out.end());
  CHECK(test::fetch(out) == std::vector<std::int64_t>{0, n / 2, n - 1});
  const auto nowhere = ramjet::make_discard_iterator();
  CHECK(ramjet::remove_copy(On::policy(), all, all + n, nowhere, 5) - nowhere == n - 1);
}
