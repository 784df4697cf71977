// The engine for set operations. Its two ranges are not both empty. It returns how many items it
// wrote.
#pragma once

#include <ramjet/detail/host/keyed.h>
#include <ramjet/detail/merge_cuts.h>
#include <ramjet/iterator/discard_iterator.h>

#include <vector>

namespace ramjet::detail::host {

// This form moves the output along.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE index_t run_set_operation(serial /*backend*/, A a, index_t a_count, B b,
                                             index_t b_count, Out& out, Order order,
                                             set_rule rule) {
  index_t written = 0;
  const auto take = [&](auto& from, index_t& left, bool wanted) {
    if (wanted) {
      host::pass_item(from, out);
      ++written;
    } else {
      host::skip_item(from);
    }
    --left;
  };
  while (a_count > 0 && b_count > 0) {
    if (order(detail::item_of(a.keys), detail::item_of(b.keys))) {
      take(a, a_count, rule.first_alone);
    } else if (order(detail::item_of(b.keys), detail::item_of(a.keys))) {
      take(b, b_count, rule.second_alone);
    } else {
      take(a, a_count, rule.pairs);
      take(b, b_count, false);
    }
  }
  while (rule.first_alone && a_count > 0) take(a, a_count, true);
  while (rule.second_alone && b_count > 0) take(b, b_count, true);
  return written;
}

// Each task goes over its items twice: to count what it will write, and to write it.
template <indexed_keyed A, indexed_keyed B, indexed_keyed Out, class Order>
index_t run_set_operation(parallel backend, A a, index_t a_count, B b, index_t b_count, Out& out,
                          Order order, set_rule rule) {
  const index_t n = a_count + b_count;
  const index_t piece = task_items(n);
  if (n <= piece) return run_set_operation(serial{}, a, a_count, b, b_count, out, order, rule);

  struct boundary {
    index_t in_a = 0;
    index_t in_b = 0;
    index_t written = 0;
  };
  const index_t tasks = ceil_div(n, piece);
  std::vector<boundary> cuts(static_cast<std::size_t>(tasks + 1));
  for (index_t task = 1; task <= tasks; ++task) {
    const index_t rank = lesser(task * piece, n);
    const auto [i, splits_pair] = detail::set_cut(key_reader<A>{a.keys}, a_count,
                                                  key_reader<B>{b.keys}, b_count, rank, order);
    // Tasks must not share items, even if the ranges are not sorted.
    cuts[task].in_a = greater_of(cuts[task - 1].in_a, i);
    cuts[task].in_b = greater_of(cuts[task - 1].in_b, rank - i + (splits_pair ? 1 : 0));
  }

  const auto run_task = [&](index_t task, auto to) {
    const boundary& from = cuts[task];
    const boundary& until = cuts[task + 1];
    return run_set_operation(serial{}, a + from.in_a, until.in_a - from.in_a, b + from.in_b,
                             until.in_b - from.in_b, to, order, rule);
  };
  for_each_task(backend, n, piece, [&](index_t task, index_t /*begin*/, index_t /*end*/) {
    cuts[task + 1].written = run_task(task, detail::make_keyed(ramjet::make_discard_iterator()));
  });
  for (index_t task = 1; task <= tasks; ++task) cuts[task].written += cuts[task - 1].written;
  for_each_task(backend, n, piece, [&](index_t task, index_t /*begin*/, index_t /*end*/) {
    run_task(task, out + cuts[task].written);
  });
  return cuts.back().written;
}

}  // namespace ramjet::detail::host
