// What the two forms of reduce_by_key share above the engines.
#pragma once

#include <ramjet/detail/host/reduce_by_key.h>
#include <ramjet/detail/reduce.h>
#include <ramjet/detail/row_keys.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/reduce_by_key.h>
#endif

namespace ramjet::detail {
inline namespace RAMJET_ABI {

// Returns the number of runs, unless there is a `count_output`, which is a pack of one, and the
// engine has written the number there.
RAMJET_EITHER_SIDE
template <class Policy, class Keys, class Values, class KeysOut, class ValuesOut, class Equal,
          class Op, class... CountOut>
RAMJET_HOST_DEVICE index_t reduce_runs(Policy policy, const char* algorithm, const Keys& keys_first,
                                       const Keys& keys_last, const Values& values_first,
                                       const KeysOut& keys_output, const ValuesOut& values_output,
                                       const Equal& equal, const Op& op,
                                       const CountOut&... count_output) {
  const index_t n = detail::length(algorithm, keys_first, keys_last);
  if (n == 0) {
    (detail::write_copies(policy, algorithm, n, 1, count_output, "count_output"), ...);
    return 0;
  }

  auto reduction =
      detail::reduction_under<Policy, value_t<Values>, value_t<ValuesOut>>(no_seed{}, op);
  auto call = detail::begin_call(policy, algorithm);
  auto keys = call.argument("keys_first", keys_first);
  auto values = call.argument("values_first", values_first);
  auto keys_out = call.argument("keys_output", keys_output);
  auto values_out = call.argument("values_output", values_output);

  [[maybe_unused]] const index_t cols = detail::whole_row_width(algorithm, keys_first, n);
  if constexpr (numbers_rows<Keys, Equal> && indexed_iterator<KeysOut> &&
                indexed_iterator<ValuesOut>) {
    if (cols > 0) {
      // The count is written last, but a refused call must write nothing.
      (call.argument("count_output", count_output), ...);
      using sink = store_with_key<value_t<Keys>, decltype(keys_out), decltype(values_out)>;
      run_reduce_rows(call, values, n / cols, cols, reduction,
                      sink{*keys_first, {keys_out}, {values_out}});
      (detail::write_copies(policy, algorithm, n / cols, 1, count_output, "count_output"), ...);
      return n / cols;
    }
  }
  auto visible = detail::with_visible_result<bool, false>(equal);
  if constexpr (sizeof...(CountOut) == 0) {
    return run_reduce_by_key(call, keys, n, values, keys_out, values_out, visible, reduction);
  } else {
    auto count = call.argument("count_output", count_output...);
    run_reduce_by_key(call, keys, n, values, keys_out, values_out, visible, reduction,
                      store_at<decltype(count)>{count});
    return 0;
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
