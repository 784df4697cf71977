// Scanning a range on one thread. Each function moves `in` and `out` past the items.
#pragma once

#include <ramjet/detail/host/fold.h>
#include <ramjet/detail/host/vector_scan.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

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

RAMJET_EITHER_SIDE
template <class Op, class Base, class Acc>
RAMJET_HOST_DEVICE Acc based([[maybe_unused]] Op& op, [[maybe_unused]] const Base& base,
                             const Acc& own) {
  if constexpr (std::same_as<Base, no_seed>) {
    return own;
  } else {
    return host::join<Acc>(op, base, own);
  }
}

// Scans the first of n > 0 items, or as many as make whole vectors if it is `Long`. It takes those
// off `n`, and returns their total.
RAMJET_EITHER_SIDE
template <bool Inclusive, bool Long, class Base, class In, class Out, class Scan,
          class Acc = typename Scan::accumulator>
RAMJET_INLINE RAMJET_HOST_DEVICE Acc start_tile(const Base& base, In& in, index_t& n, Out& out,
                                                Scan& scan) {
  if constexpr (sums_in_packs<Scan> && Long) {
    const index_t groups = n / vector_scan<Acc>::items;
    n %= vector_scan<Acc>::items;
    return vector_scan<Acc>::template scan<Inclusive>(
        host::based(scan.op, base, detail::no_addend<Acc>()), in, groups, out);
  } else {
    Acc first = host::take<Acc>(in);
    if constexpr (Inclusive) {
      *out = host::based(scan.op, base, first);
    } else {
      *out = base;
    }
    ++out;
    --n;
    return first;
  }
}

// Writes `base`, unless that is no_seed, joined with each prefix of n > 0 items. Returns their own
// total. A float that is added to a large base may be lost, but not one added to that total.
RAMJET_EITHER_SIDE
template <bool Inclusive, bool Long = true, class Base, class In, class Out, class Scan,
          class Acc = typename Scan::accumulator>
RAMJET_INLINE RAMJET_HOST_DEVICE Acc scan_tile(const Base& base, In& in, index_t n, Out& out,
                                               Scan& scan) {
  Acc own = host::start_tile<Inclusive, Long>(base, in, n, out, scan);
  for (; n > 0; --n, ++out) {
    Acc item = host::take<Acc>(in);
    if constexpr (!Inclusive) *out = host::based(scan.op, base, own);
    own = static_cast<Acc>(scan.op(own, item));
    if constexpr (Inclusive) *out = host::based(scan.op, base, own);
  }
  return own;
}

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan, class Acc = typename Scan::accumulator>
RAMJET_OUT_OF_LINE RAMJET_HOST_DEVICE void scan_tiles(In& in, index_t n, Out& out, Scan scan) {
  if constexpr (rounds<Scan>) {
    constexpr index_t tile = tile_items<Acc>;
    Acc total = host::scan_tile<Scan::inclusive>(scan.seed, in, lesser(n, tile), out, scan);
    for (pairwise<Acc> earlier; (n -= tile) > 0;) {
      earlier.add(total, scan.op);
      const Acc base = host::seeded(scan, earlier.total(scan.op));
      total = host::scan_tile<Scan::inclusive>(base, in, lesser(n, tile), out, scan);
    }
  } else {
    host::scan_tile<Scan::inclusive>(scan.seed, in, n, out, scan);
  }
}

RAMJET_EITHER_SIDE
template <class In, class Out, class Scan, class Acc = typename Scan::accumulator>
RAMJET_INLINE RAMJET_HOST_DEVICE void scan_items(In& in, index_t n, Out& out, Scan& scan) {
  if constexpr (rounds<Scan> || sums_in_packs<Scan>) {
    if (n >= 2 * sum_lanes) {
      return host::in_registers(
          [n, scan](In& from, Out& to) { host::scan_tiles(from, n, to, scan); }, in, out);
    }
  }
  if constexpr (Scan::seeded && !rounds<Scan>) {
    host::scan_left<Scan::inclusive>(scan.seed, in, n, out, scan.op);
  } else {
    host::scan_tile<Scan::inclusive, false>(scan.seed, in, n, out, scan);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
