// The algorithms that do something to each item, or move it, against plain loops.
#include <algorithm>
#include <map>
#include <numeric>

#include "backends.h"
#include "reference.h"

namespace {

using ramjet::placeholders::_1;
using ramjet::placeholders::_2;

constexpr int n = test::simulated ? 5003 : 100'003;

struct add_first_to_second {
  RAMJET_HOST_DEVICE void operator()(const int& a, int& b) const { b += a; }
};

struct seven {
  RAMJET_HOST_DEVICE int operator()() const { return 7; }
};

// A new one is 0, a copy of that is 1, and one that has been assigned to is 2.
struct generation {
  int number = 0;

  generation() = default;
  RAMJET_HOST_DEVICE generation(const generation& other)
      : number(other.number == 0 ? 1 : other.number) {}
  RAMJET_HOST_DEVICE generation& operator=(
      const generation& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment)
    number = 2;
    return *this;
  }
  ~generation() = default;
};

struct number_of {
  RAMJET_HOST_DEVICE int operator()(const generation& item) const { return item.number; }
};

}  // namespace

TEST_EVERY_POLICY("for_each gets the items themselves") {
  const auto items = test::random_items<int>(n);
  auto v = On::put(items);
  auto w = On::put(std::vector(n, 1));
  CHECK(ramjet::for_each(On::policy(), v.begin(), v.end(), _1 *= 2) == v.end());
  const auto both = ramjet::make_zip_iterator(v.begin(), w.begin());
  CHECK(ramjet::for_each_n(both, n - 1, ramjet::make_zip_function(add_first_to_second{})) - both ==
        n - 1);
  CHECK(test::mismatch(w, test::tabulate(n, [&](test::index i) {
                         return i == n - 1 ? 1 : 2 * items[i] + 1;
                       })) == -1);
}

TEST_EVERY_POLICY("generate and tabulate") {
  auto v = On::put(std::vector(n, 0));
  ramjet::tabulate(On::policy(), v.begin(), v.end(), 3 - _1);
  CHECK(ramjet::generate_n(On::policy(), v.begin(), 9, seven{}) == v.begin() + 9);
  ramjet::generate(v.end() - 2, v.end(), seven{});
  CHECK(test::mismatch(v, test::tabulate(n, [](test::index i) {
                         return i < 9 || i >= n - 2 ? 7 : 3 - static_cast<int>(i);
                       })) == -1);
}

TEST_EVERY_POLICY("transform_if leaves the other places alone") {
  const auto a = test::random_items<int>(n);
  const auto b = test::random_items<int>(n, 100, 2);
  const auto x = On::put(a);
  const auto y = On::put(b);
  auto out = On::put(std::vector(n, -1));
  const auto policy = On::policy();
  CHECK(ramjet::transform_if(policy, x.begin(), x.end(), out.begin(), -_1, _1 < 20) == out.end());
  ramjet::transform_if(x.begin(), x.end(), y.begin(), out.begin(), -_1, _1 < 10);
  ramjet::transform_if(policy, x.begin(), x.end(), y.begin(), y.begin(), out.begin(), _1 - _2,
                       _1 < 5);
  CHECK(test::mismatch(out, test::tabulate(n, [&](test::index i) {
                         return b[i] < 5 ? a[i] - b[i] : b[i] < 10 || a[i] < 20 ? -a[i] : -1;
                       })) == -1);
}

TEST_EVERY_POLICY("gather and scatter, which touch no index that the stencil rules out") {
  const auto items = test::random_items<int>(n);
  auto places = test::tabulate(n, [](test::index i) { return static_cast<int>(i * 7 % n); });
  const auto gathered = test::tabulate(n, [&](test::index i) { return items[places[i]]; });
  const auto v = On::put(items);
  auto map = On::put(places);
  auto out = On::put(std::vector(n, -1));
  auto back = out;
  CHECK(ramjet::gather(On::policy(), map.begin(), map.end(), v.begin(), out.begin()) == out.end());
  CHECK(test::mismatch(out, gathered) == -1);
  ramjet::scatter(On::policy(), out.begin(), out.end(), map.begin(), back.begin());
  CHECK(test::mismatch(back, items) == -1);

  const auto stencil =
      On::put(test::tabulate(n, [](test::index i) { return static_cast<int>(i % 3); }));
  auto expected = items;
  for (int i = 0; i < n; i += 3) expected[std::exchange(places[i], INT_MIN)] = -1;
  map = places;
  out = back = std::vector(n, -1);
  CHECK(ramjet::gather_if(map.begin(), map.end(), stencil.begin(), v.begin(), out.begin()) ==
        out.end());
  CHECK(test::mismatch(out, test::tabulate(n, [&](test::index i) {
                         return i % 3 == 0 ? -1 : gathered[i];
                       })) == -1);
  ramjet::scatter_if(On::policy(), out.begin(), out.end(), map.begin(), stencil.begin(),
                     back.begin(), _1 > 0);
  CHECK(test::mismatch(back, expected) == -1);
}

