// What a selection reads: items, each with whether it is chosen.
#pragma once

#include <ramjet/detail/config.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class T>
struct flagged {
  T item;
  bool chosen;
};

// Stands for the second output of a selection that drops what it does not choose.
struct no_output {};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
