// The engine for scans. Each item is read before its result is written, so the output may be the
// input. Unless offsets divide it, the range is not empty.
#pragma once

#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/runs.h>
#include <ramjet/detail/host/scan_items.h>
#include <ramjet/detail/host/segments.h>
#include <ramjet/detail/host/shelf.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan>
RAMJET_HOST_DEVICE Out run_scan(serial /*backend*/, In in, index_t n, Out out, Scan scan,
                                one_segment /*segments*/) {
  host::scan_items(in, n, out, scan);
  return out;
}

// What passes from one tile of a scan to the next.
template <class Scan, class Acc = typename Scan::accumulator>
class scan_carry {
 public:
  // Returns what comes before a tile, if anything does, and takes in its total.
  std::optional<Acc> pass(Scan& scan, const Acc& total) {
    std::optional<Acc> base;
    if (earlier_) {
      base = host::seeded(scan, *earlier_);
    } else if constexpr (Scan::seeded) {
      base = scan.seed;
    }
    if constexpr (rounds<Scan>) {
      tree_.add(total, scan.op);
      earlier_ = tree_.total(scan.op);
    } else {
      earlier_ = earlier_ ? host::join(scan.op, *earlier_, total) : total;
    }
    return base;
  }

 private:
  std::optional<Acc> earlier_;
  std::conditional_t<rounds<Scan>, pairwise<Acc>, no_seed> tree_;
};

template <class Acc, class Op>
struct join_to {
  Acc base;
  Op op;

  Acc operator()(const Acc& own) { return host::join(op, base, own); }
};

// A tile is scanned into a buffer, and gets its base on the way out. Floats have the same tiles on
// one thread, and so the same bits.
template <indexed_iterator In, indexed_iterator Out, class Scan>
Out run_scan(parallel backend, In in, index_t n, Out out, Scan scan, one_segment segments) {
  using Acc = typename Scan::accumulator;
  if (n <= least_task_items) return run_scan(serial{}, in, n, out, scan, segments);

  const bool streams = outgrows_caches<Out>(n);
  relay<scan_carry<Scan>> tiles(n, tile_items<Acc>, {});
  tiles.run(backend, [&](int /*member*/) {
    // Not on the heap: this may be one segment, with others written already.
    tile_room<Acc> room;
    Scan own = scan;
    tiles.take_tiles([&](index_t begin, index_t end) {
      In from = in + begin;
      shelf<Acc> prefixes(room.data());
      const Acc total = prefixes.fill(end - begin, [&](auto to) {
        return host::scan_tile<true>(no_seed{}, from, end - begin, to, own);
      });
      const auto base = tiles.in_turn(begin, [&](auto& carry) { return carry.pass(own, total); });
      if (!base) return host::write_part(prefixes.data(), end - begin, out + begin, streams);
      if constexpr (!Scan::inclusive) *(out + begin++) = *base;
      const join_to<Acc, decltype(own.op)> based{*base, own.op};
      host::write_part(ramjet::make_transform_iterator(prefixes.data(), based), end - begin,
                       out + begin, streams);
    });
  });
  return out + n;
}

template <class In, class Out, class Scan>
struct run_scanner {
  static constexpr bool indexed = indexed_iterator<In> && indexed_iterator<Out>;

  In in;
  Out out;
  Scan scan;

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void operator()(serial /*backend*/, index_t length) {
    host::scan_items(in, length, out, scan);
  }

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void lone_items(int count) {
    for (; count > 0; --count) host::scan_items(in, 1, out, scan);
  }

  void operator()(parallel backend, index_t length) {
    run_scan(backend, in, length, out, scan, one_segment{});
  }

  RAMJET_HOST_DEVICE void read_ahead(index_t skip) const {
    if constexpr (indexed) host::read_ahead<block_items>(in + skip);
  }

  run_scanner from(index_t item, index_t /*run*/) const { return {in + item, out + item, scan}; }
};

// Returns the end of an output that cannot be passed over twice.
RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class In, class Out, class Scan, class Keys, class Equal>
RAMJET_HOST_DEVICE Out run_scan(const Call& call, In in, index_t n, Out out, Scan scan,
                                equal_keys<Keys, Equal> runs) {
  run_scanner<In, Out, Scan> worker{in, out, scan};
  host::for_each_run(call, runs.keys, n, runs.equal, worker);
  return worker.out;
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
