// The sorts, against std::stable_sort.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <string>

#include "refusals.h"
#include "sorted.h"

namespace {

// From one warp's worth, through one tile's, to several tiles.
std::vector<test::index> sizes() {
  std::vector<test::index> all{0, 1, 2, 3, 33, 64, 65, 1000, 2049, 8193, test::many};
  if (!test::simulated) all.insert(all.end(), {1024, 4096, 8192, 16'385, 65'536, 65'537});
  if (test::on_gpu) all.insert(all.end(), {1 << 18, (1 << 20) - 1});
  return all;
}

constexpr test::index several_tiles = test::simulated ? 20'003 : 140'003;

std::vector<std::pair<std::string, std::vector<int>>> patterns(test::index n) {
  const auto bits = test::random_bits<int>(n);
  const auto masked = [&](int mask) {
    return test::tabulate(n,
                          [&](test::index i) { return (bits[i] & mask) | (0x12345678 & ~mask); });
  };
  auto all_but_last = masked(0);
  all_but_last.back() = -1;
  return {{"sorted", test::numbered(n, -99)},
          {"reversed", test::sorted(bits, std::greater<>{})},
          {"all equal", masked(0)},
          {"all equal but the last", all_but_last},
          {"few distinct", masked(0x01010101)},
          {"one digit varies", masked(0xff0000)},
          {"two digits vary", masked(~0xffff00)},
          {"three digits vary", masked(0xffffff)}};
}

// The range starts `shift` items into its vector and ends one short. The rest must stay as it is.
template <class On, class T, class Less, class Reference>
void check_sort(std::vector<T> items, Less less, Reference reference, int shift = 0) {
  INFO("n = ", std::ssize(items) - shift - 1, ", key size = ", sizeof(T));
  auto v = On::put(items);
  ramjet::sort(On::policy(), v.begin() + shift, v.end() - 1, less);
  std::stable_sort(items.begin() + shift, items.end() - 1, reference);
  REQUIRE(test::bit_mismatch(v, items) == -1);
}

template <class On, class Key, class Value, class Less, class Reference>
void check_by_key(const std::vector<Key>& keys, const std::vector<Value>& values, Less less,
                  Reference reference) {
  INFO("n = ", keys.size(), ", key size = ", sizeof(Key));
  auto k = On::put(keys);
  auto v = On::put(values);
  ramjet::sort_by_key(On::policy(), k.begin(), k.end(), v.begin(), less);
  const auto order = test::sorting_order(keys, reference);
  REQUIRE(test::bit_mismatch(k, test::gathered(keys, order)) == -1);
  REQUIRE(test::mismatch(v, test::gathered(values, order)) == -1);
}

// Short ranges and long ones are sorted by different kernels.
template <class On, class T, class Less, class Reference>
void check_type(std::vector<T> (*make)(test::index, unsigned), Less less, Reference reference) {
  for (const test::index n : {test::index{700}, several_tiles})
    check_sort<On>(make(n, 1), less, reference, 1);
}

template <class Blob>
std::vector<Blob> blobs(test::index n) {
  return test::tabulate(n, [](test::index i) { return Blob(i * i / 3); });
}

struct padded {
  std::int16_t high;
  std::int8_t low;

  friend RAMJET_HOST_DEVICE bool operator<(padded a, padded b) { return a.high < b.high; }
  friend bool operator==(padded, padded) = default;
};

struct metered {
  using value_type = char;

  std::size_t* total;

  [[nodiscard]] char* allocate(std::size_t bytes) const {
    *total += bytes;
    return ramjet::device_allocator<char>().allocate(bytes).get();
  }

  static void deallocate(char* memory, std::size_t bytes) {
    ramjet::device_allocator<char>().deallocate(ramjet::device_ptr<char>(memory), bytes);
  }
};

}  // namespace

TEST_EVERY_POLICY("sort takes any size") {
  for (const test::index n : sizes())
    check_sort<On>(test::random_bits<int>(n + n % 4 + 1), ramjet::less<>{}, std::less<>{},
                   static_cast<int>(n % 4));
}

// Tiles are full only from about two million keys on.
TEST_EVERY_POLICY("sorts of full tiles" * doctest::skip(!test::on_gpu)) {
  const auto keys = test::random_bits<int>(test::many);
  check_by_key<On>(keys, test::numbered(test::many), ramjet::less<>{}, std::less<>{});
  check_sort<On>(test::random_bits<std::uint8_t>(2 * test::many), ramjet::less<>{}, std::less<>{},
                 1);
  check_sort<On>(test::random_bits<std::uint64_t>(test::many), ramjet::less<>{}, std::less<>{}, 1);
  check_sort<On>(test::random_floats(test::many), ramjet::less<>{}, std::less<>{});
}

TEST_EVERY_POLICY("sort with a comparison is stable") {
  auto all = sizes();
  if (test::simulated) all.back() = 150'000;
  for (const test::index n : all) {
    check_sort<On>(test::random_items<int>(n + n % 4 + 1, static_cast<unsigned>(n + 20)),
                   test::by_tens{}, test::by_tens{}, static_cast<int>(n % 4));
  }
}

TEST_EVERY_POLICY("a comparison that is not an order loses no item") {
  for (const test::index n : {test::index{700}, several_tiles}) {
    for (const int rarity : {3, 5000}) {
      auto items = test::random_items<int>(n, 1 << 20);
      for (int& item : items) item = item % rarity == 0 ? test::by_tens::like_nan : item;
      auto v = On::put(items);
      ramjet::sort(On::policy(), v, test::by_tens{});
      CHECK(test::mismatch(test::sorted(test::fetch(v)), test::sorted(items)) == -1);
    }
  }
}

TEST_EVERY_POLICY("sort_by_key is stable") {
  for (const test::index n : sizes()) {
    auto keys = test::random_items<int>(n, 1000);
    for (int& key : keys) key = (key - 500) * 4'000'037;
    check_by_key<On>(keys, test::numbered(n), ramjet::less<>{}, std::less<>{});
  }
  for (const test::index n : {test::index{700}, several_tiles})
    check_by_key<On>(test::random_items<int>(n, 5000), test::numbered(n), test::by_tens{},
                     test::by_tens{});
}

TEST_EVERY_POLICY("sorts of input that is far from random") {
  for (const test::index n : {test::index{700}, several_tiles}) {
    for (const auto& [name, keys] : patterns(n)) {
      INFO(name);
      check_by_key<On>(keys, test::numbered(n), ramjet::less<>{}, std::less<>{});
      if (test::simulated && n > 700) continue;
      check_sort<On>(keys, ramjet::less<>{}, std::less<>{});
      check_sort<On>(keys, test::by_tens{}, test::by_tens{});
    }
  }
}

TEST_EVERY_POLICY("sorts of integers of each width") {
  check_type<On>(test::random_bits<std::uint8_t>, ramjet::less<>{}, std::less<>{});
  check_type<On>(test::random_bits<std::int16_t>, ramjet::greater<std::int16_t>{},
                 std::greater<>{});
  check_type<On>(test::random_bits<std::uint64_t>, ramjet::less<>{}, std::less<>{});
}

TEST_EVERY_POLICY("sorts of floats put NaN last, and keep the order and the bits of ties") {
  check_type<On>(test::awkward_floats<float>, ramjet::less<>{}, test::nan_last<>{});
  check_type<On>(test::awkward_floats<__half>, ramjet::less<>{}, test::nan_last<>{});
  check_type<On>(test::awkward_floats<__nv_bfloat16>, ramjet::greater<>{}, test::nan_last<true>{});
  check_sort<On>(test::random_floats(several_tiles), ramjet::less<>{}, std::less<>{});
  for (const test::index n : {test::index{700}, several_tiles})
    check_by_key<On>(test::awkward_floats<double>(n), test::numbered(n), ramjet::greater<>{},
                     test::nan_last<true>{});
}

TEST_EVERY_POLICY("is_sorted agrees with sort about NaN") {
  auto v = On::put(std::vector{1.0F, std::numeric_limits<float>::quiet_NaN(), 2.0F, 0.0F});
  CHECK(ramjet::is_sorted_until(On::policy(), v) - v.begin() == 2);
  ramjet::sort(On::policy(), v);
  CHECK(ramjet::is_sorted(On::policy(), v));
}

TEST_EVERY_POLICY("zips sort as keys and as values") {
  for (const test::index n : {test::index{700}, several_tiles}) {
    const auto major = test::random_items<std::int16_t>(n, 300);
    const auto minor = test::awkward_floats<float>(n);
    const auto weights = test::random_items<double>(n);
    auto a = On::put(major);
    auto b = On::put(minor);
    auto c = On::put(test::numbered(n));
    auto d = On::put(weights);
    const auto keys = ramjet::make_zip_iterator(a.begin(), b.begin());
    ramjet::stable_sort_by_key(On::policy(), keys, keys + n,
                               ramjet::make_zip_iterator(c.begin(), d.begin()));
    const auto order = test::sorted(test::sorting_order(minor, test::nan_last<>{}),
                                    [&](int i, int j) { return major[i] < major[j]; });
    CHECK(test::mismatch(a, test::gathered(major, order)) == -1);
    CHECK(test::bit_mismatch(b, test::gathered(minor, order)) == -1);
    CHECK(test::mismatch(c, order) == -1);
    CHECK(test::mismatch(d, test::gathered(weights, order)) == -1);
  }
}

TEST_EVERY_POLICY("a reversed range sorts") {
  const auto items = test::random_items<int>(several_tiles, 1 << 24);
  auto v = On::put(items);
  ramjet::sort(On::policy(), v.rbegin(), v.rend());
  CHECK(test::mismatch(v, test::sorted(items, std::greater<>{})) == -1);
}

TEST_EVERY_POLICY("sorts of large items with no default constructor") {
  for (const test::index n : {test::index{20}, several_tiles / 10}) {
    check_by_key<On>(test::random_items<int>(n, 1000), blobs<test::blob<132, 4>>(n),
                     ramjet::less<>{}, std::less<>{});
    check_by_key<On>(blobs<test::blob<1024, 16>>(n / 4), test::numbered(n / 4),
                     test::by_first_byte{}, test::by_first_byte{});
  }
}

// Under initcheck, this also shows that the temporaries are written whole.
TEST_EVERY_POLICY("sorts of structs with padding") {
  const auto numbers = test::random_bits<int>(several_tiles);
  const auto items = test::tabulate(several_tiles, [&](test::index i) {
    return padded{static_cast<std::int16_t>(numbers[i]), static_cast<std::int8_t>(i)};
  });
  auto keys = On::put(numbers);
  auto values = On::put(items);
  ramjet::sort_by_key(On::policy(), keys, values.begin());
  const auto by_number = test::gathered(items, test::sorting_order(numbers, std::less<>{}));
  CHECK(test::mismatch(values, by_number) == -1);
  ramjet::sort(On::policy(), values);
  CHECK(test::mismatch(values, test::sorted(by_number)) == -1);
}

TEST_EVERY_POLICY("the forms of sort") {
  const auto items = test::random_items<int>(100);
  const auto check = [&](auto reference, auto call) {
    auto keys = On::put(items);
    call(keys);
    CHECK(test::mismatch(keys, test::sorted(items, reference)) == -1);
  };
  check(std::less<>{}, [](auto& v) { ramjet::sort(v); });
  check(std::less<>{}, [](auto& v) { ramjet::stable_sort(v.begin(), v.end()); });
  check(test::by_tens{}, [](auto& v) { ramjet::sort(v.begin(), v.end(), test::by_tens{}); });
  check(test::by_tens{}, [](auto& v) { ramjet::stable_sort(On::policy(), v, test::by_tens{}); });

  auto values = On::put(test::numbered(100));
  check(test::by_tens{},
        [&](auto& v) { ramjet::stable_sort_by_key(v, values.begin(), test::by_tens{}); });
  CHECK(test::mismatch(values, test::sorting_order(items, test::by_tens{})) == -1);
  values = On::put(test::numbered(100));
  check(std::less<>{}, [&](auto& v) { ramjet::sort_by_key(v.begin(), v.end(), values.begin()); });
  CHECK(test::mismatch(values, test::sorting_order(items, std::less<>{})) == -1);

  CHECK_THROWS_WITH_AS(ramjet::stable_sort(On::policy(), values.end(), values.begin()),
                       doctest::Contains("ramjet::stable_sort: `last`"), std::invalid_argument);
}

TEST_CASE_TEMPLATE("a sort takes one copy of its keys, and under 5% more" *
                       doctest::skip(!test::on_gpu),
                   Key, std::uint8_t, std::int16_t, int) {
  constexpr std::size_t bytes = 16'000'000;
  ramjet::device_vector<Key> keys = test::random_bits<Key>(bytes / sizeof(Key));
  std::size_t taken = 0;
  ramjet::sort(ramjet::device(metered{&taken}), keys);
  CHECK(taken >= bytes);
  CHECK(taken < bytes + bytes / 20);
}

TEST_CASE("a sort that cannot get its scratch changes nothing" *
          doctest::skip(ramjet::detail::device_is_host)) {
  const auto items = test::random_items<int>(test::many, 60'000);
  const auto numbers = test::numbered(test::many);
  const auto check = [&](auto less) {
    ramjet::device_vector<int> keys = items;
    ramjet::device_vector<int> values = numbers;
    test::check_each_refusal(
        [&](auto policy) { ramjet::sort_by_key(policy, keys, values.begin(), less); },
        [&] {
          REQUIRE(test::mismatch(keys, items) == -1);
          REQUIRE(test::mismatch(values, numbers) == -1);
        });
    CHECK(test::mismatch(values, test::sorting_order(items, less)) == -1);
  };
  check(ramjet::less<>{});
  check(test::by_tens{});
}
