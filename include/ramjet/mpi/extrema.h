// The extrema over ranks. No iterator can point to another rank's item, so every rank gets a copy
// of it, or nothing if all the parts are empty.
#pragma once

#include <ramjet/detail/mpi/overloads.h>
#include <ramjet/detail/mpi/partials.h>
#include <ramjet/extrema.h>

#include <array>

namespace ramjet {

namespace mpi {

template <class T>
struct located {
  T value;
  std::int64_t index;        // in the whole range
  int rank;                  // that has it
  std::int64_t local_index;  // in that rank's part
};

template <class It>
using found = std::optional<located<detail::value_t<It>>>;

}  // namespace mpi

namespace detail::mpi {
inline namespace RAMJET_ABI {

// The least item, or the greatest, for each of `Greatest`.
template <bool... Greatest, class Local, class In, class Less>
auto extremes_over(const ramjet::mpi::policy<Local>& over, const char* algorithm, const In& first,
                   const In& last, const Less& comparison) {
  using T = value_t<In>;
  struct part {
    index_t size;
    leader<T> leaders[sizeof...(Greatest)];
  };
  ranks team(over.comm, algorithm);
  const gathered<part> parts(team, [&]() -> std::optional<part> {
    const index_t n = detail::length(algorithm, first, last);
    if (n == 0) return std::nullopt;
    const auto places =
        detail::extremes<Greatest...>(over.local, algorithm, first, last, comparison);
    const auto at = [&](index_t place) {
      return leader<T>{mpi::fetch(over.local, algorithm, detail::advanced(first, place)), place};
    };
    int rule = 0;
    return part{n, {(static_cast<void>(Greatest), at(places.item[rule++]))...}};
  });

  constexpr bool plain = std::same_as<Less, default_less> && real_number<T>;
  const auto best = [&]<bool IsGreatest>(std::bool_constant<IsGreatest>,
                                         int rule) -> ramjet::mpi::found<In> {
    if (parts.size() == 0) return std::nullopt;
    const index_t winner = mpi::use_partials<plain>(
        over.local, algorithm, mpi::listed([&](index_t i) { return parts[i].leaders[rule].item; }),
        parts.size(), [&](auto policy, auto items) {
          return detail::extremes<IsGreatest>(policy, algorithm, items, items + parts.size(),
                                              comparison)
              .item[0];
        });
    const leader<T>& own = parts[winner].leaders[rule];
    index_t before = 0;
    for (index_t i = 0; i < winner; ++i) before += parts[i].size;
    return {{own.item, before + own.place, parts.rank_of(winner), own.place}};
  };
  return team.agreed<plain>([&] {
    int rule = 0;
    return std::array<ramjet::mpi::found<In>, sizeof...(Greatest)>{
        best(std::bool_constant<Greatest>{}, rule++)...};
  });
}

}  // namespace RAMJET_ABI
}  // namespace detail::mpi

inline namespace RAMJET_ABI {

template <class Local, multipass_iterator In, pair_predicate<In> Less = detail::default_less>
mpi::found<In> min_element(mpi::policy<Local> policy, In first, In last, Less comparison = {}) {
  return detail::mpi::extremes_over<false>(policy, "min_element", first, last, comparison)[0];
}

template <class Local, multipass_iterator In, pair_predicate<In> Less = detail::default_less>
mpi::found<In> max_element(mpi::policy<Local> policy, In first, In last, Less comparison = {}) {
  return detail::mpi::extremes_over<true>(policy, "max_element", first, last, comparison)[0];
}

template <class Local, multipass_iterator In, pair_predicate<In> Less = detail::default_less>
std::pair<mpi::found<In>, mpi::found<In>> minmax_element(mpi::policy<Local> policy, In first,
                                                         In last, Less comparison = {}) {
  const auto both =
      detail::mpi::extremes_over<false, true>(policy, "minmax_element", first, last, comparison);
  return {both[0], both[1]};
}

RAMJET_OVER_WHOLE_RANGE(min_element)
RAMJET_OVER_WHOLE_RANGE(max_element)
RAMJET_OVER_WHOLE_RANGE(minmax_element)

}  // namespace RAMJET_ABI
}  // namespace ramjet
