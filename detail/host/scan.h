// The engine for scans. Each item is read before its result is written, so the output may be the
// input. Unless offsets divide it, the range is not empty.
#pragma once

#include <ramjet/detail/host/runs.h>
#include <ramjet/detail/host/segments.h>
#include <ramjet/iterator/discard_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// The next three move `in` and `out` past the items.

RAMJET_EITHER_SIDE
template <bool Inclusive, class Acc, class In, class Out, class Op>
RAMJET_HOST_DEVICE void scan_left(Acc running, In& in, index_t n, Out& out, Op& op) {
  for (; n > 0; --n, ++out) {
    Acc item = host::take<Acc>(in);
    if constexpr (!Inclusive) *out = running;
    if (Inclusive || n > 1) running = static_cast<Acc>(op(running, item));
    if constexpr (Inclusive) *out = running;
  }
}

// A float that is added to a large total may be lost. So each block has its own running sum, and a
// result is that plus the sum of the earlier `blocks`.
RAMJET_EITHER_SIDE
template <class Acc, class In, class Out, class Scan>
RAMJET_HOST_DEVICE void scan_floats(pairwise_sum<Acc>& blocks, In& in, index_t n, Out& out,
                                    const Scan& scan) {
  for (; n > 0; n -= sum_block_items) {
    Acc base = blocks.empty() ? detail::no_addend<Acc>() : blocks.total();
    if constexpr (Scan::seeded) base = scan.seed + base;
    Acc own = detail::no_addend<Acc>();
    for (index_t left = detail::lesser(n, index_t{sum_block_items}); left > 0; --left, ++out) {
      const Acc before = own;
      own += host::take<Acc>(in);
      *out = base + (Scan::inclusive ? own : before);
    }
    blocks.add(own);
  }
}

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan, class Acc = typename Scan::accumulator>
RAMJET_HOST_DEVICE void scan_items(In& in, index_t n, Out& out, Scan& scan) {
  if constexpr (Scan::sums_floats) {
    pairwise_sum<Acc> blocks;
    host::scan_floats(blocks, in, n, out, scan);
  } else if constexpr (Scan::seeded) {
    host::scan_left<Scan::inclusive>(scan.seed, in, n, out, scan.op);
  } else {
    Acc first = host::take<Acc>(in);
    *out = first;
    ++out;
    host::scan_left<true>(first, in, n - 1, out, scan.op);
  }
}

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan>
RAMJET_HOST_DEVICE Out run_scan(serial /*backend*/, In in, index_t n, Out out, Scan scan,
                                one_segment /*segments*/) {
  host::scan_items(in, n, out, scan);
  return out;
}

// Tasks find their totals, and then scan. Their blocks are those of one thread, so a float sum has
// the same bits.
template <class In, class Out, class Scan, class Acc = typename Scan::accumulator>
void scan_floats_in_tasks(parallel backend, In in, index_t n, index_t piece, Out out,
                          const Scan& scan) {
  const auto scan_task = [&](pairwise_sum<Acc> blocks, index_t begin, index_t end, auto to) {
    In from = in + begin;
    host::scan_floats(blocks, from, end - begin, to, scan);
    return blocks.total();
  };
  std::vector<Acc> totals(static_cast<std::size_t>((n - 1) / piece));
  for_each_task(backend, std::ssize(totals) * piece, piece,
                [&](index_t task, index_t begin, index_t end) {
                  totals[task] = scan_task({}, begin, end, discard_iterator<>());
                });
  std::vector<pairwise_sum<Acc>> before(1);
  before.reserve(totals.size() + 1);
  for (const Acc& total : totals)
    before.emplace_back(before.back()).add(total, piece / sum_block_items);
  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    scan_task(before[task], begin, end, out + begin);
  });
}

template <class In, class Out, class Scan, class Acc = typename Scan::accumulator>
void scan_in_tasks(parallel backend, In in, index_t n, index_t piece, Out out, Scan scan) {
  auto through = host::fold_tasks(backend, in, (n - 1) / piece * piece, piece, scan);
  // NOLINTBEGIN(bugprone-unchecked-optional-access): every task has run
  if constexpr (Scan::seeded) *through[0] = static_cast<Acc>(scan.op(scan.seed, *through[0]));
  for (std::size_t task = 1; task < through.size(); ++task)
    *through[task] = static_cast<Acc>(scan.op(*through[task - 1], *through[task]));

  for_each_task(backend, n, piece, [&](index_t task, index_t begin, index_t end) {
    In from = in + begin;
    Out to = out + begin;
    Scan own = scan;
    if (task == 0) return host::scan_items(from, end, to, own);
    host::scan_left<Scan::inclusive>(*through[task - 1], from, end - begin, to, own.op);
  });
  // NOLINTEND(bugprone-unchecked-optional-access)
}

template <indexed_iterator In, indexed_iterator Out, class Scan>
Out run_scan(parallel backend, In in, index_t n, Out out, Scan scan, one_segment segments) {
  const index_t piece = task_items(n);
  if (n <= piece) return run_scan(serial{}, in, n, out, scan, segments);
  if constexpr (Scan::sums_floats) {
    host::scan_floats_in_tasks(backend, in, n, piece, out, scan);
  } else {
    host::scan_in_tasks(backend, in, n, piece, out, scan);
  }
  return out + n;
}

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan, class Keys, class Equal>
RAMJET_HOST_DEVICE Out run_scan(serial /*backend*/, In in, index_t n, Out out, Scan scan,
                                equal_keys<Keys, Equal> runs) {
  while (n > 0) {
    const index_t length = host::skip_run(runs.keys, n, runs.equal);
    host::scan_items(in, length, out, scan);
    n -= length;
  }
  return out;
}

template <indexed_iterator In, indexed_iterator Out, class Scan, indexed_iterator Keys, class Equal>
Out run_scan(parallel backend, In in, index_t n, Out out, Scan scan, equal_keys<Keys, Equal> runs) {
  const auto alone = [&](index_t begin, index_t end, index_t /*run*/) {
    return run_scan(serial{}, in + begin, end - begin, out + begin, scan,
                    equal_keys<Keys, Equal>{runs.keys + begin, runs.equal});
  };
  if (n <= task_items(n)) return alone(0, n, 0);
  host::share_runs(backend, runs.keys, n, runs.equal, alone,
                   [&](index_t begin, index_t end, index_t) {
                     run_scan(backend, in + begin, end - begin, out + begin, scan, one_segment{});
                   });
  return out + n;
}

template <class In, class Out, class Scan>
struct scan_segment {
  In in;
  Out out;
  Scan scan;

  RAMJET_EITHER_SIDE
  template <class Backend>
  RAMJET_HOST_DEVICE void operator()(Backend backend, index_t /*segment*/, index_t begin,
                                     index_t end) {
    if (begin < end) run_scan(backend, in + begin, end - begin, out + begin, scan, one_segment{});
  }
};

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class In, class Out, class Scan, class Segments>
  requires std::same_as<Segments, equal_rows> || instance_of<Segments, between_offsets>
RAMJET_HOST_DEVICE void run_scan(Call& call, In in, index_t /*n*/, Out out, Scan scan,
                                 Segments segments) {
  if constexpr (instance_of<Segments, between_offsets>) host::check_offsets(call, segments);
  host::for_each_segment(call, segments, scan_segment<In, Out, Scan>{in, out, scan});
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
