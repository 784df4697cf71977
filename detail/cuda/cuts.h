// Finding where each tile's input starts, in a launch before the tiles' own. Each search is a chain
// of slow reads, which would otherwise hold up every block.
#pragma once

#include <ramjet/block/shuffle.h>
#include <ramjet/detail/cuda/backend.h>

namespace ramjet::detail::cuda {

// How many of a merge's first `rank` items come from each of its runs, of which 2^levels have any.
//
// It looks the same step into each run. The least of those keys has few enough before it, so its
// run's step is taken. Steps that are powers of two are more, but neighbouring cuts then look at
// the same keys until nearly the end. That pays once the n items of the call are too many for the
// cache.
template <class Key, int Ways, class KeyAt, class Order>
RAMJET_DEVICE chunk<index_t, Ways> cut_runs(KeyAt key_at, const chunk<index_t, Ways>& counts,
                                            int levels, index_t rank, index_t n, Order& order) {
  chunk<index_t, Ways> taken{};
  uninitialized<Key, Ways> keys{};
  while (rank > 0) {
    index_t step = ((rank - 1) >> levels) + 1;
    if (n > (128 << 20) / int{sizeof(Key)})
      step = index_t{1} << hw::highest_one(static_cast<std::uint64_t>(step));
    RAMJET_UNROLL
    for (int run = 0; run < Ways; ++run) {
      if (taken.item[run] + step <= counts.item[run])
        keys.set(run, key_at(run, taken.item[run] + step - 1));
    }
    int least = -1;
    RAMJET_UNROLL
    for (int run = 0; run < Ways; ++run) {
      if (taken.item[run] + step > counts.item[run] || (least >= 0 && !order(keys[run], keys[0])))
        continue;
      least = run;
      if (run > 0) keys[0] = keys[run];
    }
    RAMJET_UNROLL
    for (int run = 0; run < Ways; ++run) taken.item[run] += run == least ? step : 0;
    rank -= step;
  }
  return taken;
}

template <class Cutter, class Cut>
concept checks_cuts = requires(Cutter cutter, Cut cut) { cutter.check(0, cut, cut); };

template <class Cutter, class Cut>
struct cut_kernel {
  static constexpr int max_threads = 64;
  static constexpr int min_blocks = 1;
  // To compare each cut with the one before, a warp starts with the last of the warp before it.
  static constexpr int overlap = checks_cuts<Cutter, Cut> ? 1 : 0;
  static constexpr int block_cuts = max_threads / warp_size * (warp_size - overlap);
  struct shared {};

  Cutter cutter;
  int count;
  scratch<Cut> cuts;

  RAMJET_DEVICE void operator()(shared& /*memory*/) {
    const int lane = hw::lane();
    const index_t first =
        index_t{hw::block_index()} * block_cuts + (hw::thread_x() >> 5) * (warp_size - overlap);
    const auto i = static_cast<int>(lesser<index_t>(first + lane, count - 1));
    const bool is_own = first + lane < count && (lane >= overlap || i == 0);
    const Cut own = cutter.cut(i);
    if (is_own) cuts.letters[i].post(own, cuts.stamp);
    if constexpr (checks_cuts<Cutter, Cut>) {
      const Cut before = warp::shuffle_up(own, 1);
      if (is_own) cutter.check(i, before, own);
    }
  }
};

inline namespace RAMJET_ABI {

// Posts cutter.cut(0) ... cutter.cut(count - 1), and returns the letters, which the next launch can
// read.
template <class Cutter, class Cut>
const letter<Cut>* find_cuts(gpu& call, const Cutter& cutter, int count, const scratch<Cut>& cuts) {
  using kernel = cut_kernel<Cutter, Cut>;
  if (count > 0) call.launch(kernel{cutter, count, cuts}, ceil_div(count, int{kernel::block_cuts}));
  return cuts.letters;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
