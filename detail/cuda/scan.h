// The engine for scans. Unless offsets divide it, the range is not empty.
#pragma once

#include <ramjet/block/segmented_scan.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/fold.h>
#include <ramjet/detail/cuda/heads.h>

namespace ramjet::detail::cuda {

// What a tile of a segmented scan tells later ones.
template <class Acc>
struct tile_ending {
  bool has_head;
  bool closes;  // its last segment goes no further
  Acc open;     // that segment's total
};

template <class Op>
struct join_endings {
  Op op;

  template <class Ending>
  RAMJET_DEVICE Ending operator()(const Ending& a, const Ending& b) const {
    const bool restarts = a.closes || b.has_head;
    return {a.has_head || restarts, b.closes, restarts ? b.open : op(a.open, b.open)};
  }
};

// A block copies its tile to shared memory, where each thread reduces its own items. Once the carry
// has brought what precedes the tile, each scans them there, and the block writes the tile out.
// Registers hold no items during that wait, so many tiles can be waiting.
template <class In, class Out, class Scan, class Heads>
struct scan_kernel {
  using Acc = held_t<typename Scan::accumulator>;
  using Op = device_reduction<Scan>;
  static constexpr bool segmented = !std::same_as<Heads, no_heads>;
  using Carried = std::conditional_t<segmented, tile_ending<Acc>, Acc>;
  // Looking at more letters at once pays only while they are small.
  using Carry = carry<Carried, warp_team<sizeof(Carried) <= 16 ? 2 : 0>>;

  // An item's place in the tile holds its result afterwards, so it is narrow only if both are.
  using Slot =
      std::conditional_t<number<Acc> && number<value_t<In>> && std::same_as<Out, value_t<In>*>,
                         value_t<In>, Acc>;
  static constexpr thread_tiling tiling = scan_tiling(sizeof(Slot), sizeof(Acc), segmented);
  static constexpr int max_threads = tiling.threads;
  static constexpr int items = tiling.items;
  static constexpr int tile_items = tiling.tile_items();
  static constexpr bool maps_heads = segmented && !std::same_as<Heads, row_heads>;

  struct shared {
    shared_tile<Slot, tile_items> slots;
    head_map<max_threads, maps_heads ? tiling.thread_items : 0> map;
    block::scan_storage<std::conditional_t<segmented, stretch<int, Acc>, Acc>, max_threads,
                        block::scan_algorithm::warp_shuffles>
        scan;
    typename Carry::storage found;
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, a scan takes values of up to 1 KiB");
  static constexpr int min_blocks = resident_blocks(max_threads, sizeof(shared), sizeof(Acc));

  In in;
  index_t n;
  int thread_items;
  Out out;
  Op op;
  Heads heads;
  Carry between_tiles;

  RAMJET_DEVICE void operator()(shared& memory) {
    const scan_tile tile = locate();
    if (tile.count == 0) return;
    const index_t start = tile.start;
    cuda::stage<max_threads>(in + start, tile.count, memory.slots);
    if (hw::thread_x() == 0) prefetch_later_tile(start);
    own_heads own = heads.find(memory.map, tile);

    const int first = hw::thread_x() * thread_items;
    const int count = lesser(tile.count - first, thread_items);
    if constexpr (segmented) own.bits &= ~(~std::uint64_t{0} << greater_of(count, 0));
    Acc before = fold_own(&memory.slots[first], count, own.bits | 1);
    if (find_before(memory, tile, own, count > 0, before)) {
      op.put_seed_before(before);
    } else {
      own.bits |= 1;
    }
    scan_own(&memory.slots[first], count, own.bits, before);

    const int warp_first = (hw::thread_x() & -warp_size) * thread_items;
    if (warp_first >= tile.count) return;
    cuda::unstage(&memory.slots[warp_first],
                  lesser(tile.count - warp_first, warp_size * thread_items),
                  out + (start + warp_first));
  }

  // A block that has no tile gets an empty one.
  RAMJET_DEVICE scan_tile locate() const {
    if constexpr (instance_of<Heads, offset_heads>) {
      return heads.template locate<max_threads>(thread_items, tiles_ahead());
    } else {
      const int most = max_threads * thread_items;
      const index_t start = index_t{hw::block_index()} * most;
      return {hw::block_index(), start, static_cast<int>(lesser<index_t>(n - start, most)),
              thread_items, n - start <= most};
    }
  }

