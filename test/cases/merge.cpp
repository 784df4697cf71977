// The merges and the set operations, against the standard library's.
#include <iterator>
#include <string>

#include "sorted.h"

namespace {

struct two_ranges {
  std::string name;
  std::vector<int> a;
  std::vector<int> b;
};

// Each is sorted, so it is sorted by tens as well.
std::vector<two_ranges> range_pairs() {
  constexpr test::index n = test::many / 2;
  const auto draw = [](test::index count, test::index limit, unsigned seed) {
    return test::sorted(test::random_items<int>(count, static_cast<unsigned>(limit), seed));
  };
  const auto with_run = [&](test::index length, unsigned seed) {
    return test::sorted(test::joined(draw(300, 2000, seed), std::vector(length, 1000)));
  };
  return {{"both empty", {}, {}},
          {"first empty", {}, draw(70, 200, 1)},
          {"second empty", draw(70, 200, 1), {}},
          {"one each", {5}, {5}},
          {"short", draw(301, 900, 1), draw(200, 900, 2)},
          {"few ties", draw(n, 10 * n, 1), draw(n + 1, 10 * n, 2)},
          {"runs of hundreds", draw(n, n / 30, 1), draw(n, n / 30, 2)},
          {"a longer run in the first", with_run(n, 1), with_run(n / 2 + 1, 2)},
          {"a longer run in the second", with_run(n / 3, 1), with_run(n, 2)},
          {"the same", test::numbered(n / 2 + 1), test::numbered(n / 2 + 1)},
          {"lopsided", draw(3, n, 3), draw(n, n, 2)},
          {"the second comes first", test::numbered(n, 1000), draw(50, 999, 2)}};
}

enum class operation : std::uint8_t {
  merge,
  union_of,
  intersection,
  difference,
  symmetric_difference
};

constexpr operation operations[] = {operation::merge, operation::union_of, operation::intersection,
                                    operation::difference, operation::symmetric_difference};

// Where each item of the result comes from, in the first range followed by the second.
template <class T, class Less>
std::vector<int> sources(operation which, const std::vector<T>& a, const std::vector<T>& b,
                         Less less) {
  const auto both = test::joined(a, b);
  const auto before = [&](int i, int j) { return less(both[i], both[j]); };
  const auto i = test::numbered(std::ssize(a));
  const auto j = test::numbered(std::ssize(b), static_cast<int>(a.size()));
  std::vector<int> places;
  const auto out = std::back_inserter(places);
  if (which == operation::merge) std::ranges::merge(i, j, out, before);
  if (which == operation::union_of) std::ranges::set_union(i, j, out, before);
  if (which == operation::intersection) std::ranges::set_intersection(i, j, out, before);
  if (which == operation::difference) std::ranges::set_difference(i, j, out, before);
  if (which == operation::symmetric_difference)
    std::ranges::set_symmetric_difference(i, j, out, before);
  return places;
}

template <class... Arguments>
auto run(operation which, const Arguments&... arguments) {
  if (which == operation::merge) return ramjet::merge(arguments...);
  if (which == operation::union_of) return ramjet::set_union(arguments...);
  if (which == operation::intersection) return ramjet::set_intersection(arguments...);
  if (which == operation::difference) return ramjet::set_difference(arguments...);
  return ramjet::set_symmetric_difference(arguments...);
}

// Any but the intersection, which has no second range of values.
template <class... Arguments>
auto run_by_key(operation which, const Arguments&... arguments) {
  if (which == operation::merge) return ramjet::merge_by_key(arguments...);
  if (which == operation::union_of) return ramjet::set_union_by_key(arguments...);
  if (which == operation::difference) return ramjet::set_difference_by_key(arguments...);
  return ramjet::set_symmetric_difference_by_key(arguments...);
}

// An output at an odd offset, with an item on either side that must stay as it is.
template <class On, class T>
struct guarded {
  std::vector<T> expected;
  decltype(On::put(expected)) items;

  explicit guarded(const std::vector<T>& result)
      : expected(test::joined(test::joined({T(111)}, result), {T(111)})),
        items(On::put(std::vector(expected.size(), T(111)))) {}

  auto begin() { return items.begin() + 1; }

  template <class It>
  void check(It end) {
    REQUIRE(end - begin() == std::ssize(expected) - 2);
    REQUIRE(test::bit_mismatch(items, expected) == -1);
  }
};

// Keys are numbers, and values say where they came from.
template <class On, class Less, class Reference>
void check_by_key(operation which, const std::vector<float>& a, const std::vector<float>& b,
                  Less less, Reference reference) {
  INFO("operation ", static_cast<int>(which));
  const auto places = sources(which, a, b, reference);
  const auto keys1 = On::put(a);
  const auto keys2 = On::put(b);
  const auto values1 = On::put(test::numbered(std::ssize(a)));
  const auto values2 = On::put(test::numbered(std::ssize(b), static_cast<int>(a.size())));
  guarded<On, float> keys(test::gathered(test::joined(a, b), places));
  guarded<On, int> values(places);
  const auto ends =
      which == operation::intersection
          ? ramjet::set_intersection_by_key(On::policy(), keys1, keys2.begin(), keys2.end(),
                                            values1.begin(), keys.begin(), values.begin(), less)
          : run_by_key(which, On::policy(), keys1, keys2.begin(), keys2.end(), values1.begin(),
                       values2.begin(), keys.begin(), values.begin(), less);
  keys.check(ends.first);
  values.check(ends.second);
}

std::vector<float> negated(const std::vector<int>& items) {
  return test::tabulate(std::ssize(items),
                        [&](test::index i) { return -static_cast<float>(items[i]); });
}

}  // namespace

