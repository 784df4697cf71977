// Plain serial loops that say what the algorithms should give.
#pragma once

#include <climits>
#include <functional>
#include <optional>
#include <string>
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

// The reduction of `init` and each segment between offsets.
template <class Acc, class T, class Offset, class Op = std::plus<>>
std::vector<Acc> fold_segments(const std::vector<T>& items, const std::vector<Offset>& offsets,
                               const Acc& init, Op op = {}) {
  return test::tabulate(std::ssize(offsets) - 1, [&](index i) -> Acc {
    const auto begin = static_cast<index>(offsets[i]);
    const auto end = static_cast<index>(offsets[i + 1]);
    return begin == end ? init : op(init, test::fold<Acc>(items, begin, end, op));
  });
}

// The scan of each segment between offsets, written over `results`. An exclusive one has an init.
template <class Acc, class T, class Offset, class Op = std::plus<>>
std::vector<Acc> scan_segments(bool inclusive, const std::vector<T>& items,
                               const std::vector<Offset>& offsets, std::vector<Acc> results,
                               const std::optional<std::type_identity_t<Acc>>& init, Op op = {}) {
  for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
    std::optional<Acc> running = init;
    for (auto i = offsets[segment]; i < offsets[segment + 1]; ++i) {
      const Acc item = test::fold<Acc>(items, i, i + 1, op);
      const Acc through = running ? static_cast<Acc>(op(*running, item)) : item;
      results[i] = inclusive || !running ? through : *running;
      running = through;
    }
  }
  return results;
}

// Offsets that cover n items, with lengths from length(random, segment).
template <class Offset = int, class Length>
std::vector<Offset> offsets_from(index n, Length length, index start = 0) {
  std::minstd_rand random(7);
  std::vector<Offset> offsets{static_cast<Offset>(start)};
  for (index at = start; at < n; offsets.push_back(static_cast<Offset>(at)))
    at = std::min<index>(n, at + static_cast<index>(length(random, std::ssize(offsets) - 1)));
  return offsets;
}

// Named ways to divide n items: even, skewed, and with empty segments here and there or in crowds.
inline std::vector<std::pair<std::string, std::vector<int>>> offset_patterns(index n) {
  const auto up_to = [n](unsigned longest) {
    return test::offsets_from(n, [=](auto& random, index) { return random() % (longest + 1); });
  };
  auto ends_empty = up_to(40);
  ends_empty.insert(ends_empty.end(), 9000, ends_empty.back());
  return {
      {"one segment", {0, static_cast<int>(n)}},
      {"0 to 1", up_to(1)},
      {"0 to 15", up_to(15)},
      {"0 to 255", up_to(255)},
      {"0 to 8191", up_to(8191)},
      {"multiples of 4",
       test::offsets_from(n, [](auto& random, index) { return 4 * (random() % 30); })},
      {"power law",
       test::offsets_from(n, [](auto& random, index) { return 20'000 / (random() % 20'000 + 1); })},
      {"one giant",
       test::offsets_from(
           n, [n](auto& random, index i) { return i == 99 ? n / 8 * 7 : random() % 9; })},
      {"a crowd of empty ones",
       test::offsets_from(
           n, [](auto& random, index i) { return i > 20 && i < 70'000 ? 0 : random() % 99; })},
      {"empty ones at the end", ends_empty},
      {"some of the items",
       test::offsets_from(n - 1234, [](auto& random, index) { return random() % 70; }, 1237)}};
}

// Offsets for n items that are negative or decrease: at either end, or in one place among many.
inline std::vector<std::vector<int>> unsound_offsets(int n) {
  std::vector<std::vector<int>> all{{-1, 3}, {5, 4}, {0, INT_MAX, n}, {0, INT_MIN, n}, {0, n, 7}};
  for (const int place : {3, 4, 8191, 8192, n - 1}) {
    all.push_back(test::offsets_from(n, [](auto&, index) { return 1; }));
    all.back()[place] -= 2;
  }
  return all;
}

template <class Key>
std::vector<int> offsets_of_runs(const std::vector<Key>& keys) {
  std::vector<int> offsets{0};
  for (int i = 1; i <= std::ssize(keys); ++i) {
    if (i == std::ssize(keys) || !(keys[i] == keys[i - 1])) offsets.push_back(i);
  }
  return offsets;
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
