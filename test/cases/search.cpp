// Counts, extrema and searches, against the standard library's.
#include <algorithm>
#include <cmath>
#include <limits>

#include "backends.h"
#include "reference.h"

namespace {

using ramjet::placeholders::_1;
using ramjet::placeholders::_2;

std::vector<test::index> sizes() {
  std::vector<test::index> all{0, 1, 2, 7, 1023, 1024, 1025, 8191, 8192, 8193, 100'003};
  if (!test::simulated) all.push_back(9'000'001);
  return all;
}

struct by_first_byte {
  template <class Blob>
  RAMJET_HOST_DEVICE bool operator()(const Blob& a, const Blob& b) const {
    return a.bytes[0] < b.bytes[0];
  }
};

template <class On, class T, class... Less>
void check_extrema(const std::vector<T>& items, Less... less) {
  const auto v = On::put(items);
  const auto [low, high] = ramjet::minmax_element(On::policy(), v.begin(), v.end(), less...);
  CHECK(low - v.begin() == std::min_element(items.begin(), items.end(), less...) - items.begin());
  CHECK(high - v.begin() == std::max_element(items.begin(), items.end(), less...) - items.begin());
}

// It is 1 at `place`, and notes whether it is asked about anything past `limit`.
struct one_at {
  test::index place;
  test::index limit;
  int* overran;

  RAMJET_HOST_DEVICE int operator()(test::index i) const {
    if (i > limit) *overran = 1;
    return i == place ? 1 : 0;
  }
};

}  // namespace

TEST_EVERY_POLICY("count and count_if") {
  for (const test::index n : sizes()) {
    INFO("n = ", n);
    const auto items = test::random_items<int>(n, 10);
    const auto v = On::put(items);
    CHECK(ramjet::count(On::policy(), v.begin(), v.end(), 3) == std::ranges::count(items, 3));
    // Any answer that is not zero counts once.
    CHECK(ramjet::count_if(v, _1 % 3) == std::ranges::count_if(items, _1 % 3 != 0));
  }
}

TEST_EVERY_POLICY("the extrema are the first of their equals") {
  for (const test::index n : sizes()) {
    INFO("n = ", n);
    const auto items = test::random_items<float>(n, static_cast<unsigned>(n / 3 + 1));
    check_extrema<On>(items);
    const auto v = On::put(items);
    CHECK(ramjet::min_element(On::policy(), v) - v.begin() ==
          std::ranges::min_element(items) - items.begin());
    CHECK(ramjet::max_element(v.begin(), v.end(), _1 > _2) - v.begin() ==
          std::ranges::min_element(items) - items.begin());
  }
  check_extrema<On>(test::tabulate(70'001, [](test::index i) { return static_cast<float>(i); }));
  check_extrema<On>(test::random_items<std::uint8_t>(70'001, 256));
  check_extrema<On>(test::tabulate(5000, [](test::index i) { return test::blob<132, 4>(i + 9); }),
                    by_first_byte{});
}

TEST_EVERY_POLICY("the first NaN is the least and the greatest, and infinity is a number") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const int place : {0, 1, 8191, 50'000, 70'000}) {
    auto items = test::random_floats(70'001);
    items[7] = infinity;
    items[8] = -infinity;
    items[place] = items.back() = NAN;
    const auto v = On::put(items);
    const auto [low, high] = ramjet::minmax_element(On::policy(), v);
    CHECK(low - v.begin() == place);
    CHECK(high - v.begin() == place);
    CHECK(ramjet::max_element(On::policy(), v) - v.begin() == place);
  }
  const auto v = On::put(std::vector{infinity, infinity});
  CHECK(ramjet::min_element(On::policy(), v) == v.begin());
}

TEST_EVERY_POLICY("the searches find the first, wherever it is") {
  const auto policy = On::policy();
  for (const test::index n : sizes()) {
    const auto zeros = On::put(std::vector<int>(n));
    for (const test::index place : {test::index{0}, n / 3, std::max<test::index>(n - 1, 0), n}) {
      INFO("n = ", n, ", place = ", place);
      // Zeros, then at `place` the first of scattered others.
      const auto v = On::put(test::tabulate(
          n, [&](test::index i) { return i >= place && (i - place) % 1001 == 0 ? -1 : 0; }));
      REQUIRE(ramjet::find(policy, v.begin(), v.end(), -1) - v.begin() == place);
      const auto [ours, theirs] = ramjet::mismatch(policy, v, zeros.begin());
      REQUIRE((ours - v.begin() == place && theirs - zeros.begin() == place));
      const test::index falls = place > 0 ? place : std::min<test::index>(1001, n);
      REQUIRE(ramjet::is_sorted_until(policy, v) - v.begin() == falls);
    }
  }
}

TEST_EVERY_POLICY("the searches that answer yes or no") {
  const auto policy = On::policy();
  const auto v = On::put(std::vector{2, 4, 6, 7, 9});
  const auto empty = On::put(std::vector<int>{});
  CHECK(ramjet::find_if(policy, v, _1 > 4) - v.begin() == 2);
  CHECK(ramjet::find_if_not(v.begin(), v.end(), _1 < 7) - v.begin() == 3);
  CHECK(ramjet::partition_point(policy, v, _1 < 9) - v.begin() == 4);
  for (const int limit : {2, 5, 10}) {
    CHECK(ramjet::all_of(policy, v, _1 < limit) == (limit == 10));
    CHECK(ramjet::any_of(policy, v, _1 > limit) == (limit != 10));
    CHECK(ramjet::none_of(v.begin(), v.end(), _1 > limit) == (limit == 10));
    CHECK(ramjet::is_partitioned(policy, v, _1 > limit) == (limit == 10));
    CHECK(ramjet::is_partitioned(policy, empty, _1 > limit));
  }
  CHECK(ramjet::is_partitioned(v, _1 % 2 == 0));
  CHECK((ramjet::all_of(policy, empty, _1 < 0) && !ramjet::any_of(policy, empty, _1 > 0)));
  CHECK(ramjet::is_sorted(policy, v));
  CHECK(!ramjet::is_sorted(v.begin(), v.end(), ramjet::greater<>{}));
  CHECK(ramjet::equal(policy, v, v.begin()));
  CHECK(!ramjet::equal(v.begin(), v.end() - 1, v.begin() + 1));
  CHECK(ramjet::equal(policy, v.begin(), v.end() - 1, v.begin() + 1, _1 < _2));
}

TEST_EVERY_POLICY("a search stops early") {
  auto overran = On::put(std::vector{0});
  const ramjet::counting_iterator<test::index> all(0);
  for (const test::index place : {5, 200'000}) {
    const one_at test{place, 1LL << 32, ramjet::raw_pointer_cast(overran.data())};
    CHECK(ramjet::find_if(On::policy(), all, all + (1LL << 50), test) - all == place);
  }
  CHECK(overran[0] == 0);
}

TEST_EVERY_POLICY("searches, counts and extrema take 64-bit sizes" * doctest::skip(!test::on_gpu)) {
  constexpr std::int64_t n = (std::int64_t{1} << 32) + 3;
  const ramjet::counting_iterator<std::int64_t> all(0);
  CHECK(ramjet::find(On::policy(), all, all + n, n - 2) - all == n - 2);
  CHECK(ramjet::max_element(On::policy(), all, all + n) - all == n - 1);
  CHECK(ramjet::unique_count(On::policy(), all, all + n) == n);
}
