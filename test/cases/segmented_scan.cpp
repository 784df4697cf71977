// Scans by key, over rows and over offsets.
#include "backends.h"
#include "reference.h"

using test::interval;

namespace {

constexpr int n = test::simulated ? 40'003 : 700'003;

// Scans unit intervals in place, and compares them with the scan of the segments between `offsets`.
// scan(v, op) is inclusive, or exclusive from join_after_start::start.
template <class On, class Scan>
void check_order(bool inclusive, int count, const std::vector<int>& offsets, Scan scan) {
  auto strays = On::put(std::vector{0});
  const auto items = test::unit_intervals(count);
  auto v = On::put(items);
  scan(v, test::join_after_start{{ramjet::raw_pointer_cast(strays.data())}});
  int none = 0;
  const auto expected =
      test::scan_segments(inclusive, items, offsets, items, interval(test::join_after_start::start),
                          test::join_after_start{{&none}});
  CHECK(test::mismatch(v, expected) == -1);
  CHECK(strays[0] == 0);
}

template <class On, class Keys>
void check_keys(Keys keys, const std::vector<int>& offsets) {
  const int count = offsets.back();
  check_order<On>(true, count, offsets, [&](auto& v, auto op) {
    CHECK(ramjet::inclusive_scan_by_key(On::policy(), keys, keys + count, v.begin(), v.begin(),
                                        ramjet::equal_to<>{}, op) == v.end());
  });
  check_order<On>(false, count, offsets, [&](auto& v, auto op) {
    ramjet::exclusive_scan_by_key(On::policy(), keys, keys + count, v.begin(), v.begin(),
                                  interval(op.start), ramjet::equal_to<>{}, op);
  });
}

std::vector<int> rows_of(int cols, int count) {
  return test::offsets_from(count, [=](auto&, test::index) { return cols; });
}

template <class On, class Key, class T>
void check_sums_by_key(int offset) {
  for (const test::index longest : {1, 6, 300, 25'000}) {
    INFO("longest = ", longest, ", offset = ", offset);
    auto keys = test::random_runs<Key>(n, longest);
    const auto items = test::random_items<T>(n, 8);
    const auto offsets = test::offsets_of_runs(keys);
    keys.insert(keys.begin(), offset, 0);
    const auto stored = On::put(keys);
    const auto v = On::put(items);
    auto out = On::put(items);
    ramjet::exclusive_scan_by_key(On::policy(), stored.begin() + offset, stored.end(), v.begin(),
                                  out.begin(), T{3});
    CHECK(test::mismatch(out, test::scan_segments<T>(false, items, offsets, items, 3)) == -1);
  }
}

struct within_one {
  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return b == a || b == a + 1; }
};

}  // namespace

TEST_EVERY_POLICY("scans by key keep their order, whatever the runs") {
  for (const test::index longest : {1, 3, 100, 9000, 1'000'000}) {
    INFO("longest = ", longest);
    const auto keys = test::random_runs(n, longest);
    const auto stored = On::put(keys);
    check_keys<On>(stored.begin(), test::offsets_of_runs(keys));
  }
  // Runs that end with a thread's items, or a tile's, and one item either side.
  for (const int cols : {29, 30, 3839, 3840, 3841}) {
    INFO("cols = ", cols);
    const auto keys =
        ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0), test::divide_by{cols});
    check_keys<On>(keys, rows_of(cols, 3840 * 3));
    const auto stored = On::put(std::vector(keys, keys + 3840 * 3));
    check_keys<On>(stored.begin(), rows_of(cols, 3840 * 3));
  }
}

TEST_EVERY_POLICY("scans by key sum, with keys and values of any width and alignment") {
  check_sums_by_key<On, int, float>(0);
  check_sums_by_key<On, int, float>(1);
  check_sums_by_key<On, std::uint8_t, std::uint8_t>(0);
  check_sums_by_key<On, std::uint8_t, std::uint8_t>(3);
}

