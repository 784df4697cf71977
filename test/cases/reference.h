// Plain serial loops that say what the algorithms should give.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "samples.h"

namespace test {

template <class Acc, class T, class Op = std::plus<>>
Acc fold(const std::vector<T>& items, index begin, index end, Op op = {}) {
  auto total = static_cast<Acc>(items[begin]);  // NOLINT(bugprone-signed-char-misuse): a number
  for (index i = begin + 1; i < end; ++i) total = op(total, static_cast<Acc>(items[i]));
  return total;
}

template <class Acc, class T, class Op = std::plus<>>
std::vector<Acc> fold_rows(const std::vector<T>& items, index start, index rows, index cols,
                           Op op = {}) {
  return test::tabulate(rows, [&](index row) {
    return test::fold<Acc>(items, start + row * cols, start + (row + 1) * cols, op);
  });
}

template <class Acc, class Key, class T, class Op = std::plus<>>
std::pair<std::vector<Key>, std::vector<Acc>> fold_runs(const std::vector<Key>& keys,
                                                        const std::vector<T>& items, Op op = {}) {
  std::pair<std::vector<Key>, std::vector<Acc>> runs;
  for (index begin = 0, end = 0; begin < std::ssize(keys); begin = end) {
    while (end < std::ssize(keys) && keys[end] == keys[begin]) ++end;
    runs.first.push_back(keys[begin]);
    runs.second.push_back(test::fold<Acc>(items, begin, end, op));
  }
  return runs;
}

// n keys in runs of 1 to `longest`. A key's value comes back in later runs.
template <class Key = int>
std::vector<Key> random_runs(index n, index longest, unsigned seed = 1) {
  std::minstd_rand random(seed);
  index left = 0;
  int key = 0;
  return test::tabulate(n, [&](index) {
    if (left-- == 0) {
      left = static_cast<index>(random()) % longest;
      key = (key + 1 + static_cast<int>(random() % 5)) % 101;
    }
    return static_cast<Key>(key);
  });
}

}  // namespace test
