// Results that must be the same under seq and on any number of threads, and the host's fast paths.
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <string>

#include "by_key.h"

namespace {

template <class T>
bool same_bits(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

template <class T, class Policy, class Op>
std::vector<T> every_reduction(Policy policy, const std::vector<T>& items,
                               const std::vector<int>& keys, Op op) {
  const test::index n = std::ssize(items);
  const T init = items[1];
  std::vector<T> all{ramjet::reduce(policy, items.begin(), items.end(), init, op)};
  const auto more = [&](test::index count) { return all.insert(all.end(), count, T()); };
  for (const test::index cols : {3, 21, 1100, 200'000}) {
    ramjet::reduce_rows(policy, items.begin(), n / cols, cols, more(n / cols), init, op);
    ramjet::reduce_columns(policy, items.begin(), n / cols, cols, more(cols), init, op);
  }
  const auto offsets = test::offsets_of_runs(keys);
  const test::index runs = std::ssize(offsets) - 1;
  ramjet::reduce_by_key(policy, keys.begin(), keys.end(), items.begin(),
                        ramjet::make_discard_iterator(), more(runs), std::equal_to<>{}, op);
  ramjet::segmented_reduce(policy, items.begin(), offsets.begin(), offsets.end(), more(runs), init,
                           op);
  ramjet::exclusive_scan(policy, items.begin(), items.end(), more(n), init, op);
  ramjet::inclusive_scan_by_key(policy, keys.begin(), keys.end(), items.begin(), more(n),
                                std::equal_to<>{}, op);
  ramjet::segmented_inclusive_scan(policy, items.begin(), items.end(), offsets.begin(),
                                   offsets.end(), more(n), op);
  return all;
}

// Runs of one, of a few, of about a tile, and of more than one thread would be left with.
std::vector<int> runs_of_every_length() {
  std::vector<int> keys;
  std::minstd_rand random(3);
  int key = 0;
  for (const unsigned longest : {1, 20, 0, 300, 40'000, 0, 3}) {
    if (longest == 0) keys.insert(keys.end(), 300'001, ++key);
    for (const std::size_t end = keys.size() + 70'000; longest > 0 && keys.size() < end;)
      keys.insert(keys.end(), 1 + random() % longest, ++key);
  }
  return keys;
}

template <class T, class Op, class Reference>
void check_same_bits(Reference reference, Op op) {
  const auto keys = runs_of_every_length();
  std::vector<T> items;
  // Near enough to 1 for a product to stay finite.
  for (const float x : test::random_floats(std::ssize(keys)))
    items.push_back(1 + (x - T(0.5)) / 512);
  const auto expected = every_reduction(reference, items, keys, op);
  for (const int threads : {1, 2, 7})
    CHECK(same_bits(every_reduction(ramjet::host.threads(threads), items, keys, op), expected));
}

}  // namespace

TEST_CASE("a standard operator gives the same bits under seq and on any number of threads") {
  check_same_bits<float>(ramjet::seq, ramjet::plus<>{});
  check_same_bits<double>(ramjet::seq, ramjet::plus<>{});
  check_same_bits<float>(ramjet::seq, ramjet::multiplies<>{});
}

TEST_CASE("a user's operator gives the same bits on any number of threads") {
  check_same_bits<float>(ramjet::host.threads(3), [](float a, float b) { return a + b; });
}

TEST_CASE_TEMPLATE("vectors keep -0, and leave out a neighbouring segment's NaN", On, test::on_seq,
                   test::on_host) {
  std::vector<float> items(100'000, -0.0F);
  std::vector<float> out(items.size());
  ramjet::inclusive_scan(On::policy(), items.begin(), items.end(), out.begin());
  CHECK(same_bits(out, items));
  CHECK(std::signbit(ramjet::reduce(On::policy(), items.begin(), items.end())));

  items[3] = std::numeric_limits<float>::quiet_NaN();
  const std::vector<int> offsets{0, 3, 4, 99'999, 100'000};
  ramjet::segmented_reduce(On::policy(), items.begin(), offsets.begin(), offsets.end(),
                           out.begin());
  CHECK(std::isnan(out[1]));
  for (const int i : {0, 2, 3}) CHECK((out[i] == 0 && std::signbit(out[i])));
}

// Each block of keys is taken in a way that suits the lengths in it.
TEST_CASE_TEMPLATE("a run's sum is its own, whatever runs are around it", T, float, double, int) {
  std::minstd_rand random(5);
  std::vector<int> keys;
  // One run in `rarity` is longer than one item.
  for (const unsigned rarity : {1, 3, 12, 60, 100'000}) {
    for (const unsigned longest : {2, 4, 5, 40, 1100}) {
      for (const std::size_t end = keys.size() + 40'000; keys.size() < end;) {
        const std::size_t length = random() % rarity == 0 ? 1 + random() % longest : 1;
        keys.insert(keys.end(), length, static_cast<int>(keys.size()));
      }
    }
  }
  std::vector<T> items;
  for (const float x : test::random_floats(std::ssize(keys)))
    items.push_back(random() % 3 == 0 ? -T() : static_cast<T>(x * 1000) / T(3));

  const auto offsets = test::offsets_of_runs(keys);
  const std::size_t runs = offsets.size() - 1;
  std::vector<T> alone(runs);
  std::vector<T> plain(runs);
  for (std::size_t run = 0; run < runs; ++run) {
    ramjet::segmented_reduce(items.begin(), &offsets[run], &offsets[run] + 2, &alone[run]);
    const auto first = items.begin() + offsets[run];
    plain[run] = std::accumulate(first + 1, items.begin() + offsets[run + 1], *first);
  }
  CHECK(std::ranges::equal(alone, plain, [](double a, double b) {
    return b == 0 ? a == 0 && std::signbit(a) == std::signbit(b)
                  : std::abs(a - b) < 0.01 + std::abs(b) / 1e5;
  }));

  for (const int threads : {1, 3}) {
    const auto policy = ramjet::host.threads(threads);
    std::vector<int> heads(runs);
    std::vector<T> sums(runs);
    ramjet::reduce_by_key(policy, keys.begin(), keys.end(), items.begin(), heads.begin(),
                          sums.begin());
    CHECK(std::equal(heads.begin(), heads.end(), offsets.begin()));
    CHECK(same_bits(sums, alone));
    ramjet::segmented_reduce(policy, items.begin(), offsets.begin(), offsets.end(), sums.begin());
    CHECK(same_bits(sums, alone));

    std::vector<int> ranks(keys.size());
    ramjet::exclusive_scan_by_key(policy, keys.begin(), keys.end(),
                                  ramjet::make_constant_iterator(1), ranks.begin());
    CHECK(ranks == test::tabulate(std::ssize(keys),
                                  [&](test::index i) { return static_cast<int>(i - keys[i]); }));
  }
}

TEST_CASE_TEMPLATE("the least float is the first of -0 and 0, or the first NaN", On, test::on_seq,
                   test::on_host) {
  for (const int place : {1, 63, 64, 65, 32'768, 99'990}) {
    std::vector<float> items(100'000, 1);
    const auto least = [&] {
      return ramjet::reduce(On::policy(), items.begin(), items.end(), 2.0F, ramjet::minimum<>{});
    };
    items[place] = -0.0F;
    items[place + 3] = 0;
    CHECK((least() == 0 && std::signbit(least())));
    items[place + 5] = -std::numeric_limits<float>::quiet_NaN();
    items[place + 6] = std::numeric_limits<float>::quiet_NaN();
    CHECK((std::isnan(least()) && std::signbit(least())));
  }
}

TEST_CASE("a scan of positive floats does not step down within a tile") {
  auto items = test::random_floats(16'384);
  for (float& x : items) x = std::max(x, 0.0F);
  ramjet::inclusive_scan(items.begin(), items.end(), items.begin());
  CHECK(std::ranges::is_sorted(items));
}

TEST_CASE("an output that goes past the caches is whole, wherever it starts") {
  constexpr int n = (1 << 22) + 37;
  const auto items = test::random_items<double>(n);
  const auto policy = ramjet::host.threads(3);
  const auto wanted = [](double x) { return x != 7; };
  const auto twice = [](double x) { return 2 * x; };
  std::vector<double> out(n + 16, -1);
  std::vector<double> expected = out;
  for (const int skip : {0, 5}) {
    ramjet::transform(policy, items.begin(), items.end(), out.begin() + skip, twice);
    std::ranges::transform(items, expected.begin() + skip, twice);
    CHECK(test::mismatch(out, expected) == -1);
    ramjet::copy_if(policy, items.begin(), items.end(), out.begin() + skip, wanted);
    std::ranges::copy_if(items, expected.begin() + skip, wanted);
    CHECK(test::mismatch(out, expected) == -1);
    ramjet::exclusive_scan(policy, out.begin() + skip, out.end(), out.begin() + skip, 1.0);
    ramjet::exclusive_scan(expected.begin() + skip, expected.end(), expected.begin() + skip, 1.0);
    CHECK(test::mismatch(out, expected) == -1);
  }
  std::vector<char> bytes((1 << 23) + 5, 1);
  ramjet::for_each(policy, bytes.begin(), bytes.end(), [](char& x) { ++x; });
  CHECK(std::ranges::count(bytes, 2) == std::ssize(bytes));
}

TEST_CASE("unique works in place where a tile keeps every item") {
  for (const int first_repeat : {2048, 16'384, 49'151, 70'000}) {
    const auto number = [=](test::index i) { return i < first_repeat ? i : i - 1 - i % 3; };
    const auto check = [](auto items) {
      auto expected = items;
      expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
      items.erase(ramjet::unique(ramjet::host.threads(4), items.begin(), items.end()), items.end());
      CHECK(items == expected);
    };
    check(test::tabulate(70'000, [&](test::index i) { return static_cast<int>(number(i)); }));
    check(test::tabulate(70'000, [&](test::index i) { return std::to_string(number(i)); }));
  }
}

TEST_CASE("under seq a selection or search asks about each item once, in order") {
  const std::vector<int> items(1000);
  int asked = 0;
  CHECK(ramjet::find_if(items.begin(), items.end(), [&](int) { return ++asked == 500; }) ==
        items.begin() + 499);
  const ramjet::counting_iterator<int> numbers(0);
  std::vector<int> out;
  ramjet::copy_if(numbers, numbers + 1000, std::back_inserter(out),
                  [seen = 0](int) mutable { return ++seen % 300 == 0; });
  CHECK(out == std::vector{299, 599, 899});
}
