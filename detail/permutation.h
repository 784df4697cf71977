// A random permutation of [0, n), any item of which can be computed by itself.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

// A Feistel network permutes the next power of two, and is applied again until it lands under n.
class random_permutation {
 public:
  RAMJET_EITHER_SIDE
  template <class Generator>
  RAMJET_HOST_DEVICE random_permutation(index_t n, Generator& generator) : n_(n) {
    // A network over very few bits makes some orders likelier than others.
    int bits = 8;
    while (index_t{1} << bits < n) ++bits;
    low_bits_ = bits / 2;
    low_mask_ = mask(low_bits_);
    high_mask_ = mask(bits - low_bits_);
    // A generator may give few bits at a time, so each key depends on all the draws so far.
    std::uint64_t state = 0;
    for (int draw = -4; draw < rounds; ++draw) {
      state = (state ^ state >> 29 ^ static_cast<std::uint64_t>(generator())) * 0x9e3779b97f4a7c15U;
      if (draw >= 0) keys_[draw] = static_cast<std::uint32_t>(state >> 32);
    }
  }

  RAMJET_HOST_DEVICE index_t operator()(index_t i) const {
    do {
      auto low = static_cast<std::uint32_t>(i) & low_mask_;
      auto high = static_cast<std::uint32_t>(i >> low_bits_);
      // With exclusive-or in place of addition, it could make only even permutations.
      RAMJET_UNROLL
      for (int round = 0; round < rounds; round += 2) {
        high = (high + scrambled(low + keys_[round])) & high_mask_;
        low = (low + scrambled(high + keys_[round + 1])) & low_mask_;
      }
      i = index_t{high} << low_bits_ | low;
    } while (i >= n_);
    return i;
  }

 private:
  static constexpr int rounds = 12;

  RAMJET_HOST_DEVICE static std::uint32_t mask(int bits) { return ~0U >> (32 - bits); }

  RAMJET_HOST_DEVICE static std::uint32_t scrambled(std::uint32_t x) {
    x *= 0x2c1b3c6dU;
    x = (x ^ x >> 15) * 0x297a2d39U;
    return x ^ x >> 16;
  }

  index_t n_;
  int low_bits_;
  std::uint32_t low_mask_;
  std::uint32_t high_mask_;
  std::uint32_t keys_[rounds]{};
};

}  // namespace ramjet::detail
