// Where segments start in a tile. A head is the first item of a segment.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>

namespace ramjet::detail::cuda {

// A bit for each place in a tile and for the one after it, in shared memory.
template <int Threads, int ThreadItems>
class head_map {
 public:
  static constexpr int threads = Threads;
  static constexpr int tile_items = Threads * ThreadItems;

  // The whole block calls this, with a barrier before any marks.
  RAMJET_DEVICE void clear() {
    for (int i = hw::thread_x(); i < word_count; i += Threads) words_[i] = 0;
  }

  // Bit k is for place + k. Place 1 starts a word, and the bits must not run into the next one.
  RAMJET_DEVICE void mark(int place, unsigned bits = 1) {
    const auto at = static_cast<unsigned>(place + 31);
    hw::set_bits(words_ + at / 32, bits << at % 32);
  }

  // Bit k is for place + k.
  [[nodiscard]] RAMJET_DEVICE std::uint64_t from(int place) const {
    const auto at = static_cast<unsigned>(place + 31);
    const unsigned* const words = words_ + at / 32;
    return std::uint64_t{hw::funnel_shift(words[1], words[2], at % 32)} << 32 |
           hw::funnel_shift(words[0], words[1], at % 32);
  }

  // The last head among `count` of a thread's places from `first`, or -1.
  [[nodiscard]] RAMJET_DEVICE int last_among(int first, int count) const {
    for (int k = (count - 1) & -32; k >= 0; k -= 32) {
      auto bits = static_cast<unsigned>(from(first + k));
      if (count - k < 32) bits &= ~(~0U << (count - k));
      if (bits != 0) return first + k + hw::highest_one(bits);
    }
    return -1;
  }

 private:
  static constexpr int word_count = tile_items / 32 + 3;
  unsigned words_[word_count];
};

}  // namespace ramjet::detail::cuda