  // Tiles that wait for the carry load nothing, so memory would be idle for part of the time.
  RAMJET_DEVICE void prefetch_later_tile(index_t start) const {
    const index_t later = start + index_t{tiles_ahead()} * tile_items;
    if (later + tile_items > n) return;
    cuda::prefetch(in + later, tile_items);
    if constexpr (instance_of<Heads, key_heads>) cuda::prefetch(heads.keys + later, tile_items);
  }

  RAMJET_HOST_DEVICE static constexpr int tiles_ahead() {
    int item_bytes = fetched_bytes<In>;
    if constexpr (instance_of<Heads, key_heads>)
      item_bytes += leaves_of<decltype(Heads::keys)>.total;
    // A tile that waits only for its neighbour is done sooner, and what is fetched early may be
    // lost.
    return greater_of(1, budget.prefetch_bytes / (segmented ? 2 : 1) / tile_items / item_bytes);
  }

  // Calls f(chunk, bits) for a thread's items, and then for single ones that fill no chunk. The
  // chunk is in shared memory, and bit k says whether its k-th item starts afresh.
  template <class F>
  RAMJET_DEVICE static void for_own_chunks(Slot* own, int count, std::uint64_t bits, F f) {
    int at = 0;
    for (; at + items <= count; at += items, bits >>= items)
      f(reinterpret_cast<chunk<Slot, items>*>(own + at), static_cast<unsigned>(bits));
    if constexpr (items > 1) {
      RAMJET_NO_UNROLL
      for (; at < count; ++at, bits >>= 1)
        f(reinterpret_cast<chunk<Slot, 1>*>(own + at), static_cast<unsigned>(bits));
    }
  }

  RAMJET_DEVICE static bool starts(unsigned bits, int k) {
    return (segmented || k == 0) && (bits >> k & 1U) != 0;
  }

  // The total of the items from the last that starts afresh.
  RAMJET_DEVICE Acc fold_own(Slot* own, int count, std::uint64_t fresh) const {
    Acc total = blank<Acc>();
    const auto add = [&](const Acc& next, bool afresh) { total = afresh ? next : op(total, next); };
    for_own_chunks(own, count, fresh, [&]<int N>(chunk<Slot, N>* staged, unsigned bits) {
      if constexpr (segmented) {
        const auto slots = detail::read_words<chunk<Slot, N>>(staged);
        RAMJET_UNROLL
        for (int k = 0; k < N; ++k) add(detail::convert<Acc>(slots.item[k]), starts(bits, k));
      } else {
        add(cuda::fold_staged<N>(op, staged->item), starts(bits, 0));
      }
    });
    return total;
  }

  // Replaces a thread's own `total` by that of the segment that is open before its first item, with
  // no seed. Returns whether there is one.
  RAMJET_DEVICE bool find_before(shared& memory, const scan_tile& tile, const own_heads& own,
                                 bool busy, Acc& total) const {
    const int threads = ceil_div(tile.count, thread_items);
    const bool follows = busy && hw::thread_x() > 0;
    const auto join = [&](bool reaches_back, const Acc& in_tiles, const Acc& in_tile) {
      total = !reaches_back ? in_tile : follows ? op(in_tiles, in_tile) : in_tiles;
      return reaches_back || follows;
    };
    if constexpr (segmented) {
      const auto [before, whole] =
          block::prefix(memory.scan, {own.bits != 0, total}, join_flagged<Op>{{op}}, threads);
      const Carried earlier = pass_on(
          memory, tile.number, {whole.heads > 0, own.closes, whole.open}, join_endings<Op>{op});
      return join(busy && tile.number > 0 && !earlier.closes && !(follows && before.heads > 0),
                  earlier.open, before.open);
    } else {
      const auto [before, whole] = block::prefix(memory.scan, total, op, threads);
      return join(busy && tile.number > 0, pass_on(memory, tile.number, whole, op), before);
    }
  }

