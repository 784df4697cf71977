#include <cmath>

#include "by_key.h"

namespace {

constexpr test::index large = test::simulated ? 100'003 : 5'000'011;

struct same_ten {
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

struct divide_wide {
  test::index divisor;

  RAMJET_HOST_DEVICE test::index operator()(test::index i) const { return i / divisor; }
};

}  // namespace

TEST_EVERY_POLICY("reduce_by_key over stored keys, with runs of any length") {
  for (const test::index longest : {1, 2, 7, 100, 5000, 1'000'000}) {
    INFO("longest = ", longest);
    test::check_stored_keys<On, float>(test::random_runs(large, longest),
                                       test::random_items<float>(large, 8));
  }
  test::check_stored_keys<On, float>(std::vector(large, 3), test::random_items<float>(large, 3));
}

TEST_EVERY_POLICY("reduce_by_key around every tile size") {
  // A tile is a multiple of 128 items.
  for (test::index tile = 0; tile <= 7680; tile += test::simulated && tile >= 4096 ? 512 : 128) {
    for (const test::index n : {tile - 1, tile, tile + 1}) {
      if (n < 0) continue;
      INFO("n = ", n);
      const auto items = test::random_items<float>(n + 1);
      test::check_stored_keys<On, float>(test::random_runs(n, n % 2 == 0 ? 3 : 90), items);
      const test::divide_by row{64};
      test::check_by_key<On, float>(
          ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0), row),
          test::tabulate(n, [&](test::index i) { return row(static_cast<int>(i)); }), items);
    }
  }
}

TEST_EVERY_POLICY("reduce_by_key with keys and values of other sizes") {
  for (const test::index longest : {3, 400}) {
    const test::index n = large / 4;
    test::check_stored_keys<On, double>(test::random_runs<std::uint8_t>(n, longest),
                                        test::random_items<double>(n));
    test::check_stored_keys<On, int>(test::random_runs<std::int64_t>(n, longest),
                                     test::random_items<std::int8_t>(n));
  }
}

TEST_EVERY_POLICY("reduce_by_key gives an operator only real neighbours, in order") {
  auto strays = On::put(std::vector{0});
  const test::join_intervals join{ramjet::raw_pointer_cast(strays.data())};
  const auto v = On::put(test::unit_intervals(large));
  for (const test::index longest : {1, 9, 3000, 10'000'000}) {
    INFO("longest = ", longest);
    const auto keys = test::random_runs(large, longest, 7);
    const auto expected =
        test::fold_runs<test::interval>(keys, test::unit_intervals(large), [](auto a, auto b) {
          return test::interval{a.begin, b.end};
        }).second;
    const auto stored = On::put(keys);
    auto out = On::put(std::vector<test::interval>(expected.size()));
    ramjet::reduce_by_key(On::policy(), stored.begin(), stored.end(), v.begin(),
                          ramjet::make_discard_iterator(), out.begin(), ramjet::equal_to<>{}, join);
    CHECK(test::mismatch(out, expected) == -1);
  }
  CHECK(strays[0] == 0);
}

TEST_EVERY_POLICY("reduce_by_key writes each run's first key") {
  const auto keys = On::put(std::vector{12, 17, 11, 25, 20, 13});
  const auto values = On::put(std::vector<std::uint8_t>{200, 100, 1, 4, 5, 6});
  auto keys_out = On::put(std::vector(3, 0));
  auto out = On::put(std::vector(3, 0));
  ramjet::reduce_by_key(On::policy(), keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                        out.begin(), same_ten{});
  CHECK(test::fetch(keys_out) == std::vector{12, 25, 13});
  CHECK(test::fetch(out) == std::vector{301, 9, 6});
}

TEST_EVERY_POLICY("row-index keys give the same runs whether or not they cover whole rows") {
  struct shape {
    int start, n, cols;
  };
  for (const shape s : {shape{0, 9000, 9},
                        {27, 9000, 9},
                        {5, 9000, 9},
                        {0, 9001, 9},
                        {-18, 90, 9},
                        {0, 90, -9},
                        {0, 30'000, 10'000}}) {
    INFO("start = ", s.start, ", n = ", s.n, ", cols = ", s.cols);
    const ramjet::linear_index_to_row_index<int> row(s.cols);
    test::check_by_key<On, float>(
        ramjet::make_transform_iterator(ramjet::counting_iterator<int>(s.start), row),
        test::tabulate(s.n, [&](test::index i) { return row(s.start + static_cast<int>(i)); }),
        test::random_items<float>(s.n));
  }
}

