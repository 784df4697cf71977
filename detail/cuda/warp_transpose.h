// Turning a warp's values from the order in which it loads them to the order in which it scans
// them.
#pragma once

#include <ramjet/block/shuffle.h>

namespace ramjet::detail::cuda {

// Shared memory for 32 * Rounds values. Write them all through one view, and after sync_warp() read
// them through the other.
template <class T, int Rounds>
class warp_transpose {
  // Lanes' shares an odd number of values apart start in different banks.
  static constexpr int gap = 1 - Rounds % 2;

  uninitialized<T, warp_size*(Rounds + gap), word_bytes(sizeof(T))> values_;

 public:
  // Value 32 * round + lane.
  RAMJET_DEVICE T& striped(int round) {
    const auto lane = static_cast<unsigned>(hw::lane());
    // Written so that, for a power of two, the round adds only a constant.
    const unsigned gaps = warp_size % Rounds == 0 ? round * (warp_size / Rounds) + lane / Rounds
                                                  : (round * warp_size + lane) / Rounds;
    return values_[static_cast<int>(round * warp_size + lane + gap * gaps)];
  }

  // Value Rounds * lane + round.
  RAMJET_DEVICE T& blocked(int round) { return values_[hw::lane() * (Rounds + gap) + round]; }
};

}  // namespace ramjet::detail::cuda
