// What a kernel over offsets does before its work.
//
// The host cannot see the offsets without waiting. So the kernel's first blocks cut the work into
// pieces, which takes searches that would otherwise hold up every block, and the next ones check
// the offsets. The rest are the workers, which wait for their cuts and for the verdict.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/carry.h>
#include <ramjet/detail/cuda/neighbours.h>
#include <ramjet/detail/search.h>
#include <ramjet/detail/segments.h>

namespace ramjet::detail::cuda {

// How many places a search of the offsets looks at in one step.
constexpr int search_ways = 16;

// How many offsets a thread checks.
template <class Offsets>
constexpr int checked_offsets = greater_of(1, budget.lane_bytes / int{sizeof(value_t<Offsets>)});

// Where a piece of the work starts. It has nothing to do if the next one starts at the same place.
struct cut {
  index_t item;
  index_t segment;

  RAMJET_DEVICE bool operator==(const cut& other) const {
    return item == other.item && segment == other.segment;
  }
};

struct piece {
  cut from;
  cut to;
};

// cutter(segments, i) is the i-th cut, of which any past the end of the work are at that end.
template <class Offsets, class Cutter>
struct cut_offsets {
  between_offsets<Offsets> segments;
  Cutter cutter;
  int pieces;
  int first_checker;
  int first_worker;
  letter<cut>* cuts;  // one more than the pieces, and then the verdict
  std::uint32_t stamp;
  tally checked;
  letter<bool>* complaint;  // to the host, or null if it does not wait

  // A whole warp calls this, and each half of it may ask for a piece of its own. Unsound offsets
  // make every piece empty.
  [[nodiscard]] RAMJET_DEVICE piece await(int number) const {
    const int lane = hw::lane();
    const cut any = cuts[lane == 2 ? pieces + 1 : number + lane % 2].await(stamp);
    if (warp::shuffle_index(any.item, 2) != sound) return {};
    return {warp::shuffle_index(any, lane & 16), warp::shuffle_index(any, (lane & 16) + 1)};
  }

  // All that a block before the first worker does.
  template <int Threads>
  RAMJET_DEVICE void prepare() const {
    const int block = hw::block_index();
    if (block >= first_checker) return check<Threads>(block - first_checker);
    const index_t i = index_t{block} * Threads + hw::thread_x();
    if (i > pieces) return;
    cuts[i].post(segments.ends_are_sound() ? cutter(segments, static_cast<int>(i)) : cut{}, stamp);
  }

 private:
  static constexpr index_t sound = 1;

  // A block that finds a fault gives the verdict, and otherwise the last one to finish does.
  template <int Threads>
  RAMJET_DEVICE void check(int block) const {
    constexpr int tile_items = Threads * checked_offsets<Offsets>;
    const index_t start = index_t{block} * tile_items;
    bool faulty = false;
    cuda::for_neighbours<Threads>(
        segments.offsets + start,
        static_cast<int>(lesser<index_t>(segments.count - start, tile_items)),
        [&](auto offset, auto next) { faulty |= next < offset; });
    if (faulty || (block == 0 && !segments.ends_are_sound())) {
      checked.spoil();
      cuts[pieces + 1].post({}, stamp);
      if (complaint != nullptr) complaint->post_to_host(true);
    }
    hw::sync_block();
    if (hw::thread_x() == 0 && checked.start_and_take() == first_worker - first_checker - 1)
      cuts[pieces + 1].post({sound, 0}, stamp);
  }
};

inline namespace RAMJET_ABI {

// Runs the kernel make(cut offsets, scratch), whose scratch has room for a carry of T over the
// pieces, and counter 0 to spare.
template <class Kernel, class T, class Offsets, class Cutter, class Make>
void run_over_offsets(gpu& call, const between_offsets<Offsets>& segments, Cutter cutter,
                      int most_pieces, int workers, Make make) {
  constexpr index_t threads = Kernel::max_threads;
  const index_t cuts = index_t{most_pieces} + 2;
  const auto cutters = static_cast<int>(ceil_div(cuts, threads));
  const index_t checkers = 1 + segments.count / (threads * checked_offsets<Offsets>);
  const int blocks = call.grid_size(cutters + checkers + workers);
  const auto memory = call.scratch_for<cut, T>(cuts, carry<T>::letters_needed(most_pieces));
  auto* const complaint = call.waits() ? call.mailbox<bool>() : nullptr;
  const cut_offsets<Offsets, Cutter> work{
      segments,       cutter,       most_pieces,       cutters,  blocks - workers,
      memory.letters, memory.stamp, memory.counter(1), complaint};
  call.finish_with(make(work, memory.template after<T>(cuts)), blocks);
  if (complaint != nullptr) require_sound_offsets(!complaint->read_on_host(), call.algorithm());
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
