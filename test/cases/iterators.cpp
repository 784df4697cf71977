#include <algorithm>

#include "by_key.h"

namespace {

struct multiply_pair {
  template <class Pair>
  RAMJET_HOST_DEVICE auto operator()(const Pair& pair) const {
    return ramjet::get<0>(pair) * ramjet::get<1>(pair);
  }
};

using count_and_sum = ramjet::tuple<int, double>;

struct add_pairs {
  RAMJET_HOST_DEVICE count_and_sum operator()(const count_and_sum& a,
                                              const count_and_sum& b) const {
    return {ramjet::get<0>(a) + ramjet::get<0>(b), ramjet::get<1>(a) + ramjet::get<1>(b)};
  }
};

// Like many in Thrust programs, its call operator is not const and takes a reference.
struct add_one {
  RAMJET_HOST_DEVICE int operator()(const int& x) { return x + 1; }  // NOLINT(readability-*)
};

}  // namespace

static_assert(std::random_access_iterator<ramjet::counting_iterator<int>>);
static_assert(std::random_access_iterator<ramjet::constant_iterator<float>>);
static_assert(std::random_access_iterator<ramjet::transform_iterator<test::square, int*>>);
static_assert(std::random_access_iterator<ramjet::permutation_iterator<float*, int*>>);
static_assert(std::contiguous_iterator<ramjet::host_vector<int>::iterator>);
static_assert(!std::contiguous_iterator<ramjet::device_vector<int>::iterator>);

TEST_CASE("iterators move and compare") {
  auto it = ramjet::make_counting_iterator(10);
  CHECK(*it++ == 10);
  CHECK(*++it == 12);
  CHECK(*it-- == 12);
  CHECK(it[4] == 15);
  CHECK(*(2 + it - 5) == 8);
  CHECK(ramjet::make_counting_iterator(20) - it == 9);
  CHECK(it + 9 == ramjet::make_counting_iterator(20));
  CHECK((it < it + 1 && it + 1 > it && it <= it && it >= it && it != it + 1));

  const ramjet::counting_iterator<std::uint8_t> bytes(0);
  CHECK((bytes + 256) - bytes == 256);

  int factor = 3;
  auto scaled = ramjet::make_transform_iterator(it, [&factor](int i) { return i * factor; });
  scaled = scaled + 1;  // though a lambda cannot be assigned
  CHECK(*scaled == 36);

  CHECK(ramjet::linear_index_to_row_index<int>(4)(9) == 2);
  CHECK(ramjet::linear_index_to_column_index<int>(4)(9) == 1);
}

TEST_CASE("fancy iterators over device memory can be read and written on the host") {
  ramjet::device_vector<int> a{1, 2, 3};
  ramjet::device_vector<double> b{0.5, 1.5, 2.5};
  const auto zipped = ramjet::make_zip_iterator(a.begin(), b.begin());
  zipped[0] = ramjet::make_tuple(7, 8.0);
  zipped[1] = zipped[0];
  const count_and_sum item = zipped[1];
  CHECK((item == count_and_sum{7, 8.0}));
  const auto [count, sum] = zipped[2];
  count = 4;
  CHECK(sum == 2.5);
  CHECK(ramjet::make_transform_iterator(zipped, multiply_pair{})[2] == 10.0);
  CHECK(ramjet::make_permutation_iterator(b.begin(), ramjet::make_constant_iterator(2))[9] == 2.5);
  ramjet::make_transform_output_iterator(a.begin(), test::square{})[1] = 6;
  CHECK(test::fetch(a) == std::vector{7, 36, 4});
  CHECK(*a.rbegin() == 4);
}

