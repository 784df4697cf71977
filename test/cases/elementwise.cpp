#include "backends.h"
#include "samples.h"

namespace {

constexpr test::index large = test::simulated ? 1 << 13 : 1 << 17;

// Runs call(first, last) on n items in the middle of a vector, which must then hold expected(i)
// there and be untouched around them.
template <class On, class T, class Call, class Expected>
void check_writes(Call call, Expected expected) {
  for (const test::index n : test::edge_sizes(large)) {
    for (const int offset : {0, 1}) {
      INFO("n = ", n, ", offset = ", offset);
      auto v = On::put(std::vector<T>(offset + n + 1, 77));
      call(v.begin() + offset, v.begin() + offset + n);
      REQUIRE(test::mismatch(v, test::tabulate(offset + n + 1, [&](test::index i) {
                               return static_cast<T>(
                                   i < offset || i == offset + n ? 77 : expected(i - offset));
                             })) == -1);
    }
  }
}

}  // namespace

TEST_EVERY_POLICY("fill") {
  const auto fill = [](auto first, auto last) { ramjet::fill(On::policy(), first, last, 5); };
  check_writes<On, std::uint8_t>(fill, [](test::index) { return 5; });
  check_writes<On, double>(fill, [](test::index) { return 5; });

  auto v = On::put(std::vector{1, 2, 3});
  CHECK(ramjet::fill_n(On::policy(), v.begin(), 2, v[2]) == v.begin() + 2);
  CHECK(ramjet::fill_n(On::policy(), v.begin(), -1, 0) == v.begin());
  CHECK(test::fetch(v) == std::vector{3, 3, 3});
}

TEST_EVERY_POLICY("sequence") {
  check_writes<On, int>([](auto first, auto last) { ramjet::sequence(On::policy(), first, last); },
                        [](test::index i) { return i; });
  check_writes<On, float>(
      [](auto first, auto last) { ramjet::sequence(On::policy(), first, last, 3, -0.5F); },
      [](test::index i) { return 3 - 0.5 * static_cast<double>(i); });

  auto wide = On::put(std::vector<std::int64_t>(3));
  ramjet::sequence(On::policy(), wide.begin(), wide.end(), 1, 2'000'000'000);
  CHECK(wide[2] == 4'000'000'001);
}

TEST_EVERY_POLICY("copy, with and without a conversion") {
  const auto items = test::random_items<std::int16_t>(large + 2);
  const auto source = On::put(items);
  const auto copy = [&](auto first, auto last) {
    CHECK(ramjet::copy(On::policy(), source.begin() + 1, source.begin() + 1 + (last - first),
                       first) == last);
  };
  check_writes<On, std::int16_t>(copy, [&](test::index i) { return items[i + 1]; });
  check_writes<On, float>(copy, [&](test::index i) { return items[i + 1]; });
}

TEST_EVERY_POLICY("transform, in place too") {
  const auto items = test::random_items<int>(large + 2);
  const auto source = On::put(items);
  check_writes<On, int>(
      [&](auto first, auto last) {
        CHECK(ramjet::transform(On::policy(), source.begin(), source.begin() + (last - first),
                                first, test::square{}) == last);
      },
      [&](test::index i) { return items[i] * items[i]; });
  check_writes<On, int>(
      [&](auto first, auto last) {
        ramjet::transform(On::policy(), first, last, source.begin() + 1, first,
                          ramjet::minus<int>{});
      },
      [&](test::index i) { return 77 - items[i + 1]; });
}
