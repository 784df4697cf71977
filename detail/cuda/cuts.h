// Finding where each tile's input starts, in a launch before the tiles' own. Each search is a chain
// of slow reads, which would otherwise hold up every block.
#pragma once

#include <ramjet/detail/cuda/backend.h>

namespace ramjet::detail::cuda {

template <class Cutter, class Cut>
struct cut_kernel {
  static constexpr int max_threads = 64;
  static constexpr int min_blocks = 1;
  struct shared {};

  Cutter cutter;
  int count;
  scratch<Cut> cuts;

  RAMJET_DEVICE void operator()(shared& /*memory*/) {
    const index_t i = index_t{hw::block_index()} * max_threads + hw::thread_x();
    if (i < count) cuts.letters[i].post(cutter.cut(static_cast<int>(i)), cuts.stamp);
  }
};

inline namespace RAMJET_ABI {

// Posts cutter.cut(0) ... cutter.cut(count - 1), and returns the letters, which the next launch can
// read.
template <class Cutter, class Cut>
const letter<Cut>* find_cuts(gpu& call, const Cutter& cutter, int count, const scratch<Cut>& cuts) {
  using kernel = cut_kernel<Cutter, Cut>;
  if (count > 0)
    call.launch(kernel{cutter, count, cuts}, ceil_div(count, int{kernel::max_threads}));
  return cuts.letters;
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
