// The engines for extrema and for searches. The range is not empty.
#pragma once

#include <ramjet/block/reduce.h>
#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/leaders.h>

namespace ramjet::detail::cuda {

// Blocks take tiles by turns, so a thread sees its items in order, and places need comparing only
// when threads join their leaders at the end.
template <class In, class Contest>
struct leaders_kernel {
  using Item = held_t<value_t<In>>;
  static constexpr int rules = Contest::count;
  using leaders = uninitialized<leader<Item>, rules>;
  static constexpr bool stops_early = std::same_as<Contest, first_true>;
  static constexpr int items = chunk_items(leaves_of<In>.widest);
  static constexpr warp_tiling tiling = leaders_tiling(items, fetched_bytes<In>, sizeof(leaders));
  static constexpr int rounds = tiling.rounds;
  static constexpr int warp_items = tiling.warp_items();
  static constexpr int tile_items = tiling.tile_items();

  static constexpr int max_threads = tiling.threads;
  static constexpr int min_blocks = resident_blocks(max_threads, 0, sizeof(Item));
  struct shared {
    block::reduce_storage<leaders, max_threads, block::reduce_algorithm::warp_shuffles> block;
    typename carry<leaders>::storage found;
    int tiles[2];  // for this turn and the next
  };
  static_assert(sizeof(shared) <= shared_limit,
                "ramjet: on the GPU, the extrema take items of up to 1 KiB");

  struct join {
    mutable Contest contest;

    RAMJET_DEVICE leaders operator()(leaders a, leaders b) const {
      RAMJET_UNROLL
      for (int rule = 0; rule < rules; ++rule) {
        const bool b_is_later = b[rule].place > a[rule].place;
        const bool later_wins = b_is_later ? beats(contest, rule, b[rule].item, a[rule].item)
                                           : beats(contest, rule, a[rule].item, b[rule].item);
        if (later_wins == b_is_later) a[rule] = b[rule];
      }
      return a;
    }
  };

  In in;
  index_t n;
  int blocks;
  Contest contest;
  carry<leaders> between_blocks;
  tally tiles_taken;
  letter<places_of<Contest>>* result;

  RAMJET_DEVICE void operator()(shared& memory) {
    leaders own = first_leaders();
    if (stops_early && n > index_t{blocks} * tile_items) {
      search_in_order(memory, own);
    } else {
      for (index_t tile = hw::block_index(); tile * tile_items < n; tile += blocks) read(own, tile);
    }

    own = block::reduce(memory.block, own, join{contest});
    if (!between_blocks.gather(memory.found, hw::block_index(), own, join{contest})) return;
    places_of<Contest> places;
    for (int rule = 0; rule < rules; ++rule) places.item[rule] = own[rule].place;
    result->post_to_host(places);
  }

  RAMJET_DEVICE static bool beats(Contest& contest, int rule, const Item& challenger,
                                  const Item& holder) {
    // A comparison may take references that are not const.
    return contest.beats(rule, const_cast<value_t<In>&>(cuda::unheld(challenger)),
                         const_cast<value_t<In>&>(cuda::unheld(holder)));
  }

  // Every thread starts from the first item, so none is ever without a leader.
  RAMJET_DEVICE leaders first_leaders() const {
    leaders first{};
    for (int rule = 0; rule < rules; ++rule) {
      if constexpr (stops_early) {
        first[rule] = {false, n};
      } else {
        ::new (&first[rule]) leader<Item>{Item(static_cast<value_t<In>>(*in)), 0};
      }
    }
    return first;
  }

  // Tiles are handed out in order, until something is found. A block asks for one tile ahead.
  RAMJET_DEVICE void search_in_order(shared& memory, leaders& own) {
    const bool leads = hw::thread_x() == 0;
    int next = leads ? tiles_taken.start_and_take() : 0;
    for (int turn = 0;; turn ^= 1) {
      if (leads) memory.tiles[turn] = next;
      hw::sync_block();
      const int tile = memory.tiles[turn];
      if (tile < 0 || index_t{tile} * tile_items >= n) return;
      if (leads) next = tiles_taken.take();
      read(own, tile);
      if (hw::ballot(~0U, own[0].place < n) != 0 && hw::lane() == 0) tiles_taken.spoil();
    }
  }

  RAMJET_DEVICE void read(leaders& own, index_t tile) {
    const index_t start = tile * tile_items + (hw::thread_x() >> 5) * warp_items;
    if (start >= n) return;
    const auto count = static_cast<int>(lesser<index_t>(n - start, warp_items));
    challenge<items, rounds>(own, start, count / items);
    if (items > 1 && count % items != 0)
      challenge<1, 1>(own, start + count / items * items, count % items);
  }

  template <int Items, int Rounds>
  RAMJET_DEVICE void challenge(leaders& own, index_t start, int chunks) {
    // Choosing a small constant for each item costs less than choosing a place.
    int winners[rules];
    for (int& winner : winners) winner = -1;
    cuda::load_chunks<Items, Rounds>(in + start, chunks, [&](int round, auto item) {
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) {
        const Item next(item(k));
        RAMJET_UNROLL
        for (int rule = 0; rule < rules; ++rule) {
          if (!beats(contest, rule, next, own[rule].item)) continue;
          own[rule].item = next;
          winners[rule] = round * warp_size * Items + k;
        }
      }
    });
    RAMJET_UNROLL
    for (int rule = 0; rule < rules; ++rule) {
      if (winners[rule] >= 0) own[rule].place = start + (hw::lane() * Items + winners[rule]);
    }
  }
};

inline namespace RAMJET_ABI {

template <class In, class Contest>
places_of<Contest> run_contest(gpu& call, In in, index_t n, Contest contest) {
  using kernel = leaders_kernel<In, Contest>;
  using leaders = typename kernel::leaders;
  // The extrema take the same number of blocks on every GPU, so that even a comparison that is no
  // ordering gives one result.
  const int most = kernel::stops_early ? call.multiprocessors() * kernel::min_blocks : 4096;
  const auto blocks =
      static_cast<int>(lesser<index_t>(ceil_div<index_t>(n, kernel::tile_items), most));
  auto* const result = call.mailbox<places_of<Contest>>();
  const auto memory = call.scratch_for<leaders>(carry<leaders>::letters_needed(blocks));
  call.launch(kernel{in, n, blocks, contest, {memory, blocks}, memory.counter(0), result}, blocks);
  return call.await(*result);
}

// The place of the first flag that is set, or n. A launch can count some terabytes, so a longer
// range must have a flag set within those.
template <class Flags>
index_t run_find(gpu& call, Flags flags, index_t n) {
  const auto searched =
      lesser(n, (index_t{1} << 30) * leaders_kernel<Flags, first_true>::tile_items);
  const index_t place = cuda::run_contest(call, flags, searched, first_true{}).item[0];
  require(place < searched || searched == n, call.algorithm(),
          "the range is too long for one launch");
  return place;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