TEST_EVERY_POLICY("the forms of replace") {
  const auto items = test::random_items<int>(n, 10);
  const auto marks = test::random_items<int>(n, 10, 2);
  const auto stencil = On::put(marks);
  const auto policy = On::policy();
  const auto expected = test::tabulate(n, [&](test::index i) {
    return marks[i] < 2 ? 30 : items[i] < 3 ? 20 : items[i] == 5 ? 10 : items[i];
  });

  auto v = On::put(items);
  auto out = On::put(std::vector(n, -1));
  auto spare = out;
  CHECK(ramjet::replace_copy(policy, v.begin(), v.end(), out.begin(), 5, 10) == out.end());
  ramjet::replace_copy_if(out.begin(), out.end(), spare.begin(), _1 < 3, 20);
  ramjet::replace_copy_if(policy, spare.begin(), spare.end(), stencil.begin(), out.begin(), _1 < 2,
                          30);
  CHECK(test::mismatch(out, expected) == -1);

  ramjet::replace(policy, v.begin(), v.end(), 5, 10);
  ramjet::replace_if(v.begin(), v.end(), _1 < 3, 20);
  ramjet::replace_if(policy, v.begin(), v.end(), stencil.begin(), _1 < 2, 30);
  CHECK(test::mismatch(v, expected) == -1);
}

TEST_EVERY_POLICY("reverse and swap_ranges") {
  for (const int size : {0, 1, 2, n - 1, n}) {
    INFO("size = ", size);
    const auto items = test::random_items<int>(size);
    const std::vector backwards(items.rbegin(), items.rend());
    auto v = On::put(items);
    auto w = On::put(std::vector(size, -1));
    CHECK(ramjet::reverse_copy(On::policy(), v.begin(), v.end(), w.begin()) == w.end());
    CHECK(ramjet::swap_ranges(On::policy(), v.begin(), v.end(), w.begin()) == w.end());
    CHECK(test::mismatch(v, backwards) == -1);
    ramjet::reverse(On::policy(), w.begin(), w.end());
    CHECK(test::mismatch(w, backwards) == -1);
    ramjet::reverse(On::policy(), w.rbegin(), w.rend());
    ramjet::reverse_copy(On::policy(), w.rbegin(), w.rend(), v.begin());
    CHECK(test::mismatch(v, items) == -1);
  }

  auto a = On::put(std::vector{1, 2, 3});
  auto b = On::put(std::vector{4.0, 5.0, 6.0});
  const auto both = ramjet::make_zip_iterator(a.begin(), b.begin());
  ramjet::reverse(both, both + 3);
  CHECK((a == std::vector{3, 2, 1} && b == std::vector{6.0, 5.0, 4.0}));
}

TEST_EVERY_POLICY("adjacent_difference, in place too") {
  for (const int size : {0, 1, 2, 129, n}) {
    INFO("size = ", size);
    const auto items = test::random_items<int>(size);
    auto expected = items;
    std::adjacent_difference(items.begin(), items.end(), expected.begin());
    auto v = On::put(items);
    auto out = On::put(std::vector(size, -1));
    CHECK(ramjet::adjacent_difference(On::policy(), v.begin(), v.end(), out.begin()) == out.end());
    CHECK(test::mismatch(out, expected) == -1);

    std::adjacent_difference(items.rbegin(), items.rend(), expected.rbegin(), 2 * _1 + _2);
    ramjet::adjacent_difference(v.rbegin(), v.rend(), v.rbegin(), 2 * _1 + _2);
    CHECK(test::mismatch(v, expected) == -1);
    std::adjacent_difference(expected.begin(), expected.end(), expected.begin());
    ramjet::adjacent_difference(On::policy(), v.begin(), v.end(), v.begin());
    CHECK(test::mismatch(v, expected) == -1);
  }
}

TEST_EVERY_POLICY("the uninitialized algorithms construct, and do not assign") {
  std::vector<generation> assigned(6);
  std::ranges::fill(assigned, generation{});
  auto v = On::put(assigned);
  const auto numbers = ramjet::make_transform_iterator(v.begin(), number_of{});
  ramjet::uninitialized_fill(On::policy(), v.begin(), v.begin() + 2, generation{});
  CHECK(ramjet::uninitialized_copy(v.begin(), v.begin() + 1, v.begin() + 5) == v.end());
  auto out = On::put(std::vector(7, 0));
  ramjet::uninitialized_fill_n(ramjet::uninitialized_copy_n(On::policy(), numbers, 6, out.begin()),
                               1, 9);
  CHECK(test::fetch(out) == std::vector{1, 1, 2, 2, 2, 1, 9});
}

TEST_EVERY_POLICY("shuffle gives the same order of all the items as on one thread") {
  for (const int size : {0, 1, 2, 256, 257, n}) {
    INFO("size = ", size);
    const auto items = test::tabulate(size, [](test::index i) { return static_cast<int>(i); });
    auto expected = items;
    ramjet::shuffle(expected.begin(), expected.end(), std::minstd_rand(3));
    auto v = On::put(items);
    auto out = v;
    std::minstd_rand generator(3);
    ramjet::shuffle_copy(v.begin(), v.end(), out.begin(), generator);
    ramjet::shuffle(On::policy(), v.begin(), v.end(), std::minstd_rand(3));
    CHECK(test::mismatch(v, expected) == -1);
    CHECK(test::mismatch(out, expected) == -1);
    CHECK((size < 256 || expected != items));
    std::ranges::sort(expected);
    CHECK(expected == items);
  }
}
