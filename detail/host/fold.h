// Reducing a range on one thread. Each function moves `it` past the items that it reads.
#pragma once

#include <ramjet/detail/reduction.h>
#include <ramjet/detail/uninitialized.h>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class Acc, class It>
RAMJET_HOST_DEVICE Acc take(It& it) {
  Acc item = detail::convert<Acc, value_t<It>>(*it);
  ++it;
  return item;
}

RAMJET_EITHER_SIDE
template <class Acc, class It, class Op>
RAMJET_HOST_DEVICE Acc fold_left(Acc total, It& it, index_t n, Op& op) {
  for (; n > 0; --n) {
    Acc item = host::take<Acc>(it);
    total = static_cast<Acc>(op(total, item));
  }
  return total;
}

// Adds terms as a balanced tree, so rounding error grows with the logarithm of their number. Any
// aligned run of 2^k terms is one subtree, which lets threads share a sum without changing it.
template <class Acc>
class pairwise_sum {
 public:
  // `term` may be the sum of such a run, of `count` terms.
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void add(Acc term, index_t count = 1) {
    index_t carries = terms_ / count;
    for (terms_ += count; carries % 2 == 1; carries /= 2) {
      term = static_cast<Acc>(subtrees_[--depth_] + term);
    }
    subtrees_[depth_++] = term;
  }

  [[nodiscard]] RAMJET_HOST_DEVICE bool empty() const { return depth_ == 0; }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE Acc total() {
    Acc sum = subtrees_[depth_ - 1];
    for (int i = depth_ - 2; i >= 0; --i) sum = static_cast<Acc>(subtrees_[i] + sum);
    return sum;
  }

 private:
  uninitialized<Acc, 54> subtrees_;  // 2^63 items, in blocks of 2^10
  index_t terms_ = 0;
  int depth_ = 0;
};

constexpr index_t sum_block_items = 1 << 10;
constexpr int sum_lanes = 16;

// Independent lanes let the compiler vectorise a float sum, which it may not reorder by itself.
RAMJET_EITHER_SIDE
template <class Acc, class It>
RAMJET_HOST_DEVICE Acc sum_block(It& it, index_t n) {
  cstd::plus<Acc> add;
  if (n < sum_lanes) return host::fold_left(host::take<Acc>(it), it, n - 1, add);

  Acc lanes[sum_lanes];
  for (Acc& lane : lanes) lane = host::take<Acc>(it);
  for (n -= sum_lanes; n >= sum_lanes; n -= sum_lanes) {
#if defined(__GNUC__) && !defined(__CUDACC__)
#pragma GCC unroll 16
#endif
    for (Acc& lane : lanes) lane = add(lane, host::take<Acc>(it));
  }
  for (int half = sum_lanes / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) lanes[i] = add(lanes[i], lanes[i + half]);
  }
  return host::fold_left(lanes[0], it, n, add);
}

// Reduces n > 0 items, leaving the seed out.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold_items(It& it, index_t n, Reduction& reduction) {
  if constexpr (Reduction::sums_numbers) {
    if (n <= sum_block_items) return host::sum_block<Acc>(it, n);
    pairwise_sum<Acc> sum;
    for (; n > 0; n -= sum_block_items) {
      sum.add(host::sum_block<Acc>(it, detail::lesser(n, index_t{sum_block_items})));
    }
    return sum.total();
  } else {
    return host::fold_left(host::take<Acc>(it), it, n - 1, reduction.op);
  }
}

// Reduces the seed, if there is one, and n > 0 items.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold(It& it, index_t n, Reduction& reduction) {
  if constexpr (!Reduction::seeded) {
    return host::fold_items(it, n, reduction);
  } else if constexpr (Reduction::sums_numbers) {
    return reduction.op(reduction.seed, host::fold_items(it, n, reduction));
  } else {
    return host::fold_left(reduction.seed, it, n, reduction.op);
  }
}

}  // namespace ramjet::detail::host
