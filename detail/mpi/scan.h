// Scans over ranks: each rank reduces what later ones need, and then scans from what precedes it.
#pragma once

#include <ramjet/detail/mpi/runs.h>
#include <ramjet/detail/scan.h>

namespace ramjet::detail::mpi {
inline namespace RAMJET_ABI {

// `items` are what is made of the range from `first` to `last`. Returns the end of the output.
template <bool Inclusive, class Local, class Items, class In, class Out, class Init, class Op>
Out scan_over(const ramjet::mpi::policy<Local>& over, const char* algorithm, const Items& items,
              const In& first, const In& last, const Out& result, const Init& init, const Op& op) {
  using Acc = accumulator_t<Op, plain_t<Init>, value_t<Items>, value_t<Out>>;
  if constexpr (!Inclusive && std::same_as<Init, no_seed>) {
    return mpi::scan_over<false>(over, algorithm, items, first, last, result, Acc(), op);
  } else {
    ranks team(over.comm, algorithm);
    const Local& local = over.local;
    index_t n = 0;
    const gathered<Acc> shares(team, [&]() -> std::optional<Acc> {
      n = detail::length(algorithm, first, last);
      if (n > 0) {
        auto call = detail::begin_call(local, algorithm);
        call.argument("first", items);
        call.argument("result", result);
      }
      if (team.own() == team.size() - 1) return std::nullopt;
      return mpi::share_of<value_t<Out>>(team, local, items, n, init, op);
    });

    return team.agreed([&] {
      if (n == 0 || shares.earlier() == 0)
        return detail::scan_n<Inclusive>(local, algorithm, items, n, result, init, op);
      const Acc before = mpi::join(
          local, algorithm, [&](index_t i) { return shares[i]; }, shares.earlier(),
          detail::seedless_reduction<plain_t<Init>, value_t<Items>, value_t<Out>>(op));
      return detail::scan_n<Inclusive>(local, algorithm, items, n, result, before, op);
    });
  }
}

template <bool Inclusive, class Local, class Keys, class In, class Out, class Init, class Equal,
          class Op>
Out scan_by_key_over(const ramjet::mpi::policy<Local>& over, const char* algorithm,
                     const Keys& keys, const Keys& keys_last, const In& first, const Out& result,
                     const Init& init, const Equal& equal, const Op& op) {
  using Acc = accumulator_t<Op, plain_t<Init>, value_t<In>, value_t<Out>>;
  using Edges = edges<value_t<Keys>, Acc>;
  ranks team(over.comm, algorithm);
  const Local& local = over.local;
  keyed_part<Local, Keys, Equal> own{local, algorithm, keys, 0, equal};

  const gathered<Edges> parts(team, [&]() -> std::optional<Edges> {
    own.n = detail::length(algorithm, keys, keys_last);
    if (own.n == 0) return std::nullopt;
    auto call = detail::begin_call(local, algorithm);
    call.argument("keys_first", keys);
    call.argument("result", result);
    return own.edges_with(first, own.start_of_last_run(), own.n,
                          detail::seedless_reduction<plain_t<Init>, value_t<In>, value_t<Out>>(op));
  });

  return team.agreed([&] {
    const index_t others = own.n > 0 ? own.template reach<-1>(parts) : 0;
    index_t done = 0;
    if (others > 0) {
      done = parts[parts.earlier()].is_one_run ? own.n : own.end_of_first_run();
      const auto scan = detail::make_scan<Inclusive, Local, In, Out>(init, op);
      const auto before = mpi::join(
          local, algorithm, [&](index_t i) { return parts[parts.earlier() - others + i].total; },
          others, scan);
      detail::scan_n<Inclusive>(local, algorithm, first, done, result, before, op);
    }
    return detail::scan_by_key<Inclusive>(local, algorithm, keys + done, keys_last, first + done,
                                          detail::advanced(result, done), init, equal, op);
  });
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
