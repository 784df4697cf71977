// reduce_by_key over ranks. A run belongs to the rank where it starts, so each rank sends the total
// of its first run, and adds to its last run those that continue it.
#pragma once

#include <ramjet/detail/mpi/runs.h>
#include <ramjet/detail/reduce_by_key.h>

namespace ramjet::detail::mpi {
inline namespace RAMJET_ABI {

// Returns how many runs this rank has written.
template <class Local, class Keys, class Values, class KeysOut, class ValuesOut, class Equal,
          class Op>
index_t reduce_runs_over(ranks& team, const Local& local, const Keys& keys, const Keys& keys_last,
                         const Values& values, const KeysOut& keys_out, const ValuesOut& values_out,
                         const Equal& equal, const Op& op) {
  using Acc = accumulator_t<Op, no_seed, value_t<Values>, value_t<ValuesOut>>;
  using Edges = edges<value_t<Keys>, Acc>;
  const char* const algorithm = team.algorithm();
  const auto reduction =
      detail::reduction_under<Local, value_t<Values>, value_t<ValuesOut>>(no_seed{}, op);
  keyed_part<Local, Keys, Equal> own{local, algorithm, keys, 0, equal};

  index_t first_end = 0;
  const gathered<Edges> parts(team, [&]() -> std::optional<Edges> {
    own.n = detail::length(algorithm, keys, keys_last);
    if (own.n == 0) return std::nullopt;
    // A part in which no run starts needs no room.
    auto call = detail::begin_call(local, algorithm);
    call.argument("keys_first", keys);
    call.output("keys_output", keys_out);
    call.output("values_output", values_out);
    first_end = own.end_of_first_run();
    return own.edges_with(values, 0, first_end, reduction);
  });

  return team.agreed([&]() -> index_t {
    const index_t begin = own.n > 0 && own.template reach<-1>(parts, 1) > 0 ? first_end : 0;
    if (begin == own.n) return 0;
    const index_t others = own.template reach<1>(parts);
    const index_t end = others == 0 ? own.n : first_end == own.n ? 0 : own.start_of_last_run();
    const index_t runs = detail::reduce_runs(local, algorithm, keys + begin, keys + end,
                                             values + begin, keys_out, values_out, equal, op);
    if (others == 0) return runs;

    const Acc start = end == 0
                          ? parts[parts.earlier()].total
                          : mpi::total_of(local, algorithm, values + end, own.n - end, reduction);
    const Acc total = mpi::join(
        local, algorithm,
        [&](index_t i) { return i == 0 ? start : parts[parts.earlier() + i].total; }, 1 + others,
        reduction);
    detail::elementwise(local, algorithm, keys + end, 1, detail::advanced(keys_out, runs),
                        "keys_output");
    detail::write_copies(local, algorithm, total, 1, detail::advanced(values_out, runs),
                         "values_output");
    return runs + 1;
  });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
