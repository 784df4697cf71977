// The second copy of a range that a sort needs.
#pragma once

#include <ramjet/detail/keyed.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/zip_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Room for n items like those from `like`. `Member` tells apart those of a zip.
template <class Call, class It, class Member = void>
class spare {
 public:
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE spare(Call& call, const It& like, index_t n)
      : room_(detail::room_for(call, like, n)) {}

  [[nodiscard]] RAMJET_HOST_DEVICE auto begin() const { return room_.data(); }

 private:
  decltype(detail::room_for(std::declval<Call&>(), std::declval<It>(), 0)) room_;
};

template <class Call>
struct spare<Call, no_values> {
  RAMJET_HOST_DEVICE spare(Call& /*call*/, no_values /*like*/, index_t /*n*/) {}

  RAMJET_HOST_DEVICE static no_values begin() { return {}; }
};

// A zip gets an array for each member. That has no padding, and has the zip's own type if its
// members are pointers, so that the same code moves items both ways.
template <class Call, class Indices, class... Its>
struct zip_spare;

template <class Call, std::size_t... I, class... Its>
struct zip_spare<Call, std::index_sequence<I...>, Its...>
    : spare<Call, Its, std::index_sequence<I>>... {
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE zip_spare(Call& call, const zip_iterator<tuple<Its...>>& like, index_t n)
      : spare<Call, Its, std::index_sequence<I>>(call, cstd::get<I>(like.get_iterator_tuple()),
                                                 n)... {}

  [[nodiscard]] RAMJET_HOST_DEVICE auto begin() const {
    return ramjet::make_zip_iterator(spare<Call, Its, std::index_sequence<I>>::begin()...);
  }
};

template <class Call, class... Its, class Member>
class spare<Call, zip_iterator<tuple<Its...>>, Member> {
 public:
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE spare(Call& call, const zip_iterator<tuple<Its...>>& like, index_t n)
      : members_(call, like, n) {}

  [[nodiscard]] RAMJET_HOST_DEVICE auto begin() const { return members_.begin(); }

 private:
  zip_spare<Call, std::index_sequence_for<Its...>, Its...> members_;
};

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
