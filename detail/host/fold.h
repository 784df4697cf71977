// Reducing a range on one thread. Each function moves `it` past the items that it reads.
#pragma once

#include <ramjet/detail/host/flags.h>
#include <ramjet/detail/host/pack.h>
#include <ramjet/detail/words.h>

#include <utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Its operands may be taken in any order, even under seq.
template <class Reduction>
concept reorders = Reduction::commutes && number<typename Reduction::accumulator>;

// The order then shows in the result, so it must be the same under seq and host.
template <class Reduction>
concept rounds = reorders<Reduction> && !std::integral<typename Reduction::accumulator>;

RAMJET_EITHER_SIDE
template <class Acc, class Op>
RAMJET_HOST_DEVICE Acc join(Op& op, Acc left, Acc right) {
  return static_cast<Acc>(op(left, right));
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

// Left folds of neighbouring stretches, one for each of Ways. They go in step, so the processor
// works on one while it waits for another. It leaves `it` where it is.
template <class Acc, indexed_iterator It, class Op, int... Ways>
chunk<Acc, sizeof...(Ways)> fold_abreast(const It& it, index_t length, Op& op,
                                         std::integer_sequence<int, Ways...> /*ways*/) {
  It next[] = {it + Ways * length...};
  chunk<Acc, sizeof...(Ways)> totals{{host::take<Acc>(next[Ways])...}};
  for (; length > 1; --length)
    ((totals.item[Ways] = host::join(op, totals.item[Ways], host::take<Acc>(next[Ways]))), ...);
  return totals;
}

// Joins terms as a balanced tree, so rounding error grows with the logarithm of their number. Any
// aligned run of 2^k terms is one subtree, which lets threads share a sum without changing it.
template <class Acc>
class pairwise {
 public:
  RAMJET_EITHER_SIDE
  template <class Op>
  RAMJET_HOST_DEVICE void add(Acc term, Op& op) {
    for (index_t carries = terms_++; carries % 2 == 1; carries /= 2)
      term = host::join(op, subtrees_[--depth_], term);
    subtrees_[depth_++] = term;
  }

  RAMJET_EITHER_SIDE
  template <class Op>
  RAMJET_HOST_DEVICE Acc total(Op& op) {
    Acc all = subtrees_[depth_ - 1];
    for (int i = depth_ - 2; i >= 0; --i) all = host::join(op, subtrees_[i], all);
    return all;
  }

 private:
  index_t terms_ = 0;
  int depth_ = 0;
  uninitialized<Acc, 54> subtrees_;  // 2^63 items, in blocks of 2^10
};

constexpr index_t sum_block_items = 1 << 10;
constexpr int sum_lanes = 16;

// Reduces n >= sum_lanes items, all but the last few in lanes that do not wait for each other.
RAMJET_EITHER_SIDE
template <class Reduction, class It, class Op, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold_in_lanes(It& it, index_t n, Op& op) {
  const auto fill = [&](auto& lanes, auto read, auto join) {
    constexpr int count = sizeof(lanes) / sizeof(lanes[0]);
    RAMJET_UNROLL_ON_CPU(16)
    for (int i = 0; i < count; ++i) lanes[i] = read();
    for (n -= sum_lanes; n >= sum_lanes; n -= sum_lanes) {
      if ((n & 3 * sum_lanes) == 3 * sum_lanes) host::read_far_ahead<block_items>(it);
      RAMJET_UNROLL_ON_CPU(16)
      for (int i = 0; i < count; ++i) lanes[i] = join(lanes[i], read());
    }
  };
  if constexpr (sums_in_packs<Reduction>) {
    typename packs<Acc>::pack lanes[sum_lanes / packs<Acc>::width];
    fill(lanes, [&] { return packs<Acc>::read(it); }, [](auto a, auto b) { return a + b; });
    const Acc total = packs<Acc>::sum(lanes);
    return host::fold_left(total, it, n, op);
  } else {
    Acc lanes[sum_lanes];
    fill(
        lanes, [&] { return host::take<Acc>(it); },
        [&](const Acc& a, const Acc& b) { return host::join(op, a, b); });
    for (int half = sum_lanes / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i) lanes[i] = host::join(op, lanes[i], lanes[i + half]);
    }
    return host::fold_left(lanes[0], it, n, op);
  }
}

RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold_block(It& it, index_t n, Reduction& reduction) {
  if (n < sum_lanes) return host::fold_left(host::take<Acc>(it), it, n - 1, reduction.op);
  return host::fold_in_lanes<Reduction>(it, n, reduction.op);
}

RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_OUT_OF_LINE RAMJET_HOST_DEVICE Acc fold_blocks(It it, index_t n, Reduction reduction,
                                                      It* end) {
  pairwise<Acc> blocks;
  do {
    blocks.add(host::fold_block(it, detail::lesser(n, index_t{sum_block_items}), reduction),
               reduction.op);
    n -= sum_block_items;
  } while (n > 0);
  *end = it;
  return blocks.total(reduction.op);
}

// Reduces n > 0 items in any order. The compiler makes lanes of its own for integers, and joins
// them after each block.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold_integers(It& it, index_t n, Reduction& reduction) {
  auto& op = reduction.op;
  constexpr bool sums_bytes =
      Reduction::sums_numbers && std::integral<value_t<It>> && sizeof(value_t<It>) == 1;
  constexpr int items =
      sums_bytes ? block_items : greater_of<int>(block_items, 4 * line_bytes / sizeof(Acc));
  Acc total = host::take<Acc>(it);
  for (--n; n >= items; n -= items) {
    host::read_far_ahead<items>(it);
    if constexpr (sums_bytes) {
      // The lanes of a block's own sum can be narrow.
      std::int16_t block = 0;
      for (int i = 0; i < items; ++i) block += host::take<std::int16_t>(it);
      total = host::join(op, total, static_cast<Acc>(block));
    } else {
      total = host::fold_left(total, it, items, op);
    }
  }
  return host::fold_left(total, it, n, op);
}

// `minimum` or `maximum` of floats, where the first of -0 and 0 wins, so there can be no lanes.
template <class Reduction>
concept picks_floats = on_cpu && instance_of<decltype(Reduction::op), minimum, maximum> &&
                       std::floating_point<typename Reduction::accumulator>;

template <class Acc, class It, class Op>
Acc pick_in_blocks(Acc total, It& it, index_t n, Op& op) {
  for (; n >= block_items; n -= block_items) {
    host::read_far_ahead<block_items>(it);
    block_of<It> items(it);
    const auto item = [&](int i) { return detail::convert<Acc>(items[i]); };
    const mask rivals = host::mask_where(
        [&](int i) { return !(instance_of<Op, minimum> ? total <= item(i) : total >= item(i)); });
    host::for_each_bit(rivals, [&](int i) { total = host::join(op, total, item(i)); });
  }
  return host::fold_left(total, it, n, op);
}

// Reduces n > 0 items, leaving the seed out.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold_items(It& it, index_t n, Reduction& reduction) {
  auto& op = reduction.op;
  if constexpr (rounds<Reduction>) {
    if (n <= sum_block_items) return host::fold_block(it, n, reduction);
    It end = it;
    const Acc total = host::fold_blocks(it, n, reduction, &end);
    it = end;
    return total;
  } else if constexpr (reorders<Reduction> && sizeof(Acc) >= 8 && !Reduction::sums_numbers) {
    // Not every processor's vectors can compare or multiply these.
    return host::fold_block(it, n, reduction);
  } else if constexpr (reorders<Reduction>) {
    return host::fold_integers(it, n, reduction);
  } else if constexpr (picks_floats<Reduction> && light_item<value_t<It>>) {
    return host::pick_in_blocks(host::take<Acc>(it), it, n - 1, op);
  } else {
    return host::fold_left(host::take<Acc>(it), it, n - 1, op);
  }
}

// Puts the seed, if there is one, in front of a total.
RAMJET_EITHER_SIDE
template <class Reduction, class Acc>
RAMJET_HOST_DEVICE Acc seeded(Reduction& reduction, Acc total) {
  if constexpr (Reduction::seeded) {
    return host::join(reduction.op, reduction.seed, total);
  } else {
    return total;
  }
}

// Reduces the seed, if there is one, and n > 0 items.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_HOST_DEVICE Acc fold(It& it, index_t n, Reduction& reduction) {
  if constexpr (Reduction::seeded && !reorders<Reduction> && !picks_floats<Reduction>) {
    return host::fold_left(reduction.seed, it, n, reduction.op);
  } else {
    return host::seeded(reduction, host::fold_items(it, n, reduction));
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
