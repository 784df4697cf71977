#include <algorithm>
#include <bit>
#include <cmath>
#include <list>

#include "backends.h"
#include "exact.h"

namespace {

constexpr int many = test::simulated ? 20'011 : 1'000'003;

template <class On, class T>
T exact_sum(const std::vector<T>& items) {
  const auto v = On::put(items);
  return ramjet::reduce(On::policy().reproducible(), v.begin(), v.end());
}

// Alone the terms go one by one on the host, among others in batches, and among many through bins.
template <class On, class T>
void check_sum(const std::vector<T>& terms, T expected) {
  INFO(terms.front(), " ... ", terms.back(), " should give ", expected);
  CHECK(test::bits_of(exact_sum<On>(terms)) == test::bits_of(expected));
  for (const int size : {1000, test::simulated ? 1500 : 9000}) {
    std::vector<T> padded(size, T(-0.0));
    for (std::size_t i = 0; i < terms.size(); ++i) padded[333 * i + 7] = terms[i];
    CHECK(test::bits_of(exact_sum<On>(padded)) == test::bits_of(expected));
  }
}

template <class On, class T>
void check_edges() {
  using limits = std::numeric_limits<T>;
  const T inf = limits::infinity();
  const T nan = limits::quiet_NaN();
  const T most = limits::max();
  const T least = limits::denorm_min();
  const T half_step = limits::epsilon() / 2;
  const auto check = check_sum<On, T>;
  check({1e30F, 1, -1e30F}, 1);
  check({most, most, -most}, most);
  check({most, least, -most}, least);
  check({-most, -most}, -inf);
  check({most, std::ldexp(half_step, limits::max_exponent - 1)}, inf);
  check({most, std::ldexp(half_step, limits::max_exponent - 1), -least}, most);
  check({limits::min(), -least}, std::nextafter(limits::min(), T{0}));
  check({1, half_step}, 1);
  check({1, half_step, least}, 1 + 2 * half_step);
  check({-1 - 2 * half_step, -half_step}, -1 - 4 * half_step);
  check({inf, -most, 1}, inf);
  check({most, most, -inf}, -inf);
  check({inf, 1, -inf}, nan);
  check({1, -nan}, nan);
  check({T(-0.0), T(-0.0)}, T(-0.0));
  check({T(-0.0), 0}, 0);
  check({-1, 1}, 0);
  check({-least, least}, 0);
}

// The processor rounds a sum of two correctly. They are hidden among others that cancel.
template <class On, class T>
void check_against_hardware() {
  std::mt19937_64 random(5);
  constexpr int fields = 2 * std::numeric_limits<T>::max_exponent - 1;
  for (int trial = 0; trial < (test::simulated ? 25 : 1500); ++trial) {
    const auto lowest = static_cast<int>(random() % fields);
    const int highest =
        std::min(fields - 1, lowest + static_cast<int>(random() % (2 << trial % 11)));
    const auto next = [&] { return test::random_float<T>(random, lowest, highest); };
    const T a = next();
    const T b = next();
    const auto pairs = static_cast<int>(
        trial % 500 == 9 ? many / 2 : random() % (trial % 4 == 0 && !test::simulated ? 9000 : 700));
    INFO("trial ", trial, ": ", a, " + ", b);
    REQUIRE(test::bits_of(exact_sum<On>(test::hidden_in_noise<T>({a, b}, pairs, next))) ==
            test::bits_of<T>(a + b));
  }
}

// A level's total comes as near as it can to leaving its binade.
template <class On, class T>
void check_greatest_terms() {
  for (const int gap : {1, 19, 20, 21, 22, 23, 24, 44, 46, 47}) {
    const T small = std::ldexp(1 + std::numeric_limits<T>::epsilon(), -gap);
    std::vector<T> items(4096, std::nextafter(T{2}, T{0}));
    std::fill_n(items.begin() + 2048, 2048, -items[0]);
    items[1] = items[2049] = small;
    CHECK(exact_sum<On>(items) == 2 * small);
  }
}

// Each batch is wide, and nearly all its terms have one exponent and a full fraction.
template <class On, class T>
void check_many_alike() {
  const T full = std::nextafter(T{2}, T{0});
  std::vector<T> items(test::simulated ? 1 << 14 : 1 << 22, full);
  const std::size_t pairs = items.size() / 256;
  for (std::size_t i = 0; i < pairs; ++i) {
    items[256 * i] = std::numeric_limits<T>::max();
    items[256 * i + 1] = -items[256 * i];
  }
  CHECK(exact_sum<On>(items) == full * static_cast<T>(254 * pairs));
}

struct third {
  RAMJET_HOST_DEVICE double operator()(double x) const { return x * (1.0 / 3); }
};

}  // namespace

