// Offsets whose segments have lengths of several kinds.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "items.h"

namespace bench {

struct segment_lengths {
  std::string name;
  std::function<index(index segment, index items)> length;
};

inline index from_1_to(index most, index segment) { return 1 + scramble(segment) % most; }

inline segment_lengths lengths_up_to(index most) {
  return {"1.." + std::to_string(most), [=](index i, index) { return from_1_to(most, i); }};
}

inline std::vector<segment_lengths> every_kind_of_length() {
  // Pareto's, for which a fifth of the segments have four fifths of the items.
  const auto power_law = [](index i, index) {
    return static_cast<index>(std::pow((scramble(i) + 1.0) / 0x1p32, -1 / 1.16));
  };
  const auto one_giant = [](index i, index items) {
    return i == 1000 ? items / 2 : from_1_to(255, i);
  };
  const auto mostly_empty = [](index i, index) {
    return scramble(~i) % 16 == 0 ? from_1_to(255, i) : 0;
  };
  return {lengths_up_to(15),        lengths_up_to(255),       lengths_up_to(8191),
          {"power law", power_law}, {"one giant", one_giant}, {"mostly empty", mostly_empty}};
}

// The last segment is cut short at `items`.
inline std::vector<int> make_offsets(const segment_lengths& kind, index items) {
  std::vector offsets{0};
  for (index segment = 0; offsets.back() < items; ++segment) {
    offsets.push_back(
        static_cast<int>(std::min(offsets.back() + kind.length(segment, items), items)));
  }
  return offsets;
}

}  // namespace bench
