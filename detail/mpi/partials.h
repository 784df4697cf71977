// Running a local algorithm on the partial results that the ranks have exchanged.
#pragma once

#include <ramjet/detail/mpi/gathered.h>
#include <ramjet/detail/reduce.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/detail/transfer.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

namespace ramjet::detail::mpi {

template <class T>
consteval bool check_travels() {
  static_assert(assigns_as_bytes<T>,
                "ramjet: results and keys travel between ranks as bytes, so their types must be "
                "trivially copyable, or pairs or tuples of such types");
  return true;
}

// Its operator is known to run on the host, and not to throw.
template <class Reduction, class Op = decltype(Reduction::op),
          class Acc = typename Reduction::accumulator>
concept plain_reduction =
    plain_arithmetic<Op, Acc> || (real_number<Acc> && instance_of<Op, minimum, maximum>);

template <class T>
using host_buffer = buffer<std::allocator<T>>;

// at(0), at(1) and so on.
template <class At>
auto listed(const At& at) {
  return ramjet::make_transform_iterator(counting_iterator<index_t>(0), at);
}

inline namespace RAMJET_ABI {

// Returns use(policy, items), for n > 0 items that the host has. A user's functor may exist only on
// the GPU, so unless the work is `Plain` they go where the local policy runs.
template <bool Plain, class Local, class It, class Use>
auto use_partials([[maybe_unused]] const Local& local, [[maybe_unused]] const char* algorithm,
                  const It& first, [[maybe_unused]] index_t n, const Use& use) {
  if constexpr (Plain) {
    return use(seq_policy{}, first);
  } else if constexpr (!runs_on_gpu<Local>) {
    return use(local, first);
  } else if constexpr (!std::is_pointer_v<It>) {
    const host_buffer<value_t<It>> packed({}, static_cast<std::size_t>(n));
    std::uninitialized_copy_n(first, n, packed.data());
    return mpi::use_partials<false>(local, algorithm, packed.data(), n, use);
  } else {
    auto call = detail::begin_call(local, algorithm);
    auto* const there = call.template borrow<value_t<It>>(n);
    call.copy_bytes(there, first, static_cast<std::size_t>(n) * sizeof(*first));
    return use(local, there);
  }
}

// The reduction of n > 0 items that this rank has.
template <class Local, class In, class Reduction>
Reduction::accumulator total_of(const Local& local, const char* algorithm, const In& first,
                                index_t n, const Reduction& reduction, const char* name = "first") {
  static_assert(mpi::check_travels<typename Reduction::accumulator>());
  auto call = detail::begin_call(local, algorithm);
  return run_reduce(call, call.argument(name, first), n, reduction);
}

// The reduction of at(0) ... at(n - 1), where n > 0.
template <class Local, class At, class Reduction>
Reduction::accumulator join(const Local& local, const char* algorithm, const At& at, index_t n,
                            const Reduction& reduction) {
  return mpi::use_partials<plain_reduction<Reduction>>(
      local, algorithm, mpi::listed(at), n, [&](auto policy, auto first) {
        return mpi::total_of(policy, algorithm, first, n, reduction);
      });
}

template <class Local, class In>
value_t<In> fetch(const Local& local, const char* algorithm, const In& item,
                  const char* name = "first") {
  // A launch would wait for any other rank that shares the GPU, and a copy does not.
  if constexpr (runs_on_gpu<Local> && std::is_pointer_v<lowered_t<In>>) {
    static_assert(mpi::check_travels<value_t<In>>());
    auto call = detail::begin_call(local, algorithm);
    uninitialized<value_t<In>> here;
    call.copy_bytes(here.data(), call.argument(name, item), sizeof(value_t<In>));
    call.wait();
    return *here;
  } else {
    return mpi::total_of(local, algorithm, item, 1, keep_first<value_t<In>>{}, name);
  }
}

// This rank's share of a reduction, if it has one. The first rank's starts with `init`.
template <class Out, class Local, class In, class Init, class Op,
          class Acc = accumulator_t<Op, plain_t<Init>, value_t<In>, Out>>
std::optional<Acc> share_of(const ranks& team, const Local& local, const In& first, index_t n,
                            const Init& init, const Op& op) {
  const auto seeded =
      detail::reduction_under<Local, value_t<In>, Out>(detail::plain_value(init), op);
  if constexpr (decltype(seeded)::seeded) {
    if (team.own() == 0)
      return n == 0 ? seeded.seed : mpi::total_of(local, team.algorithm(), first, n, seeded);
  }
  if (n == 0) return std::nullopt;
  return mpi::total_of(local, team.algorithm(), first, n,
                       detail::seedless_reduction<plain_t<Init>, value_t<In>, Out>(op));
}

// So that no rank writes if any would refuse the call.
template <class Local, class Out>
void check_output(const Local& local, const char* algorithm, const char* name, const Out& out) {
  detail::begin_call(local, algorithm).argument(name, out);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
