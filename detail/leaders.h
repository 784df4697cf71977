// The first item of a range that no other beats, which is what the extrema look for.
#pragma once

#include <ramjet/detail/words.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class T>
struct leader {
  T item;
  index_t place;
};

// A Contest has `count` rules, which all run in one pass. beats(rule, challenger, holder) says
// whether a later item takes the lead from an earlier one.

// With `NanWins`, the first NaN does.
template <class Less, bool NanWins, bool... Greatest>
struct extreme_contest {
  static constexpr int count = sizeof...(Greatest);
  Less less;

  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE bool beats(int rule, T& challenger, T& holder) {
    int k = 0;
    const bool greatest = ((k++ == rule && Greatest) || ...);
    if constexpr (NanWins) {
      // NOLINTNEXTLINE(misc-redundant-expression): false of NaN alone
      return !(greatest ? challenger <= holder : challenger >= holder) && holder == holder;
    } else {
      return greatest ? less(holder, challenger) : less(challenger, holder);
    }
  }
};

// Nothing beats `true`, so a search can stop at the first.
struct first_true {
  static constexpr int count = 1;

  RAMJET_HOST_DEVICE static bool beats(int /*rule*/, bool challenger, bool holder) {
    return challenger && !holder;
  }
};

template <class Contest>
using places_of = chunk<index_t, Contest::count>;

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
