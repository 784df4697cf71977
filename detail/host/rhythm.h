// Telling when a walk through two ranges has a pattern, and so is quicker with branches.
#pragma once

#include <ramjet/detail/host/flags.h>

namespace ramjet::detail::host {

// A walk goes in rounds of about this many items from each range.
constexpr index_t round_items = 32;

// Which of up to four ways each of the last steps went.
struct turns {
  mask bits = 0;

  RAMJET_HOST_DEVICE void add(unsigned way) { bits = 4 * bits + way; }

  // Nearly every step went as the one four before it did.
  [[nodiscard]] bool repeat() const { return count_bits((bits ^ bits << 8) >> 8) <= 6; }
};

// Now and then a round is tried with branches. So is each after it, while their turns repeat.
class rhythm {
 public:
  bool wants_branches() { return --rounds_left_ < 0; }

  void observe(turns taken) {
    rest_ = taken.repeat() ? 0 : lesser(4 * rest_ + 1, 128);
    rounds_left_ = rest_;
  }

 private:
  int rest_ = 4;
  int rounds_left_ = 4;
};

}  // namespace ramjet::detail::host
