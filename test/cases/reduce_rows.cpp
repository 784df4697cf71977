#include "backends.h"
#include "reference.h"

using test::interval;

namespace {

constexpr test::index items_per_case = test::simulated ? 20'000 : 400'000;

// Every way of sharing out a row: by item or by chunk, among 1 to 32 lanes, warps, or blocks.
std::vector<test::index> widths() {
  auto all = test::edge_sizes(test::simulated ? 1 << 14 : 1 << 18);
  all.erase(all.begin());
  all.insert(all.end(), {6, 12, 24, 48, 50, 96, 100, 200, 250, 1000, 3000, 12'345, 40'000});
  return all;
}

template <class On, class T, class Sum>
void check_row_sums(int offset) {
  const auto items = test::random_items<T>(items_per_case * 5, 50);
  const auto v = On::put(items);
  for (const test::index cols : widths()) {
    const test::index rows = items_per_case / cols + 2;
    INFO("rows = ", rows, ", cols = ", cols, ", offset = ", offset);
    auto expected = test::fold_rows<Sum>(items, offset, rows, cols);
    expected.push_back(-1);
    auto sums = On::put(std::vector<Sum>(rows + 1, -1));
    const auto end =
        ramjet::reduce_rows(On::policy(), v.begin() + offset, rows, cols, sums.begin());
    REQUIRE(end - sums.begin() == rows);
    REQUIRE(test::mismatch(sums, expected) == -1);
  }
}

}  // namespace

TEST_EVERY_POLICY("reduce_rows sums rows of every width") {
  check_row_sums<On, float, float>(0);
  check_row_sums<On, float, float>(1);
  check_row_sums<On, std::uint8_t, int>(0);
  check_row_sums<On, std::uint8_t, int>(3);
  check_row_sums<On, double, double>(1);
}

TEST_EVERY_POLICY("reduce_rows gives an operator only real neighbours, in order") {
  auto strays = On::put(std::vector{0});
  const test::join_intervals join{ramjet::raw_pointer_cast(strays.data())};
  const auto v = On::put(test::unit_intervals(items_per_case * 5));
  for (const test::index cols : widths()) {
    const test::index rows = items_per_case / cols + 2;
    INFO("cols = ", cols);
    // Keys that number the rows take this path too, and have no init.
    const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<test::index>(0),
                                                      ramjet::linear_index_to_row_index(cols));
    auto out = On::put(std::vector<interval>(rows));
    ramjet::reduce_by_key(On::policy(), keys, keys + rows * cols, v.begin(),
                          ramjet::make_discard_iterator(), out.begin(), ramjet::equal_to<>{}, join);
    REQUIRE(test::mismatch(out, test::tabulate(rows, [&](test::index row) {
                             return interval{static_cast<int>(row * cols),
                                             static_cast<int>((row + 1) * cols)};
                           })) == -1);
  }
  CHECK(strays[0] == 0);
}

TEST_EVERY_POLICY("reduce_rows puts init in front of each row") {
  const auto items = test::affine_maps(30'000);
  const auto v = On::put(items);
  const test::affine init{7, 9};
  for (const test::index cols : {1, 5, 300, 10'000}) {
    const test::index rows = std::ssize(items) / cols;
    auto expected = test::fold_rows<test::affine>(items, 0, rows, cols, test::then{});
    for (auto& row : expected) row = test::then{}(init, row);
    auto out = On::put(std::vector<test::affine>(rows));
    ramjet::reduce_rows(On::policy(), v.begin(), rows, cols, out.begin(), init, test::then{});
    CHECK(test::mismatch(out, expected) == -1);
  }
}

TEST_EVERY_POLICY("a row's sum does not depend on where the row stands") {
  for (const test::index cols : {7, 100, 1001, 9001}) {
    const auto row = test::random_floats(cols);
    const test::index rows = 40'000 / cols + 1;
    const auto v =
        On::put(test::tabulate(rows * cols, [&](test::index i) { return row[i % cols]; }));
    auto sums = On::put(std::vector<float>(rows));
    ramjet::reduce_rows(On::policy(), v.begin(), rows, cols, sums.begin());
    CHECK(test::mismatch(sums, std::vector<float>(rows, sums[0])) == -1);
  }
}

TEST_EVERY_POLICY("reduce_rows with no rows or no columns") {
  const auto none = On::put(std::vector<float>{});
  auto out = On::put(std::vector{1.0F, 2.0F, 3.0F});
  CHECK(ramjet::reduce_rows(On::policy(), none.begin(), 0, 5, out.begin()) == out.begin());
  ramjet::reduce_rows(On::policy(), none.begin(), 2, 0, out.begin());
  CHECK(test::fetch(out) == std::vector{0.0F, 0.0F, 3.0F});
  ramjet::reduce_rows(On::policy(), none.begin(), 1, 0, out.begin(), 8.0F);
  CHECK(test::fetch(out) == std::vector{8.0F, 0.0F, 3.0F});
}

TEST_EVERY_POLICY("reduce_rows refuses a bad shape and writes nothing") {
  const auto v = On::put(std::vector{1.0F, 2.0F});
  auto out = On::put(std::vector{9.0F});
  for (const auto& [rows, cols] :
       {std::pair{-1LL, 2LL}, {1, -2}, {-1, -2}, {1LL << 32, 1LL << 31}}) {
    const auto call = [&, r = rows, c = cols] {
      ramjet::reduce_rows(On::policy(), v.begin(), r, c, out.begin());
    };
    CHECK_THROWS_WITH_AS(call(), doctest::Contains("ramjet::reduce_rows: `rows`"),
                         std::invalid_argument);
  }
  CHECK(out[0] == 9.0F);
  ramjet::reduce_rows(On::policy(), v.begin(), 1, 2, out.begin());
  CHECK(out[0] == 3.0F);
}

TEST_EVERY_POLICY("reduce_rows takes 64-bit sizes" * doctest::skip(test::simulated)) {
  const ramjet::constant_iterator<int> ones(1);
  for (const auto& [rows, cols] : {std::pair{(1LL << 24) + 1, 257LL}, {2, (1LL << 31) + 1}}) {
    auto out = On::put(std::vector<std::int64_t>(rows));
    ramjet::reduce_rows(On::policy(), ones, rows, cols, out.begin());
    CHECK(test::mismatch(out, std::vector<std::int64_t>(rows, cols)) == -1);
  }
}
