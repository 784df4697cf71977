// sort_by_key, for every contender.
#pragma once

#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/sort.h>
#elif defined(BENCH_THRUST)
#include <thrust/sort.h>
#endif

namespace bench {
// NOLINTNEXTLINE(misc-anonymous-namespace-in-header): each contender has its own
namespace {

// std can sort only one array, so it gets one of pairs, which is kept between calls.
template <class Key, class Value>
void sort_pairs(Key* keys, Value* values, index n) {
#if defined(BENCH_STD)
  struct pair {
    Key key;
    Value value;
  };
  pair* pairs = room<pair>(n, 4);
  CALL(transform, keys, keys + n, values, pairs, [](Key k, Value v) { return pair{k, v}; });
  CALL(stable_sort, pairs, pairs + n, [](pair a, pair b) { return a.key < b.key; });
  CALL(for_each, pairs, pairs + n, [=](const pair& sorted) {
    keys[&sorted - pairs] = sorted.key;
    values[&sorted - pairs] = sorted.value;
  });
#else
  CALL(sort_by_key, keys, keys + n, values);
#endif
}

}  // namespace
}  // namespace bench
