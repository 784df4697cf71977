// The order of numbers, and what only the host can sort, merge, search or group.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <omp.h>

#include <forward_list>
#include <iterator>
#include <list>
#include <map>
#include <ranges>
#include <string>

#include "sorted.h"

namespace {

// Every way in which an engine may ask about two keys must give the reference's answer.
template <bool Descending, class Key, class Reference>
void check_order(std::vector<Key> keys, Reference before) {
  using order = ramjet::detail::natural_order<Key, Descending>;
  constexpr bool has_code = ramjet::detail::radix_order<order>;
  if constexpr (has_code) {
    CHECK(order::code(order::last()) == ~std::uint64_t{0} >> (64 - 8 * order::digits));
    keys.push_back(order::last());
  }
  int wrong = 0;
  for (const Key a : keys) {
    for (const Key b : keys) {
      wrong += order{}(a, b) != before(a, b);
      if constexpr (has_code) wrong += (order::code(a) < order::code(b)) != before(a, b);
    }
  }
  CHECK(wrong == 0);
}

template <class Key>
void check_integers() {
  using limits = std::numeric_limits<Key>;
  const auto keys = test::joined(test::random_bits<Key>(100), {limits::min(), limits::max(), 0, 1});
  check_order<false>(keys, std::less<>{});
  check_order<true>(keys, std::greater<>{});
}

template <class Key>
void check_floats() {
  const auto keys = test::awkward_floats<Key>(300);
  check_order<false>(keys, test::nan_last<false>{});
  check_order<true>(keys, test::nan_last<true>{});
  CHECK(std::ranges::all_of(keys, [](Key key) {
    const auto x = static_cast<double>(key);
    return ramjet::detail::natural_order<Key, false>::is_exact(key) ==
           (!std::isnan(x) && (x != 0 || !std::signbit(x)));
  }));
}

std::vector<std::string> random_words(test::index n, unsigned seed = 1) {
  std::minstd_rand random(seed);
  return test::tabulate(
      n, [&](test::index) { return std::to_string(random() % 5000) + " is on the heap"; });
}

// Making a new one fails once `copies_left` is spent.
struct costly {
  static inline int copies_left = 0;
  int number;

  explicit costly(int value) : number(value) {}
  costly(const costly& other) : number(other.number) {
    if (--copies_left < 0) throw std::bad_alloc();
  }
  costly& operator=(const costly&) = default;
  ~costly() = default;
};

}  // namespace

TEST_CASE("keys and their codes are in the same order") {
  check_integers<char>();
  check_integers<std::int8_t>();
  check_integers<std::uint16_t>();
  check_integers<unsigned>();
  check_integers<std::int64_t>();
  check_order<false>(std::vector{false, true}, std::less<>{});
  check_order<true>(std::vector{false, true}, std::greater<>{});
  check_floats<__half>();
  check_floats<__nv_bfloat16>();
  check_floats<float>();
  check_floats<double>();
  check_order<true>(std::vector<long double>{2, -0.0L, 0, std::nanl(""), -HUGE_VALL},
                    test::nan_last<true>{});
}

TEST_CASE("tuples of numbers are ordered by each member in turn") {
  const auto numbers = test::random_bits<std::int64_t>(100);
  const auto check = [&](auto make) {
    const auto keys = test::tabulate(100, [&](test::index i) { return make(numbers[i]); });
    check_order<false>(keys, std::less<>{});
    check_order<true>(keys, std::greater<>{});
  };
  check([](std::int64_t x) { return ramjet::make_tuple(x); });
  check([](std::int64_t x) {
    return ramjet::make_pair(static_cast<int>(x % 3), static_cast<unsigned>(x));
  });
  check([](std::int64_t x) {
    return ramjet::make_tuple(x % 2 == 0, static_cast<std::int8_t>(x % 3), static_cast<short>(x));
  });
  check([](std::int64_t x) { return ramjet::make_tuple(x % 3, static_cast<double>(x)); });
}

