// Items, iterators and functors that only the host can take.
#include <algorithm>
#include <forward_list>
#include <iterator>
#include <list>
#include <map>
#include <numeric>
#include <string>

#include "backends.h"
#include "samples.h"

namespace {

using ramjet::placeholders::_1;

struct swappable {
  std::string name;
  int swaps = 0;

  friend void swap(swappable& a, swappable& b) noexcept {
    a.name.swap(b.name);
    ++a.swaps;
  }
};

}  // namespace

TEST_EVERY_POLICY("strings can be selected, searched and moved") {
  auto words = test::tabulate(70'000, [](test::index i) {
    return std::string(20, static_cast<char>('a' + i * i / 5 % 26));
  });
  auto v = On::put(words);
  const auto early = [](const std::string& word) { return word[0] < 'k'; };
  CHECK(ramjet::max_element(On::policy(), v) - v.begin() ==
        std::ranges::max_element(words) - words.begin());
  CHECK(ramjet::count(On::policy(), v, words[9]) == std::ranges::count(words, words[9]));
  ramjet::reverse(On::policy(), v.begin(), v.end());
  ramjet::stable_partition(On::policy(), v, early);
  v.erase(ramjet::unique(On::policy(), v), v.end());
  std::ranges::reverse(words);
  std::ranges::stable_partition(words, early);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  CHECK(test::mismatch(v, words) == -1);
}

TEST_EVERY_POLICY("generate calls its generator in order, on one thread") {
  auto v = On::put(std::vector(200'000, 0));
  ramjet::generate(On::policy(), v.begin(), v.end(), [next = 0]() mutable { return next++; });
  CHECK(ramjet::equal(On::policy(), v, ramjet::counting_iterator<int>(0)));
}

TEST_CASE("with no policy, a functor keeps its state from item to item") {
  std::vector v(4, 1);
  ramjet::for_each(v.begin(), v.end(), [sum = 0](int& x) mutable { x = sum += x; });
  CHECK(v == std::vector{1, 2, 3, 4});
  v.erase(ramjet::remove_if(v, [seen = 0](int /*x*/) mutable { return seen++ == 1; }), v.end());
  CHECK(v == std::vector{1, 3, 4});
}

TEST_CASE("lists and inserters") {
  std::forward_list items{1, 1, 4, 2, 2, 7};
  std::vector<int> odd;
  std::list<int> even;
  ramjet::partition_copy(ramjet::host, items, std::back_inserter(odd), std::front_inserter(even),
                         _1 % 2);
  ramjet::unique_copy(items, std::back_inserter(odd));
  ramjet::adjacent_difference(even.begin(), even.end(), std::back_inserter(odd));
  CHECK(odd == std::vector{1, 1, 7, 1, 4, 2, 7, 2, 0, 2});
  CHECK(*ramjet::stable_partition(items, _1 > 1) == 1);
  CHECK(*ramjet::is_sorted_until(items) == 2);
  CHECK(*ramjet::max_element(items) == 7);
  ramjet::reverse(even.begin(), even.end());
  CHECK(even == std::list{4, 2, 2});
}

TEST_CASE("swap_ranges uses a type's own swap") {
  std::vector<swappable> v{{"a"}, {"b"}};
  ramjet::swap_ranges(v.begin(), v.begin() + 1, v.begin() + 1);
  CHECK((v[0].name == "b" && v[0].swaps == 1));
}

TEST_CASE("a pointer among the values does not choose the policy") {
  ramjet::device_vector<int> target(1);
  const std::vector pointers{ramjet::device_ptr<int>(), target.data()};
  CHECK(ramjet::find(pointers.begin(), pointers.end(), target.data()) == pointers.begin() + 1);
}

TEST_CASE("std::swap stays unambiguous for our iterators") {
  ramjet::counting_iterator<int> a(1);
  ramjet::counting_iterator<int> b(2);
  using std::swap;
  swap(a, b);
  CHECK(*a == 2);
}

TEST_CASE("shuffle makes every order equally often") {
  std::minstd_rand generator(1);
  std::map<std::vector<int>, int> seen;
  constexpr int each = 200;
  for (int round = 0; round < 120 * each; ++round) {
    std::vector v{0, 1, 2, 3, 4};
    ramjet::shuffle(v.begin(), v.end(), generator);
    ++seen[v];
  }
  double chi_squared = 0;
  for (const auto& [order, count] : seen)
    chi_squared += (count - each) * (count - each) / double{each};
  CHECK(seen.size() == 120);
  CHECK(chi_squared < 173);  // 119 degrees of freedom pass this once in a thousand
}
