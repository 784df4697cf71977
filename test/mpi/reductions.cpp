#include <cmath>

#include "exact.h"
#include "parts.h"

using test::affine;

namespace {

struct is_under {
  int limit;

  RAMJET_HOST_DEVICE bool operator()(int x) const { return x < limit; }
};

}  // namespace

TEST_OVER_RANKS("sums and counts over ranks are those of one process") {
  const auto policy = test::over<On>();
  test::for_each_split([&](test::index n, const test::split& split) {
    const auto items = test::random_items<int>(n);
    const auto v = On::put(split.part(items));
    const auto total = [&](auto term) {
      std::int64_t sum = 0;
      for (const int item : items) sum += term(item);
      return sum;
    };
    const auto sum = total(std::identity{});
    const auto squares = total(test::square{});
    CHECK(ramjet::reduce(policy, v) == sum);
    CHECK(ramjet::reduce(policy, v.begin(), v.end(), 5) == sum + 5);
    CHECK(ramjet::inner_product(policy, v, v.begin(), 1) == squares + 1);
    CHECK(ramjet::transform_reduce(policy, v, test::square{}, 1, ramjet::plus<>{}) == squares + 1);
    auto out = On::put(std::vector{-1});
    ramjet::reduce_into(policy, v, out.begin(), 5);
    CHECK(out[0] == sum + 5);

    CHECK(ramjet::count(policy, v, 71) == total([](int x) { return x == 71; }));
    for (const is_under test : {is_under{0}, is_under{50}, is_under{100}}) {
      const auto under = total(test);
      CHECK(ramjet::count_if(policy, v, test) == under);
      CHECK(ramjet::all_of(policy, v, test) == (under == n));
      CHECK(ramjet::any_of(policy, v, test) == (under > 0));
      CHECK(ramjet::none_of(policy, v, test) == (under == 0));
    }
  });
}

TEST_OVER_RANKS("an operator that does not commute gets the ranks in order") {
  test::for_each_split([](test::index n, const test::split& split) {
    // The first is the init.
    const auto maps = test::affine_maps(n + 1);
    const auto v = On::put(split.part(std::vector(maps.begin() + 1, maps.end())));
    CHECK(ramjet::reduce(test::over<On>(), v, maps[0], test::compose{}) ==
          test::fold<affine>(maps, 0, n + 1, test::then{}));
  });
}

TEST_OVER_RANKS("an exact sum is the same for any number of ranks") {
  const auto policy = test::over<On>().reproducible();
  std::mt19937_64 random(1);
  const auto wide = [&] { return test::random_float<double>(random, 0, 2046); };
  const auto items = test::hidden_in_noise<double>({1, 0x1p-53, 0x1p-1074}, 3000, wide);
  for (const test::split& split : test::splits_of(std::ssize(items))) {
    const auto v = On::put(split.part(items));
    CHECK(ramjet::reduce(policy, v) == 1 + 0x1p-52);
    CHECK(ramjet::reduce(policy, v, -1) == 0x1p-53);
  }

  constexpr double inf = std::numeric_limits<double>::infinity();
  for (const test::split& split : test::splits_of(2)) {
    const auto sum = [&](double a, double b) {
      return ramjet::reduce(policy, On::put(split.part(std::vector{a, b})));
    };
    CHECK(std::isnan(sum(inf, -inf)));
    CHECK(sum(-1e308, -1e308) == -inf);
    CHECK(std::signbit(sum(-0.0, -0.0)));
    CHECK(!std::signbit(sum(-0.0, 0.0)));
  }
}

TEST_OVER_RANKS("the extrema over ranks are the first that win") {
  const auto policy = test::over<On>();
  test::for_each_split([&](test::index n, const test::split& split) {
    auto items = test::random_items<float>(n, 17);
    const auto check = [&](const auto& found, std::vector<float>::iterator expected) {
      CHECK(found.has_value() == (n > 0));
      if (!found) return;
      CHECK(found->index == expected - items.begin());
      CHECK(test::bits_of(found->value) == test::bits_of(*expected));
      CHECK(split.cuts[found->rank] + found->local_index == found->index);
      CHECK(found->index < split.cuts[found->rank + 1]);
    };
    const auto v = On::put(split.part(items));
    const auto [least, greatest] = ramjet::minmax_element(policy, v);
    check(least, std::ranges::min_element(items));
    check(greatest, std::ranges::max_element(items));
    check(ramjet::max_element(policy, v, test::by_last_digit{}),
          std::ranges::max_element(items, {}, [](float x) { return std::fmod(x, 10); }));

    if (n > 0) items[n / 2] = items[n - 1] = std::numeric_limits<float>::quiet_NaN();
    check(ramjet::min_element(policy, On::put(split.part(items))), items.begin() + n / 2);
  });
}

TEST_OVER_RANKS("reduce_columns over ranks gives every rank every column") {
  for (const test::index cols : {0, 1, 4, 1001}) {
    for (const test::index rows : {0, 1, 9}) {
      const auto bytes = test::random_items<std::uint8_t>(rows * cols, 256);
      const auto maps = test::affine_maps(rows * cols);
      std::vector<int> sums(cols);
      std::vector<affine> composed(cols, {3, 4});
      for (test::index i = 0; i < rows * cols; ++i) {
        sums[i % cols] += bytes[i];
        composed[i % cols] = test::then{}(composed[i % cols], maps[i]);
      }
      for (const test::split& split : test::splits_of(rows)) {
        INFO(rows, " x ", cols, ", from row ", split.begin(), " to ", split.end());
        const test::index own = split.end() - split.begin();
        const auto a = On::put(split.part(bytes, cols));
        auto a_out = On::put(std::vector(cols, -1));
        CHECK(ramjet::reduce_columns(test::over<On>(), a.begin(), own, cols, a_out.begin()) ==
              a_out.end());
        CHECK(test::mismatch(a_out, sums) == -1);

        const auto b = On::put(split.part(maps, cols));
        auto b_out = On::put(std::vector<affine>(cols));
        ramjet::reduce_columns(test::over<On>(), b.begin(), own, cols, b_out.begin(), affine{3, 4},
                               test::compose{});
        CHECK(test::mismatch(b_out, composed) == -1);
      }
    }
  }
}
