// How many keys with each digit the earlier tiles of a launch have.
//
// carry.h would have a tile read dozens of letters for each of 256 digits. Counts are exact in any
// order, so here a tile adds up its neighbours only until it meets one that knows its own prefix.
// Even so it reads some twenty of them, which is why a word is only four bytes.
#pragma once

#include <ramjet/detail/cuda/digit_counts.h>

namespace ramjet::detail::cuda {

// One thread's digit. Above its count, a word says whether that takes in the earlier tiles, and
// which launch wrote it. The words start as zeros, and of any two launches one writes them all.
class digit_carry {
 public:
  static constexpr int most_items = (1 << 29) - 1;  // in a launch

  RAMJET_DEVICE digit_carry(unsigned* words, int tile, int launch)
      : own_(words + tile * radix + hw::thread_x()),
        tile_(tile),
        tag_(static_cast<unsigned>(launch + 1) << 30) {}

  RAMJET_DEVICE void post_own(int count) const {
    hw::store_relaxed(own_, tag_ + static_cast<unsigned>(count));
  }

  RAMJET_DEVICE void post_through(int count) const { post_own(through + count); }

  [[nodiscard]] RAMJET_DEVICE int look_back() const {
    constexpr int window = 8;  // tiles that it looks at in one step
    unsigned total = 0;
    for (int left = tile_; left > 0; left -= window) {
      const unsigned* const next = own_ - (tile_ - left + 1) * radix;
      unsigned words[window] = {};
      RAMJET_UNROLL
      for (int k = 0; k < window; ++k) {
        if (k < left) hw::load_relaxed(next - k * radix, words[k]);
      }
      RAMJET_UNROLL
      for (int k = 0; k < window; ++k) {
        while (words[k] - tag_ >= 2 * through) {
          hw::back_off();
          hw::load_relaxed(next - k * radix, words[k]);
        }
        total += words[k] - tag_;
        if (total >= through) return static_cast<int>(total - through);
      }
    }
    return 0;
  }

 private:
  static constexpr int through = most_items + 1;

  unsigned* own_;
  int tile_;
  unsigned tag_;
};

}  // namespace ramjet::detail::cuda
