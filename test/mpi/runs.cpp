#include "parts.h"

using test::affine;

namespace {

constexpr affine start{5, 6};

// What one process writes for runs between these offsets.
std::vector<affine> scanned(bool inclusive, const std::vector<affine>& maps,
                            const std::vector<int>& offsets, std::optional<affine> init) {
  return test::scan_segments(inclusive, maps, offsets, maps, init, test::then{});
}

// Calls f(split, keys, offsets). Keys 2k and 2k + 1 are in one run.
template <class F>
void for_each_keying(F f) {
  test::for_each_split([&](test::index n, const test::split& split) {
    for (const test::index longest : {test::index{1}, test::index{4}, n / 2 + 1, 99 * n + 1}) {
      INFO("runs of up to ", longest);
      auto keys = test::random_runs(n, longest, static_cast<unsigned>(longest + 77));
      const auto offsets = test::offsets_of_runs(keys);
      for (test::index i = 0; i < n; ++i) keys[i] = 2 * keys[i] + static_cast<int>(i % 3 == 1);
      f(split, keys, offsets);
    }
  });
}

}  // namespace

TEST_OVER_RANKS("scans over ranks are those of one process") {
  const auto policy = test::over<On>();
  test::for_each_split([&](test::index n, const test::split& split) {
    const std::vector<int> whole{0, static_cast<int>(n)};
    const auto maps = test::affine_maps(n);
    auto v = On::put(split.part(maps));
    auto out = v;
    CHECK(ramjet::inclusive_scan(policy, v.begin(), v.end(), out.begin(), test::compose{}) ==
          out.end());
    CHECK(test::mismatch(out, split.part(scanned(true, maps, whole, {}))) == -1);
    ramjet::inclusive_scan(policy, v.begin(), v.end(), out.begin(), start, test::compose{});
    CHECK(test::mismatch(out, split.part(scanned(true, maps, whole, start))) == -1);
    ramjet::exclusive_scan(policy, v.begin(), v.end(), v.begin(), start, test::compose{});
    CHECK(test::mismatch(v, split.part(scanned(false, maps, whole, start))) == -1);

    // These sums outgrow the items' type.
    auto ints = test::random_items<int>(n, 40'000);
    const auto a = On::put(split.part(ints));
    auto sums = On::put(std::vector<std::int64_t>(a.size()));
    const auto check = [&](bool inclusive, std::int64_t init) {
      const std::vector<std::int64_t> room(n);
      const auto expected = test::scan_segments(inclusive, ints, whole, room, init);
      CHECK(test::mismatch(sums, split.part(expected)) == -1);
    };
    ramjet::exclusive_scan(policy, a.begin(), a.end(), sums.begin());
    check(false, 0);
    for (int& x : ints) x *= x;
    const ramjet::plus<> plus;
    ramjet::transform_inclusive_scan(policy, a.begin(), a.end(), sums.begin(), test::square{},
                                     plus);
    check(true, 0);
    ramjet::transform_inclusive_scan(policy, a.begin(), a.end(), sums.begin(), test::square{}, 7,
                                     plus);
    check(true, 7);
    ramjet::transform_exclusive_scan(policy, a.begin(), a.end(), sums.begin(), test::square{}, 7,
                                     plus);
    check(false, 7);
  });
}

TEST_OVER_RANKS("a scan by key carries on a run from earlier ranks") {
  for_each_keying([](const test::split& split, const auto& keys, const auto& offsets) {
    const auto maps = test::affine_maps(std::ssize(keys));
    const auto k = On::put(split.part(keys));
    auto v = On::put(split.part(maps));
    auto out = v;
    CHECK(ramjet::inclusive_scan_by_key(test::over<On>(), k.begin(), k.end(), v.begin(),
                                        out.begin(), test::same_half{},
                                        test::compose{}) == out.end());
    CHECK(test::mismatch(out, split.part(scanned(true, maps, offsets, {}))) == -1);
    ramjet::exclusive_scan_by_key(test::over<On>(), k.begin(), k.end(), v.begin(), v.begin(), start,
                                  test::same_half{}, test::compose{});
    CHECK(test::mismatch(v, split.part(scanned(false, maps, offsets, start))) == -1);
  });
}

TEST_OVER_RANKS("reduce_by_key gives a run to the rank where it starts") {
  for_each_keying([](const test::split& split, const auto& keys, const auto& offsets) {
    const auto maps = test::affine_maps(std::ssize(keys));
    std::vector<int> first_keys;
    std::vector<affine> composed;
    for (std::size_t run = 0; run + 1 < offsets.size(); ++run) {
      if (offsets[run] < split.begin() || offsets[run] >= split.end()) continue;
      first_keys.push_back(keys[offsets[run]]);
      composed.push_back(test::fold<affine>(maps, offsets[run], offsets[run + 1], test::then{}));
    }
    // The outputs have just enough room, which may be none.
    const auto k = On::put(split.part(keys));
    const auto v = On::put(split.part(maps));
    auto k_out = On::put(std::vector<int>(first_keys.size(), -1));
    auto v_out = On::put(std::vector<affine>(first_keys.size()));
    const auto ends = ramjet::reduce_by_key(test::over<On>(), k, v.begin(), k_out.begin(),
                                            v_out.begin(), test::same_half{}, test::compose{});
    CHECK((ends.first == k_out.end() && ends.second == v_out.end()));
    CHECK(test::mismatch(k_out, first_keys) == -1);
    CHECK(test::mismatch(v_out, composed) == -1);
  });
}

TEST_OVER_RANKS("rows that cross ranks are summed in the output's type") {
  constexpr int cols = 7;
  for (const test::split& split : test::splits_of(3 * cols)) {
    const auto rows =
        ramjet::make_transform_iterator(ramjet::counting_iterator<test::index>(0),
                                        ramjet::linear_index_to_row_index<test::index>(cols));
    const auto v = On::put(split.part(std::vector<std::uint8_t>(3 * cols, 200)));
    const auto own = (split.end() + cols - 1) / cols - (split.begin() + cols - 1) / cols;
    auto sums = On::put(std::vector<int>(own));
    ramjet::reduce_by_key(test::over<On>(), rows + split.begin(), rows + split.end(), v.begin(),
                          ramjet::make_discard_iterator(), sums.begin());
    CHECK(test::mismatch(sums, std::vector<int>(own, 200 * cols)) == -1);
  }
}
