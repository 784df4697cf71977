// reduce_by_unsorted_key, against a stable sort and a plain loop.
#include "refusals.h"
#include "sorted.h"

namespace {

constexpr test::index many = test::many;
// The GPU sorts a much shorter input, however few its keys.
constexpr test::index enough = 17'001;

// Each of `distinct` keys, which differ in every digit, turns up at least once if n allows.
std::vector<int> scattered_keys(test::index n, test::index distinct) {
  auto keys = test::tabulate(n, [=](test::index i) {
    return static_cast<int>(static_cast<unsigned>(i % distinct) * 2'654'435'761U);
  });
  std::shuffle(keys.begin(), keys.end(), std::minstd_rand(1));
  return keys;
}

// Each group's first key, and its total.
template <class Acc, class Key, class T, class Op, class Less = std::less<>>
std::pair<std::vector<Key>, std::vector<Acc>> groups_of(const std::vector<Key>& keys,
                                                        const std::vector<T>& items, Op op,
                                                        Less less = {}) {
  std::pair<std::vector<Key>, std::vector<Acc>> groups;
  for (const int i : test::sorting_order(keys, less)) {
    if (groups.first.empty() || less(groups.first.back(), keys[i])) {
      groups.first.push_back(keys[i]);
      groups.second.push_back(static_cast<Acc>(items[i]));
    } else {
      groups.second.back() = op(groups.second.back(), static_cast<Acc>(items[i]));
    }
  }
  return groups;
}

// Each output has one spare item, which must stay as it was.
template <class On, class Acc, class Key, class T, class Op = ramjet::plus<>,
          class Less = std::less<>>
void check_groups(const std::vector<Key>& keys, const std::vector<T>& items, Op op = {},
                  Less less = {}) {
  auto [group_keys, totals] = groups_of<Acc>(keys, items, op, less);
  const test::index groups = std::ssize(totals);
  INFO("n = ", keys.size(), ", groups = ", groups);
  group_keys.push_back(111);
  totals.push_back(items.empty() ? Acc{} : static_cast<Acc>(items.back()));
  const auto k = On::put(keys);
  const auto v = On::put(items);
  auto keys_out = On::put(std::vector(groups + 1, group_keys.back()));
  auto out = On::put(std::vector(groups + 1, totals.back()));
  const auto ends = ramjet::reduce_by_unsorted_key(On::policy(), k.begin(), k.end(), v.begin(),
                                                   keys_out.begin(), out.begin(), op);
  REQUIRE(ends.first - keys_out.begin() == groups);
  REQUIRE(ends.second - out.begin() == groups);
  REQUIRE(test::bit_mismatch(keys_out, group_keys) == -1);
  REQUIRE(test::mismatch(out, totals) == -1);
  REQUIRE(test::bit_mismatch(k, keys) == -1);
  REQUIRE(test::mismatch(v, items) == -1);
}

// The sums of items that start `shift` into their vectors.
template <class On>
std::vector<float> sums_at(int shift, const std::vector<float>& keys,
                           const std::vector<float>& items) {
  const auto k = On::put(test::joined(std::vector(shift, 0.0F), keys));
  const auto v = On::put(test::joined(std::vector(shift, 0.0F), items));
  auto keys_out = On::put(keys);
  auto out = On::put(items);
  out.erase(ramjet::reduce_by_unsorted_key(On::policy(), k.begin() + shift, k.end(),
                                           v.begin() + shift, keys_out.begin(), out.begin())
                .second,
            out.end());
  return test::fetch(out);
}

}  // namespace

TEST_EVERY_POLICY("reduce_by_unsorted_key takes few keys or many") {
  for (const test::index n : {0, 1, 2, 33, 1000}) {
    for (const test::index distinct : {7, 1000})
      check_groups<On, int>(scattered_keys(n, distinct), test::random_items<int>(n));
  }
  const auto items = test::random_items<int>(many);
  for (const test::index distinct :
       {test::index{1}, test::index{7}, test::index{1024}, test::index{1025}, many})
    check_groups<On, int>(scattered_keys(many, distinct), items);

  // Keys that are dense, that are few in each part but many in all, and that are many only at the
  // end.
  check_groups<On, int>(test::random_items<int>(many, 1024, 2), items);
  check_groups<On, int>(
      test::tabulate(many, [](test::index i) { return static_cast<int>(-i * 3000 / many); }),
      items);
  check_groups<On, int>(test::joined(scattered_keys(many - 3000, 5), test::numbered(3000)), items);
}

TEST_EVERY_POLICY("reduce_by_unsorted_key keeps the order of each key's values") {
  for (const test::index distinct : {1, 7, 1024, 5000})
    check_groups<On, test::affine>(scattered_keys(many, distinct), test::affine_maps(many),
                                   test::then{});
}

// On the GPU, lanes that share a key then find each other by ballots, more of them for more keys.
TEST_EVERY_POLICY("reduce_by_unsorted_key takes totals of less than a word") {
  for (const test::index distinct : {7, 200, 1000})
    check_groups<On, std::int16_t>(scattered_keys(enough, distinct),
                                   test::random_bits<std::int16_t>(enough),
                                   ramjet::maximum<std::int16_t>{});
}

TEST_EVERY_POLICY("all NaNs are one key, and so are 0 and -0") {
  constexpr test::index n = enough;
  const auto awkward = test::awkward_floats<float>(n);
  const auto items = test::random_items<float>(n);
  for (const auto& keys : {awkward, test::gathered(awkward, test::random_items<int>(n, 900))})
    check_groups<On, float>(keys, items, ramjet::plus<>{}, test::nan_last<>{});
}

TEST_EVERY_POLICY("reduce_by_unsorted_key gives the same bits each time, at any address") {
  constexpr test::index n = std::max(enough, many / 2);
  const auto items = test::random_floats(n);
  for (const unsigned distinct : {7, 3000}) {
    const auto keys = test::random_items<float>(n, distinct, 2);
    const auto first = sums_at<On>(0, keys, items);
    for (const int shift : {0, 1})
      CHECK(test::bit_mismatch(sums_at<On>(shift, keys, items), first) == -1);
  }
}

TEST_EVERY_POLICY("reduce_by_unsorted_key sums floats accurately") {
  // One running sum of these is out by 0.02% after 30,000 terms, and by 1% after a million.
  const auto sums = sums_at<On>(0, std::vector(many, 1.0F), std::vector(many, 0.1F));
  CHECK(sums.at(0) == doctest::Approx(0.1 * many).epsilon(2e-5));
}

TEST_EVERY_POLICY("reduce_by_unsorted_key takes a zip of keys, and widens its sums") {
  for (const unsigned minors : {3, 250}) {
    constexpr test::index n = enough;
    const auto major = test::random_items<std::int16_t>(n, 20, 2);
    const auto minor = test::random_items<std::uint8_t>(n, minors, 3);
    const auto items = test::random_items<std::uint8_t>(n, 256);
    const auto [group_keys, totals] = groups_of<int>(
        test::tabulate(n, [&](test::index i) { return std::pair(major[i], minor[i]); }), items,
        std::plus<>{});
    const test::index groups = std::ssize(totals);

    const auto a = On::put(major);
    const auto b = On::put(minor);
    const auto v = On::put(items);
    auto a_out = On::put(std::vector<std::int16_t>(groups));
    auto b_out = On::put(std::vector<std::uint8_t>(groups));
    auto out = On::put(std::vector<int>(groups));
    const auto keys = ramjet::make_zip_iterator(a.begin(), b.begin());
    CHECK(ramjet::reduce_by_unsorted_key(keys, keys + n, v.begin(),
                                         ramjet::make_zip_iterator(a_out.begin(), b_out.begin()),
                                         out.begin())
              .second == out.end());
    CHECK(test::mismatch(out, totals) == -1);
    CHECK(test::mismatch(a_out, test::tabulate(groups, [&](test::index i) {
                           return group_keys[i].first;
                         })) == -1);
    CHECK(test::mismatch(b_out, test::tabulate(groups, [&](test::index i) {
                           return group_keys[i].second;
                         })) == -1);
  }
}

TEST_CASE("reduce_by_unsorted_key writes nothing if it cannot get its scratch" *
          doctest::skip(ramjet::detail::device_is_host)) {
  constexpr int n = enough;
  for (const int distinct : {7, n}) {
    const ramjet::device_vector<int> keys = scattered_keys(n, distinct);
    const ramjet::device_vector<int> values = test::random_items<int>(n);
    const std::vector untouched(2 * distinct, 111);
    ramjet::device_vector<int> out = untouched;
    test::check_each_refusal(
        [&](auto policy) {
          CHECK(ramjet::reduce_by_unsorted_key(policy, keys, values.begin(), out.begin(),
                                               out.begin() + distinct)
                    .second == out.end());
        },
        [&] { REQUIRE(test::mismatch(out, untouched) == -1); });
  }
}
