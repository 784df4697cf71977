#pragma once

#include "backends.h"
#include "reference.h"

namespace test {

// Runs reduce_by_key on `keys_first`, whose keys are `keys`, and compares both outputs with the
// reference. Each output has one spare item, which must stay as it was.
template <class On, class Acc, class Keys, class Key, class T, class Op = ramjet::plus<>>
void check_by_key(Keys keys_first, const std::vector<Key>& keys, const std::vector<T>& items,
                  Op op = {}) {
  auto [run_keys, totals] = test::fold_runs<Acc>(keys, items, op);
  const index runs = std::ssize(run_keys);
  run_keys.push_back(static_cast<Key>(111));
  totals.push_back(static_cast<Acc>(items.back()));
  auto keys_out = On::put(std::vector(runs + 1, run_keys.back()));
  auto out = On::put(std::vector(runs + 1, totals.back()));
  const auto v = On::put(items);
  const auto ends =
      ramjet::reduce_by_key(On::policy(), keys_first, keys_first + std::ssize(keys), v.begin(),
                            keys_out.begin(), out.begin(), ramjet::equal_to<>{}, op);
  REQUIRE(ends.first - keys_out.begin() == runs);
  REQUIRE(ends.second - out.begin() == runs);
  REQUIRE(test::mismatch(keys_out, run_keys) == -1);
  REQUIRE(test::mismatch(out, totals) == -1);
}

template <class On, class Acc, class Key, class T, class Op = ramjet::plus<>>
void check_stored_keys(const std::vector<Key>& keys, const std::vector<T>& items, Op op = {}) {
  const auto stored = On::put(keys);
  test::check_by_key<On, Acc>(stored.begin(), keys, items, op);
}

}  // namespace test
