// Reductions over ranks to one result: each rank's partial one, and then one collective.
#pragma once

#include <ramjet/detail/mpi/partials.h>

namespace ramjet::detail::mpi {
inline namespace RAMJET_ABI {

// `items` are what is made of the range from `first` to `last`.
template <class Out = void, class Local, class Items, class In, class Init, class Op,
          class Acc = accumulator_t<Op, plain_t<Init>, value_t<Items>, Out>>
Acc reduce_over(ranks& team, const Local& local, const Items& items, const In& first,
                const In& last, const Init& init, const Op& op) {
  const char* const algorithm = team.algorithm();
  if constexpr (sums_exactly<Local, Op, plain_t<Init>, value_t<Items>, Out>) {
    using Sum = exact_sum<Acc>;
    return detail::from_bits<Sum>(team.add_up<Sum::words>([&](std::int64_t* words) {
             Sum own = detail::exact_sum_of<Acc>(local, algorithm, items,
                                                 detail::length(algorithm, first, last));
             if (team.own() == 0) detail::add_init(own, detail::plain_value(init));
             for (int i = 0; i < Sum::words; ++i) words[i] = own.carried(i);
           }))
        .rounded();
  } else {
    const gathered<Acc> shares(team, [&] {
      return mpi::share_of<Out>(team, local, items, detail::length(algorithm, first, last), init,
                                op);
    });
    using Reduction = decltype(detail::seedless_reduction<plain_t<Init>, value_t<Items>, Out>(op));
    return team.agreed<plain_reduction<Reduction>>([&]() -> Acc {
      if constexpr (std::same_as<Init, no_seed>) {
        if (shares.size() == 0) return Acc();
      }
      return mpi::join(
          local, algorithm, [&](index_t i) { return shares[i]; }, shares.size(),
          detail::seedless_reduction<plain_t<Init>, value_t<Items>, Out>(op));
    });
  }
}

// The sum of what `count()` gives on each rank.
template <class Count>
std::int64_t count_over(MPI_Comm comm, const char* algorithm, const Count& count) {
  return ranks(comm, algorithm).add_up<1>([&](std::int64_t* words) { words[0] = count(); }).item[0];
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
