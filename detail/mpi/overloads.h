#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/mpi/policy.h>

// RAMJET_WITH_WHOLE_RANGE sees only the overloads that come before it.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define RAMJET_OVER_WHOLE_RANGE(algorithm)                                          \
  template <class Local, whole_range Range, class... Rest>                          \
  auto algorithm(mpi::policy<Local> policy, Range&& range, Rest&&... rest)          \
      -> decltype(ramjet::algorithm(policy, range.begin(), range.end(), rest...)) { \
    return ramjet::algorithm(policy, range.begin(), range.end(), rest...);          \
  }
// NOLINTEND(bugprone-macro-parentheses)