  // Posts this tile's total and, unless it is the first, returns that of the earlier ones.
  template <class Join>
  RAMJET_DEVICE Carried pass_on(shared& memory, int tile, const Carried& total,
                                const Join& join) const {
    if (hw::thread_x() < warp_size) between_tiles.post(tile, total, join);
    if (tile == 0) return total;
    if constexpr (segmented) {
      // Where segments are short, the tile before is likely to have all that this one needs.
      if (total.has_head) {
        const Carried previous = between_tiles.total_of(tile - 1);
        if (previous.has_head || previous.closes) return previous;
      }
    }
    return between_tiles.await_prefix(memory.found, tile, join);
  }

  RAMJET_DEVICE void scan_own(Slot* own, int count, std::uint64_t fresh, Acc running) const {
    // A float that is added to a large total may be lost, so a thread's own have their own sum.
    [[maybe_unused]] Acc base = running;
    if constexpr (Scan::sums_floats) running = detail::no_addend<Acc>();

    const auto result_for = [&](const Acc& item, bool afresh) -> Acc {
      if constexpr (Scan::sums_floats) {
        if (afresh) {
          base = running = detail::no_addend<Acc>();
          op.put_seed_before(base);
        }
      } else if constexpr (Scan::seeded) {
        if (afresh) running = Acc(op.seed);
      } else if (afresh) {
        return running = item;
      }
      const Acc before = running;
      running = op(running, item);
      const Acc& result = Scan::inclusive ? running : before;
      return Scan::sums_floats ? op(base, result) : result;
    };
    for_own_chunks(own, count, fresh, [&]<int N>(chunk<Slot, N>* staged, unsigned bits) {
      auto slots = detail::read_words<chunk<Slot, N>>(staged);
      RAMJET_UNROLL
      for (int k = 0; k < N; ++k) {
        slots.item[k] =
            detail::convert<Slot>(result_for(detail::convert<Acc>(slots.item[k]), starts(bits, k)));
      }
      detail::write_words(staged, slots);
    });
  }
};

inline namespace RAMJET_ABI {

template <class In, class Out, class Scan, class Heads>
void run_scan_with(gpu& call, In in, index_t n, Out out, Scan scan, Heads heads) {
  using kernel = scan_kernel<In, Out, Scan, Heads>;
  using Carried = typename kernel::Carried;
  const int thread_items = kernel::tiling.thread_items_for(n);
  const int tiles = call.grid_size(ceil_div<index_t>(n, kernel::max_threads * thread_items));
  const auto memory = call.scratch_for<Carried>(carry<Carried>::letters_needed(tiles));
  call.finish_with(kernel{in, n, thread_items, out, device_reduction(scan), heads, {memory, tiles}},
                   tiles);
}

template <class In, class Out, class Scan>
void run_scan(gpu& call, In in, index_t n, Out out, Scan scan, one_segment /*segments*/) {
  cuda::run_scan_with(call, in, n, out, scan, no_heads{});
}

template <class In, class Out, class Scan>
void run_scan(gpu& call, In in, index_t n, Out out, Scan scan, equal_rows rows) {
  cuda::run_scan_with(call, in, n, out, scan, row_heads(rows.cols));
}

template <class In, class Out, class Scan, class Keys, class Equal>
void run_scan(gpu& call, In in, index_t n, Out out, Scan scan, equal_keys<Keys, Equal> runs) {
  cuda::run_scan_with(call, in, n, out, scan, key_heads<Keys, Equal>{runs.keys, {runs.equal}});
}

// There are tiles for all n items, and those past the last offset end at once.
template <class In, class Out, class Scan, class Offsets>
void run_scan(gpu& call, In in, index_t n, Out out, Scan scan, between_offsets<Offsets> segments) {
  using kernel = scan_kernel<In, Out, Scan, offset_heads<Offsets>>;
  using Carried = typename kernel::Carried;
  const int tiles = call.grid_size(n / kernel::tile_items + 1);
  cuda::run_over_offsets<kernel, Carried>(call, segments, tile_cutter{kernel::tile_items}, tiles,
                                          tiles,
                                          [&](const auto& work, const scratch<Carried>& memory) {
                                            return kernel{in,
                                                          n,
                                                          kernel::tiling.thread_items,
                                                          out,
                                                          device_reduction(scan),
                                                          {work},
                                                          {memory, tiles}};
                                          });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
