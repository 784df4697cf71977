#include "backends.h"
#include "reference.h"

using test::interval;

namespace {

constexpr int n = test::simulated ? 60'003 : 900'003;

// The output has one spare item, which must stay as it was.
template <class On, class T, class Sum, class Offset>
void check_sums(int shift) {
  auto items = test::random_items<T>(n, 8);
  const std::vector<T> own = items;
  items.insert(items.begin(), shift, 0);
  const auto v = On::put(items);
  for (const auto& [name, pattern] : test::offset_patterns(n)) {
    INFO(std::string(name), ", shift = ", shift);
    const auto offsets = On::put(std::vector<Offset>(pattern.begin(), pattern.end()));
    auto expected = test::fold_segments<Sum>(own, pattern, 0);
    expected.push_back(-1);
    auto out = On::put(std::vector<Sum>(expected.size(), -1));
    CHECK(ramjet::segmented_reduce(On::policy(), v.begin() + shift, offsets.begin(), offsets.end(),
                                   out.begin()) == out.end() - 1);
    CHECK(test::mismatch(out, expected) == -1);
  }
}

struct times {
  std::int64_t factor;

  RAMJET_HOST_DEVICE std::int64_t operator()(std::int64_t i) const { return i * factor; }
};

struct product {
  RAMJET_HOST_DEVICE float operator()(ramjet::tuple<float, float> pair) const {
    return ramjet::get<0>(pair) * ramjet::get<1>(pair);
  }
};

}  // namespace

TEST_EVERY_POLICY("segmented_reduce gives init for an empty segment") {
  const auto v = On::put(std::vector{1, 2, 3, 4, 5});
  const auto offsets = On::put(std::vector{0, 2, 2, 5});
  auto out = On::put(std::vector(3, -1));
  ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK(test::fetch(out) == std::vector{3, 0, 12});
  ramjet::segmented_reduce(v.begin(), offsets.begin(), offsets.end(), out.begin(), 10);
  CHECK(test::fetch(out) == std::vector{13, 10, 22});
  for (const int count : {0, 1}) {
    CHECK(ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(),
                                   offsets.begin() + count, out.begin()) == out.begin());
  }
}