TEST_EVERY_POLICY("an exact sum is right at the edges of its type") {
  check_edges<On, float>();
  check_edges<On, double>();
}

TEST_EVERY_POLICY("an exact sum cancels over any range, and is rounded once") {
  check_against_hardware<On, float>();
  check_against_hardware<On, double>();
  check_greatest_terms<On, float>();
  check_greatest_terms<On, double>();
  check_many_alike<On, float>();
  check_many_alike<On, double>();
}

TEST_EVERY_POLICY("an exact sum of any size and alignment is that of integers") {
  std::minstd_rand random(3);
  const auto items =
      test::tabulate(many, [&](test::index) { return static_cast<float>(random()); });
  const auto v = On::put(items);
  auto wide = On::put(std::vector{0.0});
  const auto policy = On::policy().reproducible();
  for (const test::index n : test::edge_sizes(many - 3)) {
    const auto first = v.begin() + n % 4;
    const auto sum = n == 0 ? 0 : test::fold<std::int64_t>(items, n % 4, n % 4 + n);
    INFO("n = ", n);
    REQUIRE(ramjet::reduce(policy, first, first + n) == static_cast<float>(sum));
    ramjet::reduce_into(policy, first, first + n, wide.begin(), -7);
    REQUIRE(wide[0] == static_cast<double>(sum - 7));
  }
}

TEST_EVERY_POLICY("an exact sum takes init as a term, and products as they are rounded") {
  const auto policy = On::policy().reproducible();
  const auto v = On::put(std::vector{1e30F, 1.F});
  CHECK(ramjet::reduce(policy, v, -1e30F) == 1);
  CHECK(test::bits_of(ramjet::reduce(policy, v.begin(), v.begin(), -0.F)) == test::bits_of(-0.F));

  // A fused multiply-add would keep the products' low bits.
  std::mt19937_64 random(8);
  auto items =
      test::tabulate(999, [&](auto) { return test::random_float<double>(random, 1020, 1030); });
  auto others = std::vector(items.size(), 1.0 / 3);
  for (int i = 0; i < 999; ++i) {
    items.push_back(-third{}(items[i]));
    others.push_back(1);
  }
  const auto a = On::put(items);
  const auto b = On::put(others);
  CHECK(ramjet::inner_product(policy, a, b.begin(), 1e-300) == 1e-300);
  CHECK(ramjet::transform_reduce(policy, a.begin(), a.begin() + 999, third{}, 0.0,
                                 ramjet::plus<>{}) ==
        -ramjet::reduce(policy, a.begin() + 999, a.end()));
}

TEST_EVERY_POLICY("a reproducible policy serves calls whose order cannot show") {
  const auto policy = On::policy().reproducible();
  auto v = On::put(std::vector{3, 1, 2});
  ramjet::inclusive_scan(policy, v.begin(), v.end(), v.begin());
  CHECK(ramjet::reduce(policy, v) == 3 + 4 + 6);
}

TEST_CASE("a policy stays reproducible through each of its options") {
  const auto is_reproducible = []<class P>(const P&) {
    return ramjet::detail::instance_of<P, ramjet::reproducible_policy>;
  };
  const std::allocator<char> heap;
  auto* const stream =
      reinterpret_cast<CUstream_st*>(std::uintptr_t{1});  // NOLINT(performance-no-int-to-ptr)
  const auto first = ramjet::device_policy{}.reproducible()(heap).on(stream).async();
  const auto last = ramjet::device_policy{}.on(stream)(heap).async().reproducible();
  static_assert(std::same_as<decltype(first), decltype(last)>);
  CHECK((is_reproducible(first) && first.plain.stream == stream && !first.plain.waits));
  const auto team = ramjet::host_policy{}.reproducible()(heap).threads(3).reproducible();
  CHECK((is_reproducible(team) && team.plain.thread_count == 3 && &team.plain.allocator == &heap));
  static_assert(!std::convertible_to<decltype(first), const ramjet::device_policy&>);
  static_assert(!std::convertible_to<decltype(team), const ramjet::host_policy&>);

  const std::list<float> items(1001, 0.1F);
  CHECK(ramjet::reduce(ramjet::seq.reproducible(), items) == static_cast<float>(1001.0 * 0.1F));
}
