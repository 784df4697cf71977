#include <cmath>

#include "backends.h"
#include "reference.h"

using test::interval;

namespace {

constexpr test::index largest = test::simulated ? 1 << 16 : 1 << 20;

// The output has one spare item, which must stay as it was.
template <class On, class T, class Sum>
void check_sums(test::index n, int in_offset, int out_offset) {
  INFO("n = ", n, ", offsets = ", in_offset, " and ", out_offset);
  const auto items = test::random_items<T>(n + in_offset, 8);
  const std::vector<T> own(items.begin() + in_offset, items.end());
  const auto v = On::put(items);
  for (const bool inclusive : {true, false}) {
    auto expected = test::scan_segments<Sum>(inclusive, own, std::vector{test::index{0}, n},
                                             std::vector<Sum>(n + 1, 77), 0);
    expected.insert(expected.begin(), out_offset, 77);
    auto out = On::put(std::vector<Sum>(expected.size(), 77));
    const auto first = v.begin() + in_offset;
    const auto to = out.begin() + out_offset;
    const auto end = inclusive ? ramjet::inclusive_scan(On::policy(), first, v.end(), to)
                               : ramjet::exclusive_scan(On::policy(), first, v.end(), to);
    REQUIRE(end - to == n);
    REQUIRE(test::mismatch(out, expected) == -1);
  }
}

struct count_calls {
  int* calls;

  RAMJET_HOST_DEVICE int operator()(int a, int b) const {
    *calls = 1;
    return a + b;
  }
};

// An output that counts the results that are not their own index.
struct flag_unless_index {
  int* wrong;

  RAMJET_HOST_DEVICE int operator()(ramjet::tuple<std::int64_t, std::int64_t> sum) const {
    if (ramjet::get<0>(sum) != ramjet::get<1>(sum) + 1) *wrong = 1;
    return 0;
  }
};

struct count_and_keep_last {
  using pair = ramjet::tuple<std::int64_t, std::int64_t>;

  RAMJET_HOST_DEVICE pair operator()(const pair& a, const pair& b) const {
    return {ramjet::get<0>(a) + ramjet::get<0>(b), ramjet::get<1>(b)};
  }
};

}  // namespace

TEST_EVERY_POLICY("scans sum ranges of every size") {
  auto sizes = test::edge_sizes(largest);
  // Around a thread's items and a tile's.
  sizes.insert(sizes.end(), {59, 60, 61, 1920, 7679, 7680, 7681, 33 * 7680 + 1});
  for (const test::index n : sizes) check_sums<On, float, float>(n, 0, 0);
  for (const test::index n : {1, 239, 241, 30'720, 70'001}) {
    check_sums<On, float, float>(n, 1, 3);
    check_sums<On, std::uint8_t, std::uint8_t>(n, 0, 0);
    check_sums<On, std::uint8_t, std::uint8_t>(n, 3, 1);
    check_sums<On, std::int16_t, std::int64_t>(n, 1, 1);
  }
}