TEST_EVERY_POLICY("a scan by key may overwrite its keys") {
  for (const test::index longest : {2, 5000, 400'000}) {
    const auto keys = test::random_runs(n, longest);
    const auto items = test::random_items<int>(n);
    auto stored = On::put(keys);
    const auto v = On::put(items);
    ramjet::inclusive_scan_by_key(On::policy(), stored.begin(), stored.end(), v.begin(),
                                  stored.begin());
    CHECK(test::mismatch(stored, test::scan_segments<int>(true, items, test::offsets_of_runs(keys),
                                                          items, 0)) == -1);
  }
}

TEST_EVERY_POLICY("a scan by key compares neighbours, the left one first") {
  const auto keys = On::put(std::vector{1, 2, 3, 2, 2, 7});
  auto v = On::put(std::vector(6, 1));
  ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), v.begin(), v.begin(), within_one{});
  CHECK(test::fetch(v) == std::vector{1, 2, 3, 1, 2, 1});
}

TEST_EVERY_POLICY("keys that number rows scan as rows, whole or not") {
  for (const int count : {9000, 9001}) {
    check_keys<On>(ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0),
                                                   ramjet::linear_index_to_row_index(45)),
                   rows_of(45, count));
  }
}

TEST_EVERY_POLICY("scans over rows of every width") {
  for (const int cols : {1, 2, 3, 29, 30, 31, 63, 64, 65, 1000, 3840, 3841, n / 2}) {
    INFO("cols = ", cols);
    const int rows = std::max(2, 20'000 / cols);
    const auto offsets = rows_of(cols, rows * cols);
    check_order<On>(true, rows * cols + 1, offsets, [&](auto& v, auto op) {
      CHECK(ramjet::inclusive_scan_rows(On::policy(), v.begin(), rows, cols, v.begin(), op) ==
            v.end() - 1);
    });
    check_order<On>(false, rows * cols + 1, offsets, [&](auto& v, auto op) {
      ramjet::exclusive_scan_rows(On::policy(), v.begin(), rows, cols, v.begin(),
                                  interval(op.start), op);
    });
  }
  auto v = On::put(std::vector{1, 2});
  CHECK(ramjet::inclusive_scan_rows(v.begin(), 0, 5, v.begin()) == v.begin());
  CHECK_THROWS_WITH_AS(ramjet::inclusive_scan_rows(v.begin(), -1, 2, v.begin()),
                       doctest::Contains("ramjet::inclusive_scan_rows: `rows`"),
                       std::invalid_argument);
}

TEST_EVERY_POLICY("scans over offsets, however they fall") {
  const auto items = test::random_items<float>(n, 8);
  const auto v = On::put(items);
  for (const auto& pattern : test::offset_patterns(n)) {
    INFO(pattern.first);
    const auto offsets = On::put(pattern.second);
    check_order<On>(false, n, pattern.second, [&](auto& own, auto op) {
      CHECK(ramjet::segmented_exclusive_scan(On::policy(), own.begin(), own.end(), offsets.begin(),
                                             offsets.end(), own.begin(), interval(op.start),
                                             op) == own.end());
    });
    const std::vector untouched(n, -1.0F);
    auto out = On::put(untouched);
    ramjet::segmented_inclusive_scan(On::policy(), v.begin(), v.end(), offsets.begin(),
                                     offsets.end(), out.begin());
    CHECK(test::mismatch(out, test::scan_segments(true, items, pattern.second, untouched, 0)) ==
          -1);
  }
}

TEST_EVERY_POLICY("a scan over unsound offsets writes nothing") {
  const auto items = test::random_items<float>(20'000);
  auto v = On::put(items);
  const auto scan = [&](const std::vector<int>& offsets, int count) {
    const auto stored = On::put(offsets);
    ramjet::segmented_inclusive_scan(On::policy(), v.begin(), v.begin() + count, stored.begin(),
                                     stored.end(), v.begin());
  };
  for (const auto& offsets : test::unsound_offsets(20'000))
    test::check_offsets_refused<On>([&] { scan(offsets, 20'000); });
  test::check_offsets_refused<On>([&] { scan({0, 9000, 20'001}, 20'000); });
  test::check_offsets_refused<On>([&] { scan({0, 1}, 0); });
  scan({0, 0, 0}, 0);
  scan({}, 20'000);
  CHECK(test::mismatch(v, items) == -1);

  scan({0, 2}, 20'000);
  CHECK(v[1] == items[0] + items[1]);
}
