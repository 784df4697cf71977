#pragma once

#include <ramjet/detail/host/reduce_by_key.h>
#include <ramjet/detail/reduce.h>
#include <ramjet/detail/row_keys.h>
#include <ramjet/pair.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/reduce_by_key.h>
#endif

namespace ramjet {
inline namespace RAMJET_ABI {

/// For each run of keys in which `equal` holds of every two neighbours, writes the run's first key
/// and the reduction of its values. Returns the ends of the outputs, which must not overlap the
/// inputs.
RAMJET_EITHER_SIDE
template <execution_policy Policy, multipass_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, any_iterator ValuesOut,
          detail::callable_with<detail::value_t<Keys>&, detail::value_t<Keys>&> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
RAMJET_HOST_DEVICE pair<KeysOut, ValuesOut> reduce_by_key(Policy policy, Keys keys_first,
                                                          Keys keys_last, Values values_first,
                                                          KeysOut keys_output,
                                                          ValuesOut values_output, Equal equal = {},
                                                          Op op = {}) {
  const detail::index_t n = detail::length("reduce_by_key", keys_first, keys_last);
  if (n == 0) return {keys_output, values_output};

  auto reduction = detail::make_reduction<detail::value_t<Values>, detail::value_t<ValuesOut>>(
      detail::no_seed{}, op);
  auto call = detail::begin_call(policy, "reduce_by_key");
  auto keys = call.argument("keys_first", keys_first);
  auto values = call.argument("values_first", values_first);
  auto keys_out = call.argument("keys_output", keys_output);
  auto values_out = call.argument("values_output", values_output);

  if constexpr (detail::is_row_keys<Keys>) {
    detail::require(keys_first.functor().columns != 0, "reduce_by_key", "the rows have 0 columns");
  }
  if constexpr (detail::numbers_rows<Keys, Equal> && indexed_iterator<KeysOut> &&
                indexed_iterator<ValuesOut>) {
    if (const detail::index_t cols = detail::whole_row_width(keys_first, n); cols > 0) {
      using sink =
          detail::store_with_key<detail::value_t<Keys>, decltype(keys_out), decltype(values_out)>;
      run_reduce_rows(call, values, n / cols, cols, reduction,
                      sink{*keys_first, {keys_out}, {values_out}});
      return {keys_output + n / cols, values_output + n / cols};
    }
  }
  const detail::index_t runs =
      run_reduce_by_key(call, keys, n, values, keys_out, values_out,
                        detail::with_visible_result<bool, false>(equal), reduction);
  return {detail::advanced(keys_output, runs), detail::advanced(values_output, runs)};
}

template <multipass_iterator Keys, multipass_iterator Values,
          writable_iterator<detail::value_t<Keys>> KeysOut, any_iterator ValuesOut,
          detail::callable_with<detail::value_t<Keys>&, detail::value_t<Keys>&> Equal = equal_to<>,
          reduction_operator<detail::no_seed, detail::value_t<Values>> Op = plus<>>
pair<KeysOut, ValuesOut> reduce_by_key(Keys keys_first, Keys keys_last, Values values_first,
                                       KeysOut keys_output, ValuesOut values_output,
                                       Equal equal = {}, Op op = {}) {
  return ramjet::reduce_by_key(
      detail::policy_for(keys_first, values_first, keys_output, values_output), keys_first,
      keys_last, values_first, keys_output, values_output, equal, op);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