TEST_EVERY_POLICY("segmented_reduce needs no values if every segment is empty") {
  const int* const none = nullptr;
  auto offsets = On::put(std::vector(20'001, 0));
  auto out = On::put(std::vector(20'000, -1));
  const auto reduce = [&] {
    ramjet::segmented_reduce(On::policy(), none, offsets.begin(), offsets.end(), out.begin(), 4);
  };
  reduce();
  offsets.back() = 1;
  test::check_offsets_refused<On>(reduce);
  CHECK(test::mismatch(out, std::vector(20'000, 4)) == -1);
}

TEST_EVERY_POLICY("segmented_reduce sums segments however they fall") {
  check_sums<On, float, float, int>(0);
  check_sums<On, float, float, int>(1);
  check_sums<On, std::uint8_t, int, std::uint64_t>(0);
}

TEST_EVERY_POLICY("segmented_reduce gives an operator only real neighbours, in order") {
  auto strays = On::put(std::vector{0});
  const test::join_after_start join{{ramjet::raw_pointer_cast(strays.data())}};
  const interval start = test::join_after_start::start;
  const auto v = On::put(test::unit_intervals(n));
  auto patterns = test::offset_patterns(n);
  // Segments that end with a thread's items, or a tile's, and one item either side.
  for (const int length : {21, 22, 23, 176, 177, 2624, 2815, 2816, 2817}) {
    patterns.emplace_back(std::to_string(length),
                          test::offsets_from(20'000, [=](auto&, test::index) { return length; }));
  }
  for (const auto& pattern : patterns) {
    INFO(pattern.first);
    const std::vector<int>& at = pattern.second;
    const auto offsets = On::put(at);
    auto out = On::put(std::vector<interval>(at.size() - 1));
    ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(), offsets.end(), out.begin(),
                             start, join);
    CHECK(test::mismatch(out, test::tabulate(std::ssize(at) - 1, [&](test::index i) {
                           return at[i] == at[i + 1] ? start : interval{at[i], at[i + 1]};
                         })) == -1);
  }
  CHECK(strays[0] == 0);
}

TEST_EVERY_POLICY("segmented_reduce gives the same bits at any address") {
  const auto offsets = On::put(test::offsets_from(
      100'003, [](auto& random, test::index) { return 30'000 / (random() % 200 + 1); }));
  std::vector<float> expected;
  for (int shift = 0; shift < 4; ++shift) {
    auto items = test::random_floats(100'003);
    items.insert(items.begin(), shift, 0.0F);
    const auto v = On::put(items);
    auto out = On::put(std::vector<float>(offsets.size() - 1));
    ramjet::segmented_reduce(On::policy(), v.begin() + shift, offsets.begin(), offsets.end(),
                             out.begin());
    if (shift == 0) expected = test::fetch(out);
    CHECK(test::mismatch(out, expected) == -1);
  }
}

TEST_EVERY_POLICY("a sparse matrix times a vector is one segmented_reduce") {
  const auto starts =
      test::offsets_from(n, [](auto& random, test::index) { return random() % 20; });
  const auto entries = test::random_items<float>(n, 8);
  const auto columns = test::random_items<int>(n, 1000, 2);
  const auto x = test::random_items<float>(1000, 8, 3);
  const auto products =
      test::tabulate(n, [&](test::index i) { return entries[i] * x[columns[i]]; });

  const auto offsets = On::put(starts);
  const auto a = On::put(entries);
  const auto j = On::put(columns);
  const auto v = On::put(x);
  auto y = On::put(std::vector<float>(starts.size() - 1));
  const auto pairs =
      ramjet::make_zip_iterator(a.begin(), ramjet::make_permutation_iterator(v.begin(), j.begin()));
  ramjet::segmented_reduce(On::policy(), ramjet::make_transform_iterator(pairs, product{}),
                           offsets.begin(), offsets.end(), y.begin());
  CHECK(test::mismatch(y, test::fold_segments(products, starts, 0.0F)) == -1);
}

TEST_EVERY_POLICY("segmented_reduce over unsound offsets writes nothing") {
  const auto v = On::put(std::vector(20'000, 1.0F));
  for (const auto& pattern : test::unsound_offsets(20'000)) {
    const auto offsets = On::put(pattern);
    const std::vector untouched(pattern.size() - 1, -1.0F);
    auto out = On::put(untouched);
    test::check_offsets_refused<On>([&] {
      ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(), offsets.end(),
                               out.begin());
    });
    CHECK(test::mismatch(out, untouched) == -1);
  }

  const auto bytes = On::put(std::vector<std::uint8_t>(9, 1));
  auto offsets = On::put(std::vector<std::uint64_t>{0, 4, UINT64_MAX});
  auto out = On::put(std::vector(2, -1));
  const auto reduce = [&] {
    ramjet::segmented_reduce(On::policy(), bytes.begin(), offsets.begin(), offsets.end(),
                             out.begin());
  };
  test::check_offsets_refused<On>(reduce);
  offsets.back() = 9;
  reduce();
  CHECK(test::fetch(out) == std::vector{4, 5});
}

TEST_EVERY_POLICY("segmented_reduce takes 64-bit sizes" * doctest::skip(test::simulated)) {
  for (const auto& [segments, length] : {std::pair{(1LL << 24) + 1, 129LL}, {2, (1LL << 31) + 1}}) {
    const auto offsets =
        ramjet::make_transform_iterator(ramjet::counting_iterator<std::int64_t>(0), times{length});
    auto out = On::put(std::vector<std::int64_t>(segments));
    ramjet::segmented_reduce(On::policy(), ramjet::constant_iterator<int>(1), offsets,
                             offsets + segments + 1, out.begin());
    CHECK(test::mismatch(out, std::vector<std::int64_t>(segments, length)) == -1);
  }
}
