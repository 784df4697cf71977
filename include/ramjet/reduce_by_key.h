#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/detail/reduce_by_key.h>
#include <ramjet/detail/segments.h>
#include <ramjet/pair.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// For each run of keys in which `equal` holds of every two neighbours, writes the run's first key
/// and the reduction of its values. Returns the ends of the outputs, which must not overlap the
/// inputs.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, output_iterator ValuesOut,
          key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(Policy policy, Keys keys_first,
                                                          Keys keys_last, Values values_first,
                                                          KeysOut keys_output,
                                                          ValuesOut values_output, Equal equal = {},
                                                          Op op = {}) {
  const detail::index_t runs =
      detail::reduce_runs(policy, "reduce_by_key", keys_first, keys_last, values_first, keys_output,
                          values_output, equal, op);
  return {detail::advanced(keys_output, runs), detail::advanced(values_output, runs)};
}

/// The same, but it writes the number of runs to `*count_output`, so the host need not wait for it.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, output_iterator ValuesOut,
          indexed_output_iterator CountOut, key_comparison<Keys> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
  requires writable_iterator<CountOut, std::int64_t>
RAMJET_HOST_DEVICE void reduce_by_key_into(Policy policy, Keys keys_first, Keys keys_last,
                                           Values values_first, KeysOut keys_output,
                                           ValuesOut values_output, CountOut count_output,
                                           Equal equal = {}, Op op = {}) {
  detail::reduce_runs(policy, "reduce_by_key_into", keys_first, keys_last, values_first,
                      keys_output, values_output, equal, op, count_output);
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(reduce_by_key, 5)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(reduce_by_key_into, 6)

}  // namespace RAMJET_ABI
}  // namespace ramjet
