#include <cmath>
#include <limits>

#include "backends.h"
#include "reference.h"

using test::affine;
using test::interval;

namespace {

constexpr test::index large = test::simulated ? 1 << 15 : 1 << 21;

template <class On, class T, class Sum>
void check_sums_at_every_offset() {
  const auto items = test::random_items<T>(large + 20, 7);
  const auto v = On::put(items);
  for (const test::index n : test::edge_sizes(large)) {
    for (const int offset : {0, 1, 2, 3, 4, 19}) {
      INFO("n = ", n, ", offset = ", offset);
      const auto sum = ramjet::reduce(On::policy(), v.begin() + offset, v.begin() + offset + n);
      static_assert(std::same_as<decltype(sum), const Sum>);
      REQUIRE(sum == (n == 0 ? Sum{} : test::fold<Sum>(items, offset, offset + n)));
    }
  }
}

}  // namespace

TEST_EVERY_POLICY("reduce sums every size at every alignment") {
  check_sums_at_every_offset<On, float, float>();
  check_sums_at_every_offset<On, double, double>();
  check_sums_at_every_offset<On, std::uint8_t, std::int64_t>();
  check_sums_at_every_offset<On, std::int16_t, std::int64_t>();
}

TEST_EVERY_POLICY("reduce's accumulator is never narrower than the data") {
  const auto halves = On::put(std::vector(4, 0.5F));
  CHECK(ramjet::reduce(On::policy(), halves.begin(), halves.end(), 0) == 2.0F);

  const auto wide = On::put(std::vector<std::int64_t>{1LL << 32, 1, 0});
  CHECK(ramjet::reduce(On::policy(), wide.begin(), wide.end(), 0) == (1LL << 32) + 1);

  const auto flags = On::put(std::vector(1000, true));
  CHECK(ramjet::reduce(On::policy(), flags.begin(), flags.end()) == 1000);

  const auto negative = On::put(std::vector<std::int8_t>(1000, -100));
  CHECK(ramjet::reduce(On::policy(), negative.begin(), negative.end()) == -100'000);
}

TEST_EVERY_POLICY("reduce_into computes in a wider output's type") {
  const auto ints = On::put(std::vector(3, 2'000'000'000));
  auto longs = On::put(std::vector<std::int64_t>(3, -1));
  ramjet::reduce_into(On::policy(), ints.begin(), ints.end(), longs.begin() + 1);
  CHECK(test::fetch(longs) == std::vector<std::int64_t>{-1, 6'000'000'000, -1});

  auto floats = On::put(std::vector{1e8F, 1.0F});
  auto doubles = On::put(std::vector{0.0});
  ramjet::reduce_into(On::policy(), floats.begin(), floats.end(), doubles.begin());
  CHECK(doubles[0] == 100'000'001.0);

  ramjet::reduce_into(On::policy(), ints.begin(), ints.end(), floats.begin());
  CHECK(floats[0] == 6e9F);
}

TEST_EVERY_POLICY("an empty range gives init") {
  auto v = On::put(std::vector{5, 6});
  CHECK(ramjet::reduce(On::policy(), v.begin(), v.begin(), 7) == 7);
  ramjet::reduce_into(On::policy(), v.begin(), v.begin(), v.begin() + 1, 9);
  CHECK(test::fetch(v) == std::vector{5, 9});
}

TEST_EVERY_POLICY("init may be an item of the vector") {
  auto v = On::put(std::vector{5, 6, 7});
  CHECK(ramjet::reduce(On::policy(), v.begin() + 1, v.end(), v[0]) == 18);
}

TEST_EVERY_POLICY("float sums stay accurate" * doctest::skip(test::simulated)) {
  const auto ones = On::put(std::vector(1 << 25, 1.0F));
  CHECK(ramjet::reduce(On::policy(), ones.begin(), ones.end()) == 33'554'432.0F);

  const auto items = test::random_floats(1 << 24);
  const auto v = On::put(items);
  const auto exact = test::fold<double>(items, 0, std::ssize(items));
  CHECK(std::abs(ramjet::reduce(On::policy(), v.begin(), v.end()) / exact - 1) < 3e-7);
}

TEST_EVERY_POLICY("a float sum has the same bits at every address") {
  const auto items = test::random_floats(100'003);
  std::vector<float> sums;
  std::vector<float> dots;
  for (int offset = 0; offset < 4; ++offset) {
    auto shifted = items;
    shifted.insert(shifted.begin(), offset, 0.0F);
    const auto v = On::put(shifted);
    sums.push_back(ramjet::reduce(On::policy(), v.begin() + offset, v.end()));
    dots.push_back(
        ramjet::inner_product(On::policy(), v.begin() + offset, v.end(), v.begin() + offset, 0.0F));
  }
  CHECK(sums == std::vector(4, sums[0]));
  CHECK(dots == std::vector(4, dots[0]));
}

TEST_EVERY_POLICY("reduce gives an operator only real neighbours, in order") {
  auto strays = On::put(std::vector{0});
  const test::join_intervals join{ramjet::raw_pointer_cast(strays.data())};
  auto sizes = test::edge_sizes(large);
  sizes.push_back(test::simulated ? 300'007 : 9'000'001);
  const auto v = On::put(test::unit_intervals(sizes.back() + 1));
  for (const test::index n : sizes) {
    INFO("n = ", n);
    REQUIRE(ramjet::reduce(On::policy(), v.begin() + 1, v.begin() + 1 + n, interval{0, 1}, join) ==
            interval{0, static_cast<int>(n + 1)});
  }
  CHECK(strays[0] == 0);

  const auto maps = On::put(std::vector<affine>{{2, 1}, {3, 4}, {5, 6}});
  CHECK(ramjet::reduce(On::policy(), maps.begin(), maps.end(), affine{1, 0}, test::then{}) ==
        affine{30, 41});
}

TEST_EVERY_POLICY("commutative(op) gives what op gives") {
  const auto items = test::random_items<int>(50'001, 1 << 20);
  const auto v = On::put(items);
  const auto op = ramjet::commutative(ramjet::bit_xor<int>{});
  CHECK(ramjet::reduce(On::policy(), v.begin(), v.end(), 5, op) ==
        (5 ^ test::fold<int>(items, 0, std::ssize(items), std::bit_xor<>{})));
}

TEST_EVERY_POLICY("minimum and maximum: NaN wins, and so does the first of equals") {
  constexpr float inf = std::numeric_limits<float>::infinity();
  const auto least = [](const std::vector<float>& items) {
    const auto v = On::put(items);
    return ramjet::reduce(On::policy(), v.begin(), v.end(), float{inf}, ramjet::minimum<>{});
  };
  CHECK(least({inf, inf}) == inf);
  for (const int place : {0, 1, 777, 19'999}) {
    std::vector items(20'000, 1.0F);
    items[place] = std::nanf("");
    CHECK(std::isnan(least(items)));
    std::fill(items.begin() + place, items.end(), 0.0F);
    items[place] = -0.0F;
    CHECK(std::signbit(least(items)));
  }
  const auto v = On::put(std::vector{-3.5F, -2.5F, -4.0F});
  CHECK(ramjet::reduce(On::policy(), v.begin(), v.end(), -100, ramjet::maximum<>{}) == -2.5F);
  CHECK(std::isnan(ramjet::maximum<float>{}(std::nanf(""), 1)));
  CHECK(std::isnan(ramjet::maximum<float>{}(1, std::nanf(""))));
}

TEST_EVERY_POLICY("reduce takes 64-bit sizes" * doctest::skip(test::simulated)) {
  const ramjet::constant_iterator<std::uint8_t> ones(1);
  for (const test::index n : {(1LL << 31) - 2048, 1LL << 31, (1LL << 32) + 3}) {
    CHECK(ramjet::reduce(On::policy(), ones, ones + n) == n);
  }
  const ramjet::counting_iterator<std::uint64_t> numbers(0);
  constexpr std::uint64_t n = (1ULL << 32) + 3;
  CHECK(ramjet::reduce(On::policy(), numbers, numbers + n) == (n - 1) / 2 * n);
}

TEST_EVERY_POLICY("transform_reduce and inner_product match plain loops") {
  const auto a = test::random_items<int>(large + 9, 10, 1);
  const auto b = test::random_items<std::uint8_t>(large + 9, 10, 2);
  const auto va = On::put(a);
  const auto vb = On::put(b);
  for (const test::index n : {test::index{0}, test::index{1}, test::index{1001}, large + 3}) {
    int squares = 4;
    int dot = 4;
    int highest = 4;
    for (test::index i = 0; i < n; ++i) {
      squares += a[i] * a[i];
      dot += a[i] * b[i + 1];
      highest = std::max(highest, a[i] + b[i + 1]);
    }
    const auto last = va.begin() + n;
    CHECK(ramjet::transform_reduce(On::policy(), va.begin(), last, test::square{}, 4,
                                   ramjet::plus<int>{}) == squares);
    CHECK(ramjet::inner_product(On::policy(), va.begin(), last, vb.begin() + 1, 4) == dot);
    CHECK(ramjet::inner_product(On::policy(), va.begin(), last, vb.begin() + 1, 4,
                                ramjet::maximum<int>{}, ramjet::plus<int>{}) == highest);
  }
}

TEST_EVERY_POLICY("inner_product multiplies in the type that it sums in") {
  const auto v = On::put(std::vector{100'000, 200'000});
  CHECK(ramjet::inner_product(On::policy(), v.begin(), v.end(), v.begin(), std::int64_t{0}) ==
        50'000'000'000);
}

TEST_EVERY_POLICY("reduce refuses a range that runs backwards") {
  auto v = On::put(std::vector{1, 2, 3});
  CHECK_THROWS_WITH_AS(ramjet::reduce(On::policy(), v.end(), v.begin(), 0),
                       "ramjet::reduce: `last` comes before `first`", std::invalid_argument);
  CHECK(ramjet::reduce(On::policy(), v.begin(), v.end(), 0) == 6);
}
