// The searches in a sorted range, against the standard library's.
#include <string>

#include "sorted.h"

namespace {

// It cannot compare two intervals, or two points.
struct interval_order {
  RAMJET_HOST_DEVICE bool operator()(test::interval item, int point) const {
    return item.end <= point;
  }
  RAMJET_HOST_DEVICE bool operator()(int point, test::interval item) const {
    return point < item.begin;
  }
};

// Some needles are before the first item, and some after the last.
std::vector<std::pair<std::string, std::vector<int>>> needle_patterns(test::index limit) {
  const auto draw = [&](test::index count) {
    auto needles = test::random_items<int>(count, static_cast<unsigned>(limit + 4), 2);
    for (int& needle : needles) needle -= 2;
    return needles;
  };
  constexpr test::index many = test::simulated ? 3001 : test::many;
  auto nearly_sorted = test::sorted(draw(many));
  std::swap(nearly_sorted[many / 3], nearly_sorted[many - 7]);
  return {{"none", {}},
          {"one", draw(1)},
          {"sorted and dense", test::sorted(draw(many))},
          {"sorted and sparse", test::sorted(draw(300))},
          {"sorted but for two", nearly_sorted},
          {"all equal", std::vector(3000, static_cast<int>(limit / 2))},
          {"random", draw(many)}};
}

// Runs call(first of the output), which must write answer(needle) for each and return its end.
template <class On, class T, class Needle, class Answer, class Call>
void check_answers(const std::vector<Needle>& needles, Answer answer, Call call) {
  auto expected = test::tabulate(std::ssize(needles),
                                 [&](test::index i) { return static_cast<T>(answer(needles[i])); });
  expected.push_back(111);
  auto out = On::put(std::vector<T>(expected.size(), 111));
  REQUIRE(call(out.begin()) - out.begin() == std::ssize(needles));
  REQUIRE(test::mismatch(out, expected) == -1);
}

}  // namespace

TEST_EVERY_POLICY("lower_bound finds needles in any order") {
  constexpr test::index many = test::many;
  for (const auto& [n, limit] : {std::pair<test::index, test::index>{0, 9},
                                 {1, 9},
                                 {1000, 500},
                                 {2 * many, 5 * many},
                                 {many, 5}}) {
    const auto items = test::sorted(test::random_items<int>(n, static_cast<unsigned>(limit)));
    const auto v = On::put(items);
    for (const auto& [name, needles] : needle_patterns(limit)) {
      INFO(name, ", n = ", n, ", limit = ", limit);
      const auto values = On::put(test::joined({0}, needles));
      check_answers<On, int>(
          needles,
          [&](int needle) { return std::ranges::lower_bound(items, needle) - items.begin(); },
          [&](auto out) {
            return ramjet::lower_bound(On::policy(), v.begin(), v.end(), values.begin() + 1,
                                       values.end(), out);
          });
    }
  }
}

TEST_EVERY_POLICY("upper_bound agrees with sort about NaN and -0") {
  constexpr test::nan_last<true> reference;
  const auto items = test::sorted(test::awkward_floats<double>(test::many / 3), reference);
  const auto v = On::put(items);
  const auto random = test::awkward_floats<double>(6001, 2);
  for (const auto& needles : {random, test::sorted(random, reference)}) {
    const auto values = On::put(needles);
    check_answers<On, std::int64_t>(
        needles,
        [&](double needle) {
          return std::ranges::upper_bound(items, needle, reference) - items.begin();
        },
        [&](auto out) {
          return ramjet::upper_bound(v, values.begin(), values.end(), out, ramjet::greater<>{});
        });
  }
}

TEST_EVERY_POLICY("binary_search takes items and needles of different types") {
  constexpr int n = 7001;
  const auto items = test::tabulate(n, [](test::index i) {
    return test::interval{static_cast<int>(5 * i), static_cast<int>(5 * i + 1 + i % 4)};
  });
  const auto v = On::put(items);
  for (const auto& [name, needles] : needle_patterns(5 * n)) {
    INFO(name);
    const auto values = On::put(needles);
    check_answers<On, std::uint8_t>(
        needles,
        [&](int needle) {
          return std::binary_search(items.begin(), items.end(), needle, interval_order{});
        },
        [&](auto out) {
          return ramjet::binary_search(On::policy(), v, values.begin(), values.end(), out,
                                       interval_order{});
        });
  }
  CHECK(ramjet::binary_search(On::policy(), v, 6, interval_order{}));
  CHECK_FALSE(ramjet::binary_search(v.begin(), v.end(), 7, interval_order{}));
  CHECK_FALSE(ramjet::binary_search(v, 5 * n, interval_order{}));
}

TEST_EVERY_POLICY("equal_range writes both bounds of each needle") {
  const auto items = test::sorted(test::random_items<int>(5000, 700));
  const auto v = On::put(items);
  const auto needles = test::numbered(704, -2);
  const ramjet::counting_iterator<int> values(-2);
  auto lower = On::put(needles);
  check_answers<On, int>(
      needles, [&](int needle) { return std::ranges::upper_bound(items, needle) - items.begin(); },
      [&](auto upper) {
        const auto out = ramjet::make_zip_iterator(lower.begin(), upper);
        return upper + (ramjet::equal_range(v, values, values + 704, out) - out);
      });
  CHECK(test::mismatch(lower, test::tabulate(704, [&](test::index i) {
                         return static_cast<int>(std::ranges::lower_bound(items, needles[i]) -
                                                 items.begin());
                       })) == -1);
}

TEST_EVERY_POLICY("searches for one value") {
  for (const test::index n : {0, 1, 2, 1001}) {
    const auto items = test::sorted(test::random_items<int>(n, 60));
    const auto v = On::put(items);
    for (const int needle : {-1, 0, 31, 59, 60}) {
      INFO("n = ", n, ", needle = ", needle);
      const auto [lower, upper] = std::ranges::equal_range(items, needle);
      const auto bounds = ramjet::equal_range(On::policy(), v, needle);
      CHECK(bounds.first - v.begin() == lower - items.begin());
      CHECK(bounds.second - v.begin() == upper - items.begin());
      CHECK(ramjet::lower_bound(v.begin(), v.end(), needle) == bounds.first);
      CHECK(ramjet::upper_bound(On::policy(), v.begin(), v.end(), needle) == bounds.second);
    }
  }

  const auto v = On::put(std::vector{1, 4, 4, 9});
  CHECK(ramjet::lower_bound(v, v[2]) - v.begin() == 1);
  CHECK_THROWS_WITH_AS(ramjet::equal_range(v.end(), v.begin(), 4),
                       doctest::Contains("ramjet::equal_range: `last`"), std::invalid_argument);
}

TEST_EVERY_POLICY("NaN is last for a needle of another type too") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto v = On::put(std::vector{1.0F, 2.0F, nan, nan, nan});
  CHECK(ramjet::upper_bound(On::policy(), v, 1.5) - v.begin() == 1);
  CHECK_FALSE(ramjet::binary_search(On::policy(), v, 7));
}
