// The order of numbers, and what only the host can sort, merge, search or group.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <atomic>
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

constexpr int thread_counts[] = {1, 2, 7};

template <class Key, class Less = std::less<>, class Reference = test::nan_last<>>
void check_sort_by_key(const std::vector<Key>& keys, Less less = {}, Reference reference = {}) {
  const auto order = test::sorting_order(keys, reference);
  for (const int threads : thread_counts) {
    INFO("n = ", keys.size(), ", threads = ", threads);
    auto sorted = keys;
    auto places = test::numbered(std::ssize(keys));
    ramjet::sort_by_key(ramjet::host.threads(threads), sorted, places.begin(), less);
    REQUIRE(test::mismatch(places, order) == -1);
    REQUIRE(test::bit_mismatch(sorted, test::gathered(keys, order)) == -1);
  }
}

// It adds up the bytes that it gives.
struct counting_allocator {
  using value_type = char;

  std::size_t* bytes;

  [[nodiscard]] char* allocate(std::size_t n) const {
    *bytes += n;
    return std::allocator<char>().allocate(n);
  }

  static void deallocate(char* memory, std::size_t n) {
    std::allocator<char>().deallocate(memory, n);
  }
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

TEST_CASE("a group's sum is the same under seq and on any number of threads") {
  const auto items = test::random_floats(300'001);
  const auto few = test::random_items<int>(std::ssize(items), 7, 2);
  // Few in each piece, but many in all.
  const auto drifting = test::tabulate(
      std::ssize(items), [&](test::index i) { return few[i] + static_cast<int>(i / 100); });
  for (const auto& keys : {few, drifting}) {
    const auto sums_under = [&](auto policy) {
      std::vector<float> sums(4000);
      ramjet::reduce_by_unsorted_key(policy, keys, items.begin(), ramjet::make_discard_iterator(),
                                     sums.begin());
      return sums;
    };
    const auto expected = sums_under(ramjet::seq);
    for (const int threads : thread_counts)
      CHECK(test::bit_mismatch(sums_under(ramjet::host.threads(threads)), expected) == -1);
  }
}

TEST_CASE("the radix sort takes keys however they are spread") {
  // On either side of what is dealt into buckets by one thread, and by several.
  for (const test::index n : {65, 21'845, 21'846, 32'768, 32'769, 150'001}) {
    const auto bits = test::random_bits<std::uint64_t>(n);
    const auto check = [&](auto key) {
      check_sort_by_key(
          test::tabulate(n, [&](test::index i) -> std::uint64_t { return key(bits[i], i); }),
          std::less<>{}, std::less<>{});
    };
    check([](auto x, auto /*i*/) { return x >> x % 64; });
    check([](auto x, auto /*i*/) { return x & 0x8000'0100'0020'0003; });
    check([](auto x, auto /*i*/) { return x % 10 == 0 ? x : 1ULL << 40; });
    check([](auto x, auto i) { return i == 50 ? ~0ULL : x % 3000; });
    check([](auto x, auto /*i*/) { return x % 2; });
    // Each piece is sorted, but the whole is not.
    check([=](auto /*x*/, auto i) { return i % ((n + 3) / 4); });
  }
}

TEST_CASE("the radix sort finds a lone NaN or infinity among floats") {
  for (const test::index n : {100, 40'003}) {
    for (const float odd : {std::nanf(""), -std::nanf(""), HUGE_VALF, -HUGE_VALF}) {
      for (const test::index place : {test::index{0}, n / 2, n - 1}) {
        auto keys = test::random_floats(n);
        keys[place] = odd;
        check_sort_by_key(keys);
      }
    }
  }
}

TEST_CASE("keys may change as they are written") {
  auto stored = test::random_items<int>(100'000, 1 << 20);
  const auto keys = ramjet::make_transform_input_output_iterator(
      stored.begin(), [](int x) { return x; }, [](int x) { return x | 1023; });
  ramjet::sort(ramjet::host, keys, keys + std::ssize(stored));
  CHECK(std::ranges::is_sorted(stored));
}

TEST_CASE("the merge sort is stable on any number of threads") {
  for (const test::index n : {2048, 2049, 4097, 70'001}) {
    for (const unsigned limit : {30, 1 << 20})
      check_sort_by_key(test::random_items<int>(n, limit), test::by_tens{}, test::by_tens{});
  }
}

TEST_CASE("threads lose no item to a comparison that throws or answers at random") {
  const auto items = test::random_items<int>(10'001, 1 << 20);
  const auto expected = test::sorted(items);
  for (const int threads : thread_counts) {
    for (int allowed = 10'000; allowed < 120'000; allowed += 12'000) {
      for (const bool throws : {false, true}) {
        std::atomic<unsigned> calls = 0;
        const auto faulty = [&](int a, int b) {
          const unsigned call = ++calls;
          if (std::cmp_less(call, allowed)) return a < b;
          return throws ? throw std::range_error("no") : call * call * 2'654'435'761U >> 31 != 0;
        };
        auto v = items;
        const auto sort = [&] { ramjet::sort(ramjet::host.threads(threads), v, faulty); };
        if (throws) {
          CHECK_THROWS_AS(sort(), std::range_error);
        } else {
          sort();
        }
        REQUIRE(test::mismatch(test::sorted(v), expected) == -1);
      }
    }
  }
}

TEST_CASE("a zip's scratch has no padding") {
  constexpr int n = 1000;
  auto keys = test::random_items<std::uint8_t>(n);
  auto weights = test::random_items<double>(n);
  const auto zip = ramjet::make_zip_iterator(keys.begin(), weights.begin());
  std::size_t bytes = 0;
  ramjet::sort(ramjet::host(counting_allocator{&bytes}), zip, zip + n);
  CHECK(std::ranges::is_sorted(keys));
  CHECK((9 * n <= bytes && bytes < 9 * n + 100));
}

TEST_CASE("merges and set operations on either side of a tile") {
  for (const test::index n : {2048, 2049, 4096, 4097, 8193, 2'100'001}) {
    for (const test::index spread : {n / 500, n}) {
      const auto draw = [&](test::index count, unsigned seed) {
        std::minstd_rand random(seed);
        test::index sum = 0;
        return test::tabulate(count, [&](test::index) {
          return static_cast<int>((sum += static_cast<int>(random() % spread)) / count);
        });
      };
      const auto a = draw(n / 3, 1);
      const auto b = draw(n - n / 3, 2);
      std::vector<int> merged;
      std::vector<int> unpaired;
      std::ranges::merge(a, b, std::back_inserter(merged));
      std::ranges::set_symmetric_difference(a, b, std::back_inserter(unpaired));
      for (const int threads : thread_counts) {
        const auto policy = ramjet::host.threads(threads);
        std::vector<int> out(n);
        ramjet::merge(policy, a, b.begin(), b.end(), out.begin());
        CHECK(test::mismatch(out, merged) == -1);
        out.erase(ramjet::set_symmetric_difference(policy, a, b.begin(), b.end(), out.begin()),
                  out.end());
        CHECK(test::mismatch(out, unpaired) == -1);
      }
    }
  }
}

// Stretches that a processor can predict are taken in another way than the rest.
TEST_CASE("merges and set operations follow ranges in and out of a pattern") {
  struct shares {
    unsigned first, second;  // of 100 numbers, how many a range has
  };
  std::minstd_rand random(1);
  std::vector<int> a;
  std::vector<int> b;
  int number = 0;
  for (const int copies : {1, 2, 70}) {
    for (const shares has : {shares{100, 100}, {50, 50}, {100, 1}, {99, 99}, {2, 100}, {0, 100}}) {
      for (const int end = number + 9'001 / copies; number < end; ++number) {
        if (random() % 100 < has.first) a.insert(a.end(), copies, number);
        if (random() % 100 < has.second) b.insert(b.end(), copies, number);
      }
    }
  }

  // Each key's value is its place in both ranges together.
  const auto keys = test::joined(a, b);
  const auto places = test::numbered(std::ssize(keys));
  const auto middle = places.begin() + std::ssize(a);
  const auto check = [&](auto by_key, auto reference) {
    std::vector<int> expected;
    reference(places.begin(), middle, middle, places.end(), std::back_inserter(expected),
              [&](int x, int y) { return keys[x] < keys[y]; });
    for (const int threads : thread_counts) {
      std::vector<int> out(keys.size());
      std::vector<int> values(keys.size());
      const auto ends = by_key(ramjet::host.threads(threads), a.begin(), a.end(), b.begin(),
                               b.end(), places.begin(), middle, out.begin(), values.begin());
      out.erase(ends.first, out.end());
      values.erase(ends.second, values.end());
      CHECK(test::mismatch(values, expected) == -1);
      CHECK(test::mismatch(out, test::gathered(keys, expected)) == -1);
    }
  };
  check([](auto... all) { return ramjet::merge_by_key(all...); },
        [](auto... all) { std::merge(all...); });
  check([](auto... all) { return ramjet::set_union_by_key(all...); },
        [](auto... all) { std::set_union(all...); });
  check([](auto... all) { return ramjet::set_difference_by_key(all...); },
        [](auto... all) { std::set_difference(all...); });
  check([](auto... all) { return ramjet::set_symmetric_difference_by_key(all...); },
        [](auto... all) { std::set_symmetric_difference(all...); });
  check(
      [](auto policy, auto a1, auto a2, auto b1, auto b2, auto values, auto /*others*/,
         auto... out) {
        return ramjet::set_intersection_by_key(policy, a1, a2, b1, b2, values, out...);
      },
      [](auto... all) { std::set_intersection(all...); });
}

TEST_CASE("ranges that are not sorted do not overrun the output") {
  auto a = test::random_items<int>(30'000, 5, 1);
  auto b = test::random_items<int>(50'000, 5, 2);
  SUBCASE("at random") {}
  SUBCASE("in a pattern") {
    a = test::tabulate(30'000, [](test::index i) { return static_cast<int>(i % 700); });
    b = test::tabulate(50'000, [](test::index i) { return static_cast<int>(i % 900); });
  }
  for (const int threads : thread_counts) {
    const auto policy = ramjet::host.threads(threads);
    std::vector<int> out(a.size() + b.size());
    CHECK(ramjet::merge(policy, a, b.begin(), b.end(), out.begin()) == out.end());
    CHECK(ramjet::set_union(policy, a, b.begin(), b.end(), out.begin()) <= out.end());
    CHECK(ramjet::set_intersection(policy, a, b.begin(), b.end(), out.begin()) - out.begin() <=
          std::ssize(a));
  }
}

TEST_CASE("searches follow needles that are in order, and those that then leap") {
  const auto items = test::sorted(test::random_items<int>(20'000, 30'000));
  const auto scattered = test::random_items<int>(1025, 30'000, 2);
  const auto rising = test::numbered(31'000, -500);
  auto leaping = rising;
  for (std::size_t i = 0; i < leaping.size(); i += 97) leaping[i] = scattered[i / 97];
  for (const auto& needles : {scattered, rising, leaping, test::sorted(rising, std::greater<>{})}) {
    const auto expected = test::tabulate(std::ssize(needles), [&](test::index i) {
      return static_cast<int>(std::ranges::upper_bound(items, needles[i]) - items.begin());
    });
    for (const int threads : thread_counts) {
      auto out = needles;
      ramjet::upper_bound(ramjet::host.threads(threads), items, out.begin(), out.end(),
                          out.begin());
      CHECK(test::mismatch(out, expected) == -1);
    }
  }
}
