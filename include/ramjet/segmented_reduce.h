#pragma once

#include <ramjet/detail/dispatch.h>
#include <ramjet/detail/host/segmented_reduce.h>
#include <ramjet/detail/overloads.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/segmented_reduce.h>
#endif

namespace ramjet {
inline namespace RAMJET_ABI {

/// Writes the reduction of the values from each offset up to the next: m results for m + 1 offsets.
/// An empty segment gives `init`, or zero. Returns the end of the output.
RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, iterator_over_offsets Offsets,
          indexed_output_iterator Out, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out segmented_reduce(Policy policy, In values, Offsets offsets_first,
                                        Offsets offsets_last, Out out, Init init = {}, Op op = {}) {
  const bool no_values = detail::is_null(values);
  const auto segments = detail::segments_between("segmented_reduce", offsets_first, offsets_last,
                                                 no_values ? 0 : detail::any_offset);
  if (segments.count <= 0) return out;

  auto reduction = detail::reduction_under<Policy, detail::value_t<In>, detail::value_t<Out>>(
      detail::plain_value(init), op);
  auto call = detail::begin_call(policy, "segmented_reduce");
  auto results = call.argument("out", out);
  run_segmented_reduce(call, call.argument("values", values, no_values), segments.checked_by(call),
                       reduction, detail::store_at<decltype(results)>{results});
  return out + segments.count;
}

RAMJET_WITH_NO_POLICY(segmented_reduce, 4, RAMJET_SUM_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
