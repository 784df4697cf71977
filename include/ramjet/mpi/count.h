// Counts and logical tests over ranks. Every rank gets the result.
#pragma once

#include <ramjet/count.h>
#include <ramjet/detail/mpi/overloads.h>
#include <ramjet/detail/mpi/reduce.h>
#include <ramjet/logical.h>

namespace ramjet {
inline namespace RAMJET_ABI {

template <class Local, multipass_iterator In, item_predicate<In> Predicate>
std::ptrdiff_t count_if(mpi::policy<Local> policy, In first, In last, Predicate predicate) {
  return detail::mpi::count_over(policy.comm, "count_if", [&] {
    return ramjet::count_if(policy.local, first, last, predicate);
  });
}

template <class Local, multipass_iterator In, comparable_value<In> T>
std::ptrdiff_t count(mpi::policy<Local> policy, In first, In last, T value) {
  return detail::mpi::count_over(policy.comm, "count",
                                 [&] { return ramjet::count(policy.local, first, last, value); });
}

template <class Local, multipass_iterator In, item_predicate<In> Predicate>
bool all_of(mpi::policy<Local> policy, In first, In last, Predicate predicate) {
  return 0 == detail::mpi::count_over(policy.comm, "all_of", [&] {
           return !ramjet::all_of(policy.local, first, last, predicate);
         });
}

template <class Local, multipass_iterator In, item_predicate<In> Predicate>
bool any_of(mpi::policy<Local> policy, In first, In last, Predicate predicate) {
  return 0 != detail::mpi::count_over(policy.comm, "any_of", [&] {
           return ramjet::any_of(policy.local, first, last, predicate);
         });
}

template <class Local, multipass_iterator In, item_predicate<In> Predicate>
bool none_of(mpi::policy<Local> policy, In first, In last, Predicate predicate) {
  return 0 == detail::mpi::count_over(policy.comm, "none_of", [&] {
           return !ramjet::none_of(policy.local, first, last, predicate);
         });
}

RAMJET_OVER_WHOLE_RANGE(count_if)
RAMJET_OVER_WHOLE_RANGE(count)
RAMJET_OVER_WHOLE_RANGE(all_of)
RAMJET_OVER_WHOLE_RANGE(any_of)
RAMJET_OVER_WHOLE_RANGE(none_of)

}  // namespace RAMJET_ABI
}  // namespace ramjet
