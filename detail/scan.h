// What the scans share above the engines: the seed, empty input, and which arguments to check.
#pragma once

#include <ramjet/detail/dispatch.h>
#include <ramjet/detail/host/scan.h>
#include <ramjet/detail/row_keys.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/scan.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// An exclusive scan with no init starts from zero, in the type that it would otherwise work in.
RAMJET_EITHER_SIDE
template <bool Inclusive, class Policy, class In, class Out, class Init, class Op>
RAMJET_HOST_DEVICE auto make_scan(const Init& init, const Op& op) {
  if constexpr (!Inclusive && std::same_as<Init, no_seed>) {
    return detail::make_scan<false, Policy, In, Out>(
        accumulator_t<Op, Init, value_t<In>, value_t<Out>>(), op);
  } else {
    auto reduction =
        detail::reduction_under<Policy, value_t<In>, value_t<Out>>(detail::plain_value(init), op);
    return prefix_reduction<Inclusive, decltype(reduction)>{reduction};
  }
}

inline namespace RAMJET_ABI {

// Returns the end of the output.
RAMJET_EITHER_SIDE
template <bool Inclusive, class Policy, class In, class Out, class Init, class Op,
          class Segments = one_segment>
RAMJET_HOST_DEVICE Out scan_n(Policy policy, const char* algorithm, const In& first, index_t n,
                              const Out& result, const Init& init, const Op& op,
                              const Segments& segments = {}) {
  if constexpr (instance_of<Segments, between_offsets>) {
    // Even with no items, the offsets may be wrong.
    if (segments.count <= 0) return result + n;
  } else {
    if (n == 0) return result;
  }
  auto scan = detail::make_scan<Inclusive, Policy, In, Out>(init, op);
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", first, n == 0);
  auto out = call.argument("result", result, n == 0);
  if constexpr (multipass_iterator<Out>) {
    run_scan(call, in, n, out, scan, segments.checked_by(call));
    return detail::advanced(result, n);
  } else {
    return run_scan(call, in, n, result, scan, segments.checked_by(call));
  }
}

RAMJET_EITHER_SIDE
template <bool Inclusive, class Policy, class Keys, class In, class Out, class Init, class Equal,
          class Op>
RAMJET_HOST_DEVICE Out scan_by_key(Policy policy, const char* algorithm, const Keys& keys_first,
                                   const Keys& keys_last, const In& first, const Out& result,
                                   const Init& init, const Equal& equal, const Op& op) {
  const index_t n = detail::length(algorithm, keys_first, keys_last);
  if (n == 0) return result;
  [[maybe_unused]] const index_t cols = detail::whole_row_width(algorithm, keys_first, n);
  if constexpr (numbers_rows<Keys, Equal> && indexed_iterator<In> && indexed_iterator<Out>) {
    if (cols > 0) {
      return detail::scan_n<Inclusive>(policy, algorithm, first, n, result, init, op,
                                       equal_rows{n / cols, cols});
    }
  }
  auto visible = detail::with_visible_result<bool, false>(equal);
  return detail::scan_n<Inclusive>(policy, algorithm, first, n, result, init, op,
                                   equal_keys<Keys, decltype(visible)>{keys_first, visible});
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
