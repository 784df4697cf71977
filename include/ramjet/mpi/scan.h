// The scans over ranks. Each rank writes the results for its own items.
#pragma once

#include <ramjet/detail/mpi/scan.h>
#include <ramjet/scan.h>
#include <ramjet/transform_scan.h>

namespace ramjet {
inline namespace RAMJET_ABI {

template <class Local, multipass_iterator In, output_iterator Out,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
Out inclusive_scan(mpi::policy<Local> policy, In first, In last, Out result, Op op = {}) {
  return detail::mpi::scan_over<true>(policy, "inclusive_scan", first, first, last, result,
                                      detail::no_seed{}, op);
}

template <class Local, multipass_iterator In, output_iterator Out, class Init,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op>
Out inclusive_scan(mpi::policy<Local> policy, In first, In last, Out result, Init init, Op op) {
  return detail::mpi::scan_over<true>(policy, "inclusive_scan", first, first, last, result, init,
                                      op);
}

template <class Local, multipass_iterator In, output_iterator Out, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
Out exclusive_scan(mpi::policy<Local> policy, In first, In last, Out result, Init init = {},
                   Op op = {}) {
  return detail::mpi::scan_over<false>(policy, "exclusive_scan", first, first, last, result, init,
                                       op);
}

template <class Local, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform,
          transformed_reduction_operator<detail::no_seed, Transform, In, detail::value_t<Out>> Op>
Out transform_inclusive_scan(mpi::policy<Local> policy, In first, In last, Out result,
                             Transform transform, Op op) {
  return detail::mpi::scan_over<true>(policy, "transform_inclusive_scan",
                                      detail::map<detail::value_t<Out>, true>(first, transform),
                                      first, last, result, detail::no_seed{}, op);
}

template <class Local, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
Out transform_inclusive_scan(mpi::policy<Local> policy, In first, In last, Out result,
                             Transform transform, Init init, Op op) {
  return detail::mpi::scan_over<true>(policy, "transform_inclusive_scan",
                                      detail::map<detail::plain_t<Init>, true>(first, transform),
                                      first, last, result, init, op);
}

template <class Local, multipass_iterator In, output_iterator Out,
          detail::callable_with<detail::argument_t<In>> Transform, class Init,
          transformed_reduction_operator<Init, Transform, In> Op>
Out transform_exclusive_scan(mpi::policy<Local> policy, In first, In last, Out result,
                             Transform transform, Init init, Op op) {
  return detail::mpi::scan_over<false>(policy, "transform_exclusive_scan",
                                       detail::map<detail::plain_t<Init>, true>(first, transform),
                                       first, last, result, init, op);
}

template <class Local, indexed_iterator Keys, indexed_iterator In, multipass_output_iterator Out,
          key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
Out inclusive_scan_by_key(mpi::policy<Local> policy, Keys keys_first, Keys keys_last, In first,
                          Out result, Equal equal = {}, Op op = {}) {
  return detail::mpi::scan_by_key_over<true>(policy, "inclusive_scan_by_key", keys_first, keys_last,
                                             first, result, detail::no_seed{}, equal, op);
}

template <class Local, indexed_iterator Keys, indexed_iterator In, multipass_output_iterator Out,
          class Init = detail::no_seed, key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
Out exclusive_scan_by_key(mpi::policy<Local> policy, Keys keys_first, Keys keys_last, In first,
                          Out result, Init init = {}, Equal equal = {}, Op op = {}) {
  return detail::mpi::scan_by_key_over<false>(policy, "exclusive_scan_by_key", keys_first,
                                              keys_last, first, result, init, equal, op);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
