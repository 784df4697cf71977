// The cuts that let threads share a merge. Keys are read by a(i) and b(j).
#pragma once

#include <ramjet/detail/search.h>

namespace ramjet::detail {

// How many of a merge's first `rank` items come from its first range.
RAMJET_EITHER_SIDE
template <class Index, class A, class B, class Less>
RAMJET_HOST_DEVICE Index merge_cut(A a, Index a_count, B b, Index b_count, Index rank, Less& less) {
  return detail::first_where(greater_of<Index>(0, rank - b_count), lesser(rank, a_count),
                             [&](Index i) { return less(b(rank - 1 - i), a(i)); });
}

template <class Index>
struct paired_cut {
  Index from_first;
  bool splits_pair;  // the next item of the second range belongs with the last of the first
};

// Moves such a cut, at i, to where it is for a set operation, whose merge takes equal keys from
// each range in turn.
RAMJET_EITHER_SIDE
template <class Index, class A, class B, class Less>
RAMJET_HOST_DEVICE paired_cut<Index> balance_cut(A a, B b, Index b_count, Index rank, Index i,
                                                 Less& less) {
  const Index j = rank - i;
  if (j == b_count) return {i, false};

  // Only copies of the second range's next key can be on the wrong side.
  auto&& key = b(j);
  const Index in_a = detail::gallop(i, [&](Index k) { return !less(a(i - 1 - k), key); });
  if (in_a == 0) return {i, false};
  const Index in_b = detail::gallop(j, [&](Index k) { return !less(b(j - 1 - k), key); });
  if (in_b >= in_a) return {i, false};

  // Moving an item from one side to the other closes the gap by two.
  const Index gap = in_a - in_b;
  const Index spare = 1 + detail::gallop(lesser(gap / 2, b_count - j - 1),
                                         [&](Index k) { return !less(key, b(j + 1 + k)); });
  return {i - lesser(gap / 2, spare), gap % 2 == 1 && spare > gap / 2};
}

RAMJET_EITHER_SIDE
template <class Index, class A, class B, class Less>
RAMJET_HOST_DEVICE paired_cut<Index> set_cut(A a, Index a_count, B b, Index b_count, Index rank,
                                             Less& less) {
  return detail::balance_cut(a, b, b_count, rank,
                             detail::merge_cut(a, a_count, b, b_count, rank, less), less);
}

}  // namespace ramjet::detail
