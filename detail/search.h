// Searching a range of indices.
#pragma once

#include <ramjet/detail/config.h>

namespace ramjet::detail {

// The first index in [low, high) of which `holds` is true, given that it is true of all later ones,
// or else `high`. Whatever `holds` says, the answer is in [low, high].
//
// A step looks at Ways - 1 places at once, so more ways suit memory that is slow to answer.
RAMJET_EITHER_SIDE
template <int Ways = 2, class Index, class Predicate>
RAMJET_HOST_DEVICE Index first_where(Index low, Index high, Predicate holds) {
  while (low < high) {
    if constexpr (Ways == 2) {
      const Index middle = low + ((high - low) >> 1);
      if (holds(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    } else {
      const Index step = (high - low) / Ways + 1;
      Index passed = 0;
      RAMJET_UNROLL
      for (int way = 1; way < Ways; ++way) {
        // Every way looks somewhere, so that no look waits for a branch.
        const Index place = low + way * step - 1;
        if (!holds(detail::lesser(place, high - 1)) && place < high) passed += step;
      }
      low += passed;
      high = detail::lesser(high, low + step - 1);
    }
  }
  return low;
}

// How many indices from 0 pass, where those that do come first and are likely to be few.
RAMJET_EITHER_SIDE
template <class Index, class Predicate>
RAMJET_HOST_DEVICE Index gallop(Index count, Predicate passes) {
  Index low = 0;
  while (2 * low < count && passes(2 * low)) low = 2 * low + 1;
  return detail::first_where(low, lesser(2 * low, count), [&](Index i) { return !passes(i); });
}

}  // namespace ramjet::detail