TEST_CASE_TEMPLATE("strings can be sorted, merged, searched and grouped", On, test::on_seq,
                   test::on_host) {
  const auto words = random_words(70'001);
  auto a = words;
  auto places = test::numbered(std::ssize(a));
  ramjet::sort_by_key(On::policy(), a, places.begin());
  REQUIRE(places == test::sorting_order(words, std::less<>{}));
  auto restored = a;
  ramjet::sort_by_key(On::policy(), places, restored.begin());
  CHECK(test::mismatch(restored, words) == -1);

  const auto b = test::sorted(random_words(3000, 2));
  std::vector<std::string> out(a.size() + b.size());
  ramjet::merge(On::policy(), a, b.begin(), b.end(), out.begin());
  CHECK(test::mismatch(out, test::sorted(test::joined(a, b))) == -1);
  std::vector<std::string> expected;
  std::ranges::set_difference(a, b, std::back_inserter(expected));
  out.erase(ramjet::set_difference(On::policy(), a, b.begin(), b.end(), out.begin()), out.end());
  CHECK(test::mismatch(out, expected) == -1);
  CHECK(ramjet::lower_bound(On::policy(), a, "3") == std::ranges::lower_bound(a, std::string("3")));

  // Strings as keys, and then as values, whose sum does not commute.
  const auto check_groups = [](const auto& keys, const auto& values) {
    std::map<std::decay_t<decltype(keys[0])>, std::decay_t<decltype(values[0])>> groups;
    for (std::size_t i = 0; i < keys.size(); ++i) groups[keys[i]] += values[i];
    auto keys_out = keys;
    auto totals = values;
    const auto ends = ramjet::reduce_by_unsorted_key(On::policy(), keys, values.begin(),
                                                     keys_out.begin(), totals.begin());
    CHECK(std::ranges::equal(std::ranges::subrange(keys_out.begin(), ends.first),
                             std::views::keys(groups)));
    CHECK(std::ranges::equal(std::ranges::subrange(totals.begin(), ends.second),
                             std::views::values(groups)));
  };
  const auto numbers = test::random_items<int>(std::ssize(words), 1000, 2);
  check_groups(words, numbers);
  check_groups(numbers, words);
}

TEST_CASE("sorted lists, and inserters") {
  const std::forward_list a{1, 2, 2, 5};
  const std::list b{2, 3, 5, 5};
  std::vector<int> out;
  const auto written = [&] { return std::exchange(out, {}); };
  const auto to = std::back_inserter(out);
  *ramjet::merge(ramjet::host, a, b.begin(), b.end(), to) = 9;
  CHECK(written() == std::vector{1, 2, 2, 2, 3, 5, 5, 5, 9});
  std::list<int> values;
  ramjet::set_union_by_key(ramjet::host, a, b.begin(), b.end(), b.begin(), a.begin(), to,
                           std::back_inserter(values));
  CHECK(written() == std::vector{1, 2, 2, 3, 5, 5});
  CHECK(values == std::list{2, 3, 5, 2, 5, 5});
  ramjet::upper_bound(ramjet::host, a, b.begin(), b.end(), to);
  CHECK(written() == std::vector{3, 3, 4, 4});
  CHECK(ramjet::equal_range(a, 2).second == std::next(a.begin(), 3));

  std::list<int> keys;
  for (int i = 0; i < 3000; ++i) keys.push_back(2 - i % 3);
  ramjet::reduce_by_unsorted_key(ramjet::host, keys, keys.begin(), ramjet::make_discard_iterator(),
                                 to);
  CHECK(written() == std::vector{0, 1000, 2000});
}

TEST_CASE("the bits of a std::vector<bool> sort") {
  std::vector<bool> bits(100);
  bits[3] = bits[50] = true;
  ramjet::sort(bits);
  CHECK(std::ranges::find(bits, true) - bits.begin() == 98);
}

TEST_CASE("what a comparison throws reaches the caller") {
  auto v = test::numbered(200'000);
  std::vector<int> out(2 * v.size());
  const auto fussy = [](int a, int b) {
    return a == 150'001 ? throw std::range_error("no") : a < b;
  };
  CHECK_THROWS_AS(ramjet::merge(ramjet::host, v, v.begin(), v.end(), out.begin(), fussy),
                  std::range_error);
  CHECK_THROWS_AS(ramjet::set_union(ramjet::host, v, v.begin(), v.end(), out.begin(), fussy),
                  std::range_error);
  CHECK_THROWS_AS(ramjet::lower_bound(ramjet::host, v, v.begin(), v.end(), out.begin(), fussy),
                  std::range_error);
  CHECK_THROWS_AS(ramjet::sort(ramjet::host, v, fussy), std::range_error);
}

TEST_CASE("a sort whose comparison throws loses no item") {
  const auto items = test::random_items<int>(1000, 1 << 20);
  for (int calls = 100; calls < 9000; calls += 500) {
    auto v = items;
    int left = calls;
    const auto tiring = [&](int a, int b) {
      return --left < 0 ? throw std::range_error("no") : a < b;
    };
    CHECK_THROWS_AS(ramjet::sort(v, tiring), std::range_error);
    CHECK(test::sorted(v) == test::sorted(items));
  }
}

TEST_CASE("a host sort that cannot make its scratch changes nothing") {
  const auto items = test::random_items<int>(1000);
  auto keys = items;
  std::vector<costly> values;
  values.reserve(items.size());
  for (const int item : items) values.emplace_back(item);
  costly::copies_left = 999;
  CHECK_THROWS_AS(ramjet::sort_by_key(ramjet::host, keys, values.begin()), std::bad_alloc);
  CHECK(keys == items);
  CHECK(std::ranges::equal(values, items, {}, &costly::number));
}

TEST_CASE("a group's sum does not depend on the number of threads") {
  const auto keys = test::random_items<int>(300'001, 7, 2);
  const auto items = test::random_floats(std::ssize(keys));
  const int usual = omp_get_max_threads();
  const auto sums_with = [&](int threads) {
    omp_set_num_threads(threads);
    std::vector<float> sums(7);
    ramjet::reduce_by_unsorted_key(ramjet::host, keys, items.begin(),
                                   ramjet::make_discard_iterator(), sums.begin());
    omp_set_num_threads(usual);
    return sums;
  };
  CHECK(sums_with(1) == sums_with(3));
}