TEST_EVERY_POLICY("nested zips and transforms as input") {
  const test::index n = 20'011;
  const auto a = test::random_items<std::uint8_t>(n + 1, 9, 1);
  const auto b = test::random_items<double>(n + 1, 9, 2);
  const auto va = On::put(a);
  const auto vb = On::put(b);
  const auto products = ramjet::make_transform_iterator(
      ramjet::make_zip_iterator(ramjet::make_tuple(va.begin() + 1, vb.begin())), multiply_pair{});
  const auto weighted = ramjet::make_transform_iterator(
      ramjet::make_zip_iterator(products, ramjet::make_counting_iterator(0)), multiply_pair{});
  const auto expected =
      test::tabulate(n, [&](test::index i) { return a[i + 1] * b[i] * static_cast<double>(i); });
  CHECK(ramjet::reduce(On::policy(), weighted, weighted + n) == test::fold<double>(expected, 0, n));

  auto sums = On::put(std::vector<double>(n / 7));
  ramjet::reduce_rows(On::policy(), weighted, n / 7, 7, sums.begin());
  CHECK(test::mismatch(sums, test::fold_rows<double>(expected, 0, n / 7, 7)) == -1);
}

TEST_EVERY_POLICY("zips as keys, values and outputs") {
  const auto year = On::put(std::vector{1, 1, 1, 2, 2});
  const auto month = On::put(std::vector<std::uint8_t>{1, 1, 2, 2, 2});
  const auto amount = On::put(std::vector{0.5, 1.0, 2.0, 4.0, 8.0});
  auto years = On::put(std::vector<int>(3));
  auto counts = On::put(std::vector<int>(3));
  auto sums = On::put(std::vector<double>(3));
  const auto keys = ramjet::make_zip_iterator(year.begin(), month.begin());
  const auto values = ramjet::make_zip_iterator(ramjet::make_constant_iterator(1), amount.begin());
  ramjet::reduce_by_key(On::policy(), keys, keys + 5, values,
                        ramjet::make_zip_iterator(years.begin(), ramjet::make_discard_iterator()),
                        ramjet::make_zip_iterator(counts.begin(), sums.begin()),
                        ramjet::equal_to<>{}, add_pairs{});
  CHECK(test::fetch(years) == std::vector{1, 1, 2});
  CHECK(test::fetch(counts) == std::vector{2, 1, 2});
  CHECK(test::fetch(sums) == std::vector{1.5, 2.0, 12.0});
  CHECK((ramjet::reduce(On::policy(), values, values + 5, count_and_sum{0, 0}, add_pairs{}) ==
         count_and_sum{5, 15.5}));
}

TEST_EVERY_POLICY("permutation and reverse iterators, as input and output") {
  const test::index n = 9001;
  const auto items = test::random_items<int>(n, 4);
  auto order = test::tabulate(n, [](test::index i) { return static_cast<int>(i); });
  std::shuffle(order.begin(), order.end(), std::minstd_rand(1));
  const auto v = On::put(items);
  const auto indices = On::put(order);
  const auto gathered = test::tabulate(n, [&](test::index i) { return items[order[i]]; });

  const auto permuted = ramjet::make_permutation_iterator(v.begin(), indices.begin());
  CHECK(ramjet::reduce(On::policy(), permuted, permuted + 5000) ==
        test::fold<int>(gathered, 0, 5000));
  test::check_by_key<On, int>(permuted, gathered, items);

  auto out = On::put(std::vector<int>(n));
  ramjet::copy(On::policy(), permuted, permuted + n,
               ramjet::make_permutation_iterator(out.begin(), indices.begin()));
  CHECK(out == v);

  ramjet::copy(On::policy(), v.rbegin(), v.rend(), out.begin());
  CHECK(test::mismatch(out, std::vector(items.rbegin(), items.rend())) == -1);
  ramjet::transform(On::policy(), v.rbegin(), v.rend(), out.rbegin(), add_one{});
  CHECK(test::mismatch(out, test::tabulate(n, [&](test::index i) { return items[i] + 1; })) == -1);
}

TEST_EVERY_POLICY("transform_output_iterator finishes each row") {
  const auto v = On::put(std::vector{1, 2, 3, 4});
  auto out = On::put(std::vector<int>(2));
  const auto end =
      ramjet::reduce_rows(On::policy(), v.begin(), 2, 2,
                          ramjet::make_transform_output_iterator(out.begin(), test::square{}));
  CHECK(end.base() == out.end());
  CHECK(test::fetch(out) == std::vector{9, 49});
}
