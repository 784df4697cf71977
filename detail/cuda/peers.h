// Finding the lanes of a warp that have the same small number.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>

namespace ramjet::detail::cuda {

// A whole warp calls this. It looks at bits [First, End) of `word`. The hardware's own instruction
// for it takes a step for each different word.
template <int First, int End>
RAMJET_DEVICE unsigned peers_of(unsigned word) {
  unsigned peers = ~0U;
  RAMJET_UNROLL
  for (int bit = First; bit < End; ++bit) peers &= hw::lanes_that_agree(word, 1U << bit);
  return peers;
}

RAMJET_DEVICE unsigned lanes_below() { return ~(~0U << hw::lane()); }

}  // namespace ramjet::detail::cuda