TEST_EVERY_POLICY("a scan's accumulator is never narrower than its data") {
  constexpr std::int64_t big = std::int64_t{1} << 32;
  auto wide = On::put(std::vector<std::int64_t>{big, 1, 0});
  ramjet::exclusive_scan(On::policy(), wide.begin(), wide.end(), wide.begin(), 0);
  CHECK(test::fetch(wide) == std::vector<std::int64_t>{0, big, big + 1});

  auto halves = On::put(std::vector(3, 0.5F));
  ramjet::exclusive_scan(On::policy(), halves.begin(), halves.end(), halves.begin(), 1);
  CHECK(test::fetch(halves) == std::vector{1.0F, 1.5F, 2.0F});

  const auto small = On::put(std::vector<std::int16_t>{30'000, 30'000, -1});
  ramjet::inclusive_scan(On::policy(), small.begin(), small.end(), wide.begin());
  CHECK(test::fetch(wide) == std::vector<std::int64_t>{30'000, 60'000, 59'999});
}

TEST_EVERY_POLICY("scans give an operator only real neighbours, in order, and work in place") {
  auto strays = On::put(std::vector{0});
  const test::join_intervals join{ramjet::raw_pointer_cast(strays.data())};
  for (const int n : {1, 2, 31, 3840, 3841, 140'001}) {
    INFO("n = ", n);
    const auto from = [n](int begin, int shift) {
      return test::tabulate(
          n, [=](test::index i) { return interval{begin, static_cast<int>(i) + shift}; });
    };
    auto v = On::put(test::unit_intervals(n));
    ramjet::inclusive_scan(On::policy(), v.begin(), v.end(), v.begin(), join);
    CHECK(test::mismatch(v, from(0, 1)) == -1);

    v = On::put(test::unit_intervals(n));
    ramjet::inclusive_scan(On::policy(), v.begin(), v.end(), v.begin(), interval{-5, 0}, join);
    CHECK(test::mismatch(v, from(-5, 1)) == -1);

    v = On::put(test::unit_intervals(n));
    ramjet::exclusive_scan(On::policy(), v.begin(), v.end(), v.begin(), interval{-5, 0}, join);
    CHECK(test::mismatch(v, from(-5, 0)) == -1);
  }
  CHECK(strays[0] == 0);
}

TEST_EVERY_POLICY("a scan of one item with no init calls no operator") {
  auto v = On::put(std::vector{5, 0});
  ramjet::inclusive_scan(On::policy(), v.begin(), v.begin() + 1, v.begin(),
                         count_calls{ramjet::raw_pointer_cast(v.data()) + 1});
  CHECK(test::fetch(v) == std::vector{5, 0});
}

TEST_EVERY_POLICY("float scans stay accurate, keep the sign of zero, and ignore the address") {
  // Added one at a time, every one of these would be lost.
  constexpr int n = 100'003;
  auto ones = On::put(std::vector(n, 1.0F));
  ones[0] = 1 << 25;
  ramjet::inclusive_scan(On::policy(), ones.begin(), ones.end(), ones.begin());
  CHECK(std::abs(ones[n - 1] - static_cast<float>((1 << 25) + n)) <= 1024);

  auto zeros = On::put(std::vector(2, -0.0F));
  ramjet::inclusive_scan(On::policy(), zeros.begin(), zeros.end(), zeros.begin());
  CHECK(std::signbit(test::fetch(zeros)[1]));

  std::vector<float> expected;
  for (int offset = 0; offset < 4; ++offset) {
    auto items = test::random_floats(n);
    items.insert(items.begin(), offset, 0.0F);
    const auto v = On::put(items);
    auto out = On::put(std::vector<float>(n));
    ramjet::inclusive_scan(On::policy(), v.begin() + offset, v.end(), out.begin());
    if (offset == 0) expected = test::fetch(out);
    CHECK(test::mismatch(out, expected) == -1);
  }
}

TEST_EVERY_POLICY("2^25 ones scan to 2^25" * doctest::skip(test::simulated)) {
  auto v = On::put(std::vector(1 << 25, 1.0F));
  ramjet::inclusive_scan(On::policy(), v.begin(), v.end(), v.begin());
  CHECK(v.back() == 33'554'432.0F);
  CHECK(v[(1 << 24) + 1001] == 16'778'218.0F);
}

TEST_EVERY_POLICY("transform scans") {
  const auto items = test::random_items<int>(20'001);
  const auto squares =
      test::tabulate(std::ssize(items), [&](auto i) { return items[i] * items[i]; });
  const auto expected = [&](bool inclusive, int init) {
    return test::scan_segments<int>(inclusive, squares, std::vector{0, 20'001}, items, init);
  };
  const auto v = On::put(items);
  auto out = On::put(items);
  ramjet::transform_inclusive_scan(On::policy(), v.begin(), v.end(), out.begin(), test::square{},
                                   ramjet::plus<>{});
  CHECK(test::mismatch(out, expected(true, 0)) == -1);
  ramjet::transform_inclusive_scan(On::policy(), v.begin(), v.end(), out.begin(), test::square{}, 9,
                                   ramjet::plus<>{});
  CHECK(test::mismatch(out, expected(true, 9)) == -1);
  out = v;
  ramjet::transform_exclusive_scan(On::policy(), out.begin(), out.end(), out.begin(),
                                   test::square{}, v[0], ramjet::plus<>{});
  CHECK(test::mismatch(out, expected(false, items[0])) == -1);
}

TEST_EVERY_POLICY("scans choose their policy, take reversed ranges, and refuse a backward one") {
  auto v = On::put(std::vector{3, 9, 2, 4});
  ramjet::inclusive_scan(v.rbegin(), v.rend(), v.rbegin(), ramjet::maximum<>{});
  CHECK(test::fetch(v) == std::vector{9, 9, 4, 4});
  CHECK_THROWS_WITH_AS(
      ramjet::inclusive_scan(v.rend(), v.rbegin(), v.rbegin(), ramjet::maximum<>{}),
      doctest::Contains("ramjet::inclusive_scan: `last`"), std::invalid_argument);
}

// On the host, this many items would take too long.
TEST_EVERY_POLICY("scans take 64-bit sizes" * doctest::skip(!test::on_gpu)) {
  auto wrong = On::put(std::vector{0});
  const auto items = ramjet::make_zip_iterator(ramjet::constant_iterator<std::int64_t>(1),
                                               ramjet::counting_iterator<std::int64_t>(0));
  const auto out = ramjet::make_transform_output_iterator(
      ramjet::make_discard_iterator(), flag_unless_index{ramjet::raw_pointer_cast(wrong.data())});
  for (const std::int64_t n : {(1LL << 31) - 2048, 1LL << 31, (1LL << 32) + 3}) {
    CHECK(ramjet::inclusive_scan(On::policy(), items, items + n, out, count_and_keep_last{}) -
              out ==
          n);
  }
  CHECK(wrong[0] == 0);
}
