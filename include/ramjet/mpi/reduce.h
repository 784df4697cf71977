// The reductions over ranks. Every rank gets the result, in which `init` counts once.
#pragma once

#include <ramjet/detail/mpi/columns.h>
#include <ramjet/detail/mpi/overloads.h>
#include <ramjet/detail/mpi/reduce.h>
#include <ramjet/detail/mpi/reduce_by_key.h>
#include <ramjet/inner_product.h>
#include <ramjet/reduce.h>
#include <ramjet/transform_reduce.h>

namespace ramjet {
inline namespace RAMJET_ABI {

template <class Local, multipass_iterator In, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
detail::accumulator_t<Op, detail::plain_t<Init>, detail::value_t<In>> reduce(
    mpi::policy<Local> policy, In first, In last, Init init = {}, Op op = {}) {
  detail::mpi::ranks team(policy.comm, "reduce");
  return detail::mpi::reduce_over(team, policy.local, first, first, last, init, op);
}

template <class Local, multipass_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
void reduce_into(mpi::policy<Local> policy, In first, In last, Out out, Init init = {},
                 Op op = {}) {
  detail::mpi::ranks team(policy.comm, "reduce_into");
  team.together([&] { detail::mpi::check_output(policy.local, "reduce_into", "out", out); });
  const auto result = detail::mpi::reduce_over<detail::value_t<Out>>(team, policy.local, first,
                                                                     first, last, init, op);
  team.together([&] { detail::write_copies(policy.local, "reduce_into", result, 1, out, "out"); });
}

template <class Local, multipass_iterator In,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
detail::mapped_accumulator_t<Op, Init, Transform, In> transform_reduce(mpi::policy<Local> policy,
                                                                       In first, In last,
                                                                       Transform transform,
                                                                       Init init, Op op) {
  detail::mpi::ranks team(policy.comm, "transform_reduce");
  return detail::mpi::reduce_over(team, policy.local,
                                  detail::map<detail::plain_t<Init>, true>(first, transform), first,
                                  last, init, op);
}

template <class Local, multipass_iterator In1, multipass_iterator In2, class Init,
          std::copy_constructible Op = plus<>,
          detail::callable_with<detail::argument_t<In1>, detail::argument_t<In2>> Product =
              detail::widening_product<detail::plain_t<Init>>>
  requires reduction_operator<Op, detail::plain_t<Init>,
                              detail::result_or_t<detail::plain_t<Init>, Product,
                                                  detail::argument_t<In1>, detail::argument_t<In2>>>
detail::mapped_accumulator_t<Op, Init, Product, In1, In2> inner_product(mpi::policy<Local> policy,
                                                                        In1 first1, In1 last1,
                                                                        In2 first2, Init init,
                                                                        Op op = {},
                                                                        Product product = {}) {
  detail::mpi::ranks team(policy.comm, "inner_product");
  return detail::mpi::reduce_over(team, policy.local,
                                  detail::map<detail::plain_t<Init>, true>(first1, first2, product),
                                  first1, last1, init, op);
}

/// Each rank has some whole `rows` of the matrix, and gets the results of all `cols`.
template <class Local, indexed_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
Out reduce_columns(mpi::policy<Local> policy, In first, std::int64_t rows, std::int64_t cols,
                   Out out, Init init = {}, Op op = {}) {
  detail::mpi::ranks team(policy.comm, "reduce_columns");
  detail::mpi::columns_over(team, policy.local, first, rows, cols, out, init, op);
  return out + cols;
}

/// Each rank writes the runs that start in its part, with all their values from later ranks.
template <class Local, indexed_iterator Keys, indexed_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, multipass_output_iterator ValuesOut,
          key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
  requires multipass_iterator<KeysOut>
pair<KeysOut, ValuesOut> reduce_by_key(mpi::policy<Local> policy, Keys keys_first, Keys keys_last,
                                       Values values_first, KeysOut keys_output,
                                       ValuesOut values_output, Equal equal = {}, Op op = {}) {
  detail::mpi::ranks team(policy.comm, "reduce_by_key");
  const detail::index_t runs =
      detail::mpi::reduce_runs_over(team, policy.local, keys_first, keys_last, values_first,
                                    keys_output, values_output, equal, op);
  return {detail::advanced(keys_output, runs), detail::advanced(values_output, runs)};
}

RAMJET_OVER_WHOLE_RANGE(reduce)
RAMJET_OVER_WHOLE_RANGE(reduce_into)
RAMJET_OVER_WHOLE_RANGE(transform_reduce)
RAMJET_OVER_WHOLE_RANGE(inner_product)
RAMJET_OVER_WHOLE_RANGE(reduce_by_key)

}  // namespace RAMJET_ABI
}  // namespace ramjet