TEST_EVERY_POLICY("merges and set operations treat ties as std:: does") {
  for (const auto& [name, a, b] : range_pairs()) {
    const auto first = On::put(test::joined({0}, a));
    const auto second = On::put(b);
    for (const operation which : operations) {
      INFO(name, ", operation ", static_cast<int>(which));
      guarded<On, int> out(
          test::gathered(test::joined(a, b), sources(which, a, b, test::by_tens{})));
      out.check(run(which, On::policy(), first.begin() + 1, first.end(), second.begin(),
                    second.end(), out.begin(), test::by_tens{}));
    }
  }
}

TEST_EVERY_POLICY("in merges and set operations, values go where their keys do") {
  int turn = 0;
  for (const auto& [name, a, b] : range_pairs()) {
    INFO(name);
    // On the simulated GPU, long ranges take the operations in turn.
    const bool takes_all = !test::simulated || a.size() + b.size() < 1000;
    for (const operation which : operations) {
      if (takes_all || ++turn % 3 == 0)
        check_by_key<On>(which, negated(a), negated(b), ramjet::greater<>{}, std::greater<>{});
    }
  }
}

TEST_EVERY_POLICY("merges and set operations agree with sort about NaN and -0") {
  constexpr test::nan_last<true> reference;
  const auto a = test::sorted(test::awkward_floats<float>(3000, 1), reference);
  const auto b = test::sorted(test::awkward_floats<float>(2500, 2), reference);
  for (const operation which : operations)
    check_by_key<On>(which, a, b, ramjet::greater<>{}, reference);
}

TEST_EVERY_POLICY("merge_by_key takes a zip of keys, and large values") {
  using blob = test::blob<132, 4>;
  constexpr int n = 2000;
  constexpr int middle = 1234;
  const auto a = test::sorted(test::random_items<int>(middle, 3000, 1));
  const auto b = test::sorted(test::random_items<int>(n - middle, 3000, 2));
  const auto both = test::joined(a, b);
  const auto tens = test::tabulate(n, [&](test::index i) { return both[i] / 10; });
  const auto ones =
      test::tabulate(n, [&](test::index i) { return static_cast<std::uint8_t>(both[i] % 10); });
  const auto blobs = test::tabulate(n, [](test::index i) { return blob(i); });
  const auto places = sources(operation::merge, a, b, std::less<>{});

  const auto major = On::put(tens);
  const auto minor = On::put(ones);
  const auto values = On::put(blobs);
  guarded<On, int> major_out(test::gathered(tens, places));
  guarded<On, std::uint8_t> minor_out(test::gathered(ones, places));
  guarded<On, blob> values_out(test::gathered(blobs, places));
  const auto keys = ramjet::make_zip_iterator(major.begin(), minor.begin());
  const auto ends = ramjet::merge_by_key(
      keys, keys + middle, keys + middle, keys + n, values.begin(), values.begin() + middle,
      ramjet::make_zip_iterator(major_out.begin(), minor_out.begin()), values_out.begin());
  major_out.check(ramjet::get<0>(ends.first.get_iterator_tuple()));
  minor_out.check(ramjet::get<1>(ends.first.get_iterator_tuple()));
  values_out.check(ends.second);
}

TEST_EVERY_POLICY("the forms of merge and the set operations") {
  const std::vector left{10, 11, 12, 30, 50};
  const std::vector right{13, 14, 20, 51};
  const auto a = On::put(left);
  const auto b = On::put(right);
  for (const operation which : operations) {
    guarded<On, int> out(
        test::gathered(test::joined(left, right), sources(which, left, right, test::by_tens{})));
    out.check(run(which, a, b.begin(), b.end(), out.begin(), test::by_tens{}));
  }

  // An output that is to get nothing may be an empty vector.
  auto none = On::put(std::vector<int>{});
  CHECK(ramjet::set_difference(On::policy(), a, a.begin(), a.end(), none.begin(),
                               test::by_tens{}) == none.begin());
  CHECK_THROWS_WITH_AS(ramjet::set_union(a, b.end(), b.begin(), none.begin(), test::by_tens{}),
                       doctest::Contains("ramjet::set_union: `last`"), std::invalid_argument);
  CHECK_THROWS_WITH_AS(ramjet::merge(a, b.begin(), b.end(), none.begin(), test::by_tens{}),
                       doctest::Contains("ramjet::merge: the output"), std::invalid_argument);
}

TEST_EVERY_POLICY("a merge of two types compares as `<` does, and loses no bits") {
  const auto a = On::put(std::vector{3, 16'777'217});
  const auto b = On::put(std::vector{0.5F, 16'777'216.0F});
  auto out = On::put(std::vector<double>(4));
  ramjet::merge(On::policy(), a, b.begin(), b.end(), out.begin());
  CHECK(test::fetch(out) == std::vector<double>{0.5, 3, 16'777'217, 16'777'216});
}