TEST_EVERY_POLICY("row-index keys take the path of reduce_rows") {
  const auto v = On::put(test::random_floats(100 * 333));
  const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0),
                                                    ramjet::linear_index_to_row_index<int>(333));
  auto by_rows = On::put(std::vector<float>(100));
  auto by_key = by_rows;
  auto rows = On::put(std::vector<int>(100));
  ramjet::reduce_rows(On::policy(), v.begin(), 100, 333, by_rows.begin());
  ramjet::reduce_by_key(On::policy(), keys, keys + v.size(), v.begin(), rows.begin(),
                        by_key.begin());
  CHECK(by_key == by_rows);  // to the bit, which the general path's order would not give
}

TEST_EVERY_POLICY("keyed float sums are accurate, and the same on every run") {
  const auto keys = test::random_runs(large, large / 3);
  const auto items = test::random_floats(large);
  const auto exact = test::fold_runs<double>(keys, items).second;
  const auto stored = On::put(keys);
  std::vector<float> first_run;
  for (int offset = 0; offset < 4; ++offset) {
    auto shifted = items;
    shifted.insert(shifted.begin(), offset, 0.0F);
    const auto v = On::put(shifted);
    auto out = On::put(std::vector<float>(exact.size()));
    auto keys_out = On::put(std::vector<int>(exact.size()));
    ramjet::reduce_by_key(On::policy(), stored.begin(), stored.end(), v.begin() + offset,
                          keys_out.begin(), out.begin());
    if (offset == 0) first_run = test::fetch(out);
    CHECK(test::mismatch(out, first_run) == -1);
  }
  for (std::size_t run = 0; run < exact.size(); ++run)
    CHECK(std::abs(first_run[run] / exact[run] - 1) < 1e-6);
}

TEST_EVERY_POLICY("reduce_by_key_into writes the number of runs") {
  const auto check = [](auto keys_first, const std::vector<int>& keys) {
    const auto items = test::random_items<int>(std::ssize(keys));
    const auto [run_keys, totals] = test::fold_runs<int>(keys, items);
    const auto v = On::put(items);
    auto keys_out = On::put(std::vector<int>(totals.size()));
    auto out = keys_out;
    auto count = On::put(std::vector{-1});
    ramjet::reduce_by_key_into(On::policy(), keys_first, keys_first + std::ssize(keys), v.begin(),
                               keys_out.begin(), out.begin(), count.begin());
    CHECK(count[0] == std::ssize(totals));
    CHECK(test::mismatch(keys_out, run_keys) == -1);
    CHECK(test::mismatch(out, totals) == -1);
  };
  for (const test::index n : {0, 1, 100'000}) {
    const auto keys = test::random_runs(n, 20);
    const auto stored = On::put(keys);
    check(stored.begin(), keys);
  }
  const auto rows = ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0),
                                                    ramjet::linear_index_to_row_index(7));
  check(rows, std::vector(rows, rows + 700));
}

TEST_EVERY_POLICY("reduce_by_key takes 64-bit sizes" * doctest::skip(test::simulated)) {
  const auto check = [](test::index n, test::index run) {
    const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<test::index>(0),
                                                      divide_wide{run});
    std::vector<test::index> expected(n / run, run);
    if (n % run != 0) expected.push_back(n % run);
    auto out = On::put(std::vector<test::index>(expected.size()));
    const auto ends =
        ramjet::reduce_by_key(On::policy(), keys, keys + n, ramjet::make_constant_iterator(1),
                              ramjet::make_discard_iterator(), out.begin());
    CHECK(ends.second == out.end());
    CHECK(test::mismatch(out, expected) == -1);
  };
  check(((1LL << 24) + 1) * 3, 3);
  // A CPU takes many seconds over these, so of the host's policies only one runs one.
  if (test::on_gpu || std::same_as<On, test::on_host>) check((1LL << 32) + 3, 1LL << 31);
  if (test::on_gpu) check((1LL << 31) - 2048, 1000);
  if (test::on_gpu) check(1LL << 31, 1LL << 31);
}
