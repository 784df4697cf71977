// The engine for merges. Its two ranges are not both empty.
#pragma once

#include <ramjet/detail/host/keyed.h>
#include <ramjet/detail/merge_cuts.h>

namespace ramjet::detail::host {

// Writes the first n items of a merge, and moves `out` along. Returns how many come from `a`.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE index_t merge_n(A a, index_t a_count, B b, index_t b_count, index_t n, Out& out,
                                   Order& order) {
  const index_t in_a = a_count;
  for (; n > 0 && a_count > 0 && b_count > 0; --n) {
    if (order(detail::item_of(b.keys), detail::item_of(a.keys))) {
      host::pass_item(b, out);
      --b_count;
    } else {
      host::pass_item(a, out);
      --a_count;
    }
  }
  host::pass_items(a, lesser(n, a_count), out);
  host::pass_items(b, lesser(n, b_count), out);
  return in_a - a_count + lesser(n, a_count);
}

// Writes items [begin, end) of the merge that starts at `out`, and no others. Returns whether the
// next part goes on from there, as it does if the ranges are sorted.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE bool merge_part(const A& a, index_t a_count, const B& b, index_t b_count,
                                   index_t begin, index_t end, const Out& out, Order order) {
  const auto cut = [&](index_t rank) {
    return detail::merge_cut(key_reader<A>{a.keys}, a_count, key_reader<B>{b.keys}, b_count, rank,
                             order);
  };
  const index_t i = cut(begin);
  const index_t j = begin - i;
  Out to = out + begin;
  return i + host::merge_n(a + i, a_count - i, b + j, b_count - j, end - begin, to, order) ==
         cut(end);
}

// This form moves the output along.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE void run_merge(serial /*backend*/, A a, index_t a_count, B b, index_t b_count,
                                  Out& out, Order order) {
  host::merge_n(a, a_count, b, b_count, a_count + b_count, out, order);
}

template <indexed_keyed A, indexed_keyed B, indexed_keyed Out, class Order>
void run_merge(parallel backend, A a, index_t a_count, B b, index_t b_count, Out& out,
               Order order) {
  const index_t n = a_count + b_count;
  for_each_task(backend, n, task_items(n), [&](index_t /*task*/, index_t begin, index_t end) {
    host::merge_part(a, a_count, b, b_count, begin, end, out, order);
  });
}

}  // namespace ramjet::detail::host
