// What only the host back end promises.
#include <list>
#include <memory>
#include <string>

#include "by_key.h"

TEST_EVERY_POLICY("strings reduce in order") {
  const auto words = test::tabulate(70'000, [](test::index i) {
    return std::string(i % 97 == 0 ? 1 : 0, static_cast<char>('a' + i % 26));
  });
  const auto v = On::put(words);
  CHECK(ramjet::reduce(On::policy(), v.begin(), v.end(), std::string(">")) ==
        ">" + test::fold<std::string>(words, 0, std::ssize(words)));
  test::check_stored_keys<On, std::string>(test::random_runs(std::ssize(words), 500), words);

  const std::vector<int> starts{0, 0, 5, 69'000};
  const auto offsets = On::put(starts);
  auto out = On::put(std::vector<std::string>(3));
  ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK(test::fetch(out) == test::fold_segments(words, starts, std::string()));
  ramjet::reduce_columns(On::policy(), v.begin(), 2, 3, out.begin(), std::string(">"));
  CHECK(test::fetch(out) == std::vector<std::string>{">a", ">", ">"});
  out = v;
  ramjet::inclusive_scan(On::policy(), out.begin(), out.end(), out.begin());
  CHECK(out.back() == test::fold<std::string>(words, 0, std::ssize(words)));
}

TEST_CASE("under seq a user's operator folds from the left") {
  const auto bracket = [](const std::string& a, const std::string& b) { return "(" + a + b + ")"; };
  const std::vector<std::string> items{"a", "b", "c", "d"};
  CHECK(ramjet::reduce(items.begin(), items.end(), std::string("0"), bracket) == "((((0a)b)c)d)");
  std::vector<std::string> rows(2);
  ramjet::reduce_rows(items.begin(), 2, 2, rows.begin(), std::string("0"), bracket);
  CHECK(rows == std::vector<std::string>{"((0a)b)", "((0c)d)"});
  ramjet::reduce_columns(items.begin(), 2, 2, rows.begin(), std::string("0"), bracket);
  CHECK(rows == std::vector<std::string>{"((0a)c)", "((0b)d)"});
  rows.resize(4);
  ramjet::exclusive_scan(items.begin(), items.end(), rows.begin(), std::string("0"), bracket);
  CHECK(rows == std::vector<std::string>{"0", "(0a)", "((0a)b)", "(((0a)b)c)"});
}

TEST_CASE_TEMPLATE("lists and inserters work on the host", On, test::on_seq, test::on_host) {
  std::list<int> items(5);
  ramjet::sequence(On::policy(), items.begin(), items.end(), 1);
  CHECK(ramjet::inner_product(On::policy(), items.begin(), items.end(), items.rbegin(), 0) == 35);

  const std::list<char> keys{'a', 'a', 'b', 'b', 'b'};
  std::string run_keys;
  std::vector<int> sums;
  ramjet::reduce_by_key(On::policy(), keys.begin(), keys.end(), items.begin(),
                        std::back_inserter(run_keys), std::back_inserter(sums));
  CHECK(run_keys == "ab");
  CHECK(sums == std::vector{3, 12});

  ramjet::exclusive_scan_by_key(On::policy(), keys.begin(), keys.end(), items.begin(),
                                std::back_inserter(sums));
  CHECK(sums == std::vector{3, 12, 0, 1, 0, 3, 7});
  CHECK(ramjet::inclusive_scan(On::policy(), items.begin(), items.end(), items.begin()) ==
        items.end());
  CHECK(items == std::list{1, 3, 6, 10, 15});
}

TEST_CASE("host_vector keeps objects, and destroys each once") {
  const auto counted = std::make_shared<int>(0);
  {
    ramjet::host_vector<std::shared_ptr<int>> v(5, counted);
    v.insert(v.begin() + 1, 20, counted);
    v.erase(v.begin(), v.begin() + 10);
    v.resize(30);
    CHECK(counted.use_count() == 16);
  }
  CHECK(counted.use_count() == 1);

  ramjet::host_vector<std::unique_ptr<int>> owners(2);
  owners.insert(owners.begin(), std::make_unique<int>(4));
  CHECK(*owners[0] == 4);
}

// Gives the algorithm a range whose ends are the wrong way round.
#define CHECK_NAMES_ITSELF(algorithm, ...)                                      \
  CHECK_THROWS_WITH(ramjet::algorithm(items.end(), items.begin(), __VA_ARGS__), \
                    "ramjet::" #algorithm ": `last` comes before `first`")

TEST_CASE("algorithms that share their code each give their own name in an error") {
  std::vector<int> items(2);
  const auto out = items.begin();
  const auto odd = [](int x) { return x % 2 != 0; };
  CHECK_NAMES_ITSELF(count, 0);
  CHECK_NAMES_ITSELF(count_if, odd);
  CHECK_NAMES_ITSELF(remove, 0);
  CHECK_NAMES_ITSELF(remove_if, odd);
  CHECK_NAMES_ITSELF(remove_if, out, odd);
  CHECK_NAMES_ITSELF(remove_copy, out, 0);
  CHECK_NAMES_ITSELF(remove_copy_if, out, odd);
  CHECK_NAMES_ITSELF(remove_copy_if, out, out, odd);
  CHECK_NAMES_ITSELF(partition, odd);
  CHECK_NAMES_ITSELF(partition, out, odd);
  CHECK_NAMES_ITSELF(stable_partition, odd);
  CHECK_NAMES_ITSELF(stable_partition, out, odd);
  CHECK_NAMES_ITSELF(partition_copy, out, out, odd);
  CHECK_NAMES_ITSELF(partition_copy, out, out, out, odd);
  CHECK_NAMES_ITSELF(stable_partition_copy, out, out, odd);
  CHECK_NAMES_ITSELF(stable_partition_copy, out, out, out, odd);
  CHECK_NAMES_ITSELF(unique, std::equal_to<>{});
  CHECK_NAMES_ITSELF(unique_copy, out);
  CHECK_NAMES_ITSELF(unique_by_key, out);
  CHECK_NAMES_ITSELF(unique_by_key_copy, out, out, out);
  CHECK_NAMES_ITSELF(replace, 0, 1);
  CHECK_NAMES_ITSELF(replace_if, odd, 1);
  CHECK_NAMES_ITSELF(replace_copy, out, 0, 1);
  CHECK_NAMES_ITSELF(replace_copy_if, out, odd, 1);
  CHECK_NAMES_ITSELF(is_sorted, std::less<>{});
  CHECK_NAMES_ITSELF(is_sorted_until, std::less<>{});
  CHECK_NAMES_ITSELF(fill, 0);
  CHECK_NAMES_ITSELF(for_each, odd);
  CHECK_NAMES_ITSELF(copy, out);
  CHECK_NAMES_ITSELF(uninitialized_copy, out);
  CHECK_NAMES_ITSELF(uninitialized_fill, 0);
}
