// How many keys with each digit the earlier tiles have.
//
// carry.h would have a tile read dozens of letters for each of 256 digits. Counts are exact in any
// order, so here a tile adds up its neighbours only until it meets one that knows its own prefix.
#pragma once

#include <ramjet/detail/cuda/digit_counts.h>

namespace ramjet::detail::cuda {

// One thread's digit, in one launch. The words start as zeros. Each has a tag above its count, which
// only grows: 2 * launch + 1 for a tile's own count, and one more for that with all before it.
class digit_carry {
 public:
  RAMJET_DEVICE digit_carry(std::uint64_t* words, int tile, int launch)
      : own_(words + index_t{tile} * radix + hw::thread_x()),
        tile_(tile),
        own_tag_(std::uint64_t{2U * static_cast<unsigned>(launch) + 1} << count_bits) {}

  RAMJET_DEVICE void post_own(int count) const {
    hw::store_relaxed(own_, own_tag_ + static_cast<unsigned>(count));
  }

  RAMJET_DEVICE void post_through(index_t count) const {
    hw::store_relaxed(own_, own_tag_ + one_tag + static_cast<std::uint64_t>(count));
  }

  // For a tile that is not the first.
  [[nodiscard]] RAMJET_DEVICE index_t look_back() const {
    constexpr int window = budget.radix_window;
    std::uint64_t total = 0;
    for (int back = 1;;) {
      std::uint64_t words[window];
      RAMJET_UNROLL
      for (int k = 0; k < window; ++k)
        hw::load_relaxed(own_ - index_t{lesser(back + k, tile_)} * radix, words[k]);
      if (words[0] < own_tag_) hw::back_off();
      RAMJET_UNROLL
      for (const std::uint64_t word : words) {
        if (word < own_tag_) break;
        total += word;
        if (word >= own_tag_ + one_tag) return static_cast<index_t>(total % one_tag);
        ++back;
      }
    }
  }

 private:
  static constexpr int count_bits = 56;
  static constexpr std::uint64_t one_tag = std::uint64_t{1} << count_bits;

  std::uint64_t* own_;
  int tile_;
  std::uint64_t own_tag_;
};

}  // namespace ramjet::detail::cuda
