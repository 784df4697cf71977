// The launch that goes before a kernel over offsets.
//
// The host cannot see the offsets without waiting. So this launch checks them, and the kernel after
// it does nothing if they are unsound. It also cuts the work into pieces, which takes searches that
// would otherwise hold up every block of that kernel.
#pragma once

#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/neighbours.h>
#include <ramjet/detail/search.h>
#include <ramjet/detail/segments.h>

namespace ramjet::detail::cuda {

// A Cutter divides the work for given offsets. `pieces(segments)` is how many pieces it makes, and
// `cut(segments, i)` says where the i-th one starts, for i up to and including that number.
template <class Offsets, class Cutter>
struct cut_offsets {
  using cut = typename Cutter::cut_point;

  between_offsets<Offsets> segments;
  Cutter cutter;
  letter<cut>* cuts;
  std::uint32_t stamp;
  tally unsound;
  letter<bool>* complaint;  // to the host, or null if it does not wait

  // None if the offsets are unsound.
  [[nodiscard]] RAMJET_DEVICE int pieces() const {
    return unsound.was_raised() ? 0 : cutter.pieces(segments);
  }

  [[nodiscard]] RAMJET_DEVICE cut start_of(int piece) const { return cuts[piece].contents(); }
};

// The first blocks cut, one search to a thread, and the rest check.
template <class Offsets, class Cutter>
struct offsets_kernel {
  static constexpr int max_threads = lesser(256, budget.most_threads);
  static constexpr int min_blocks = resident_blocks(max_threads, 0, 0);
  static constexpr int tile_items =
      max_threads * greater_of(1, budget.lane_bytes / int{sizeof(value_t<Offsets>)});
  struct shared {};

  cut_offsets<Offsets, Cutter> work;
  int cutting_blocks;

  RAMJET_DEVICE void operator()(shared& /*memory*/) const {
    const int block = hw::block_index();
    if (block < cutting_blocks) return cut(index_t{block} * max_threads + hw::thread_x());

    const index_t start = index_t{block - cutting_blocks} * tile_items;
    bool decreases = false;
    cuda::compare_neighbours<max_threads>(
        work.segments.offsets + start,
        static_cast<int>(lesser<index_t>(work.segments.count - start, tile_items)),
        [](auto offset, auto next) { return next < offset; },
        [&](int /*place*/, unsigned /*bits*/) { decreases = true; });
    if (decreases) complain();
  }

  // The offsets between the ends may be unsound. The cuts are then wrong, but are never used.
  RAMJET_DEVICE void cut(index_t i) const {
    if (!work.segments.ends_are_sound()) {
      if (i == 0) complain();
    } else if (i <= work.cutter.pieces(work.segments)) {
      work.cuts[i].post(work.cutter.cut(work.segments, static_cast<int>(i)), work.stamp);
    }
  }

  RAMJET_DEVICE void complain() const {
    work.unsound.raise();
    if (work.complaint != nullptr) work.complaint->post_to_host(true);
  }
};

// How many places a search in global memory looks at in one step.
constexpr int search_ways = 8;

inline namespace RAMJET_ABI {

// Launches the check, and then calls launch(cut offsets, scratch), which launches the work. That
// scratch has `letters` of T and counter 0 to spare.
template <class T, class Offsets, class Cutter, class Launch>
void run_over_offsets(gpu& call, const between_offsets<Offsets>& segments, Cutter cutter,
                      int most_pieces, index_t letters, Launch launch) {
  using kernel = offsets_kernel<Offsets, Cutter>;
  const index_t cuts = index_t{most_pieces} + 1;
  const auto cutting_blocks = static_cast<int>(ceil_div<index_t>(cuts, kernel::max_threads));
  const int blocks =
      call.grid_size(cutting_blocks + ceil_div<index_t>(segments.count, kernel::tile_items));
  const auto memory = call.scratch_for<typename Cutter::cut_point, T>(cuts, letters);
  auto* const complaint = call.waits() ? call.mailbox<bool>() : nullptr;
  const cut_offsets<Offsets, Cutter> work{segments,          cutter,   memory.letters, memory.stamp,
                                          memory.counter(1), complaint};
  call.launch(kernel{work, cutting_blocks}, blocks);
  launch(work, memory.template after<T>(cuts));
  if (complaint == nullptr) return;
  call.wait();
  require_sound_offsets(!complaint->read_on_host(), call.algorithm());
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
