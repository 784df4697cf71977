// Scans that start afresh in each segment between offsets, or in each row of a row-major matrix.
// The rules are those of scan.h, and every segment of an exclusive scan starts from `init`.
#pragma once

#include <ramjet/detail/overloads.h>
#include <ramjet/detail/scan.h>

namespace ramjet {
inline namespace RAMJET_ABI {

/// Scans the items from each offset up to the next. An offset indexes `first` and `result` alike,
/// and places that no segment covers are not written. Returns `result + (last - first)`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, iterator_over_offsets Offsets,
          indexed_output_iterator Out,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out segmented_inclusive_scan(Policy policy, In first, In last,
                                                Offsets offsets_first, Offsets offsets_last,
                                                Out result, Op op = {}) {
  const char* const name = "segmented_inclusive_scan";
  const detail::index_t n = detail::length(name, first, last);
  return detail::scan_n<true>(policy, name, first, n, result, detail::no_seed{}, op,
                              detail::segments_between(name, offsets_first, offsets_last, n));
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, iterator_over_offsets Offsets,
          indexed_output_iterator Out, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out segmented_exclusive_scan(Policy policy, In first, In last,
                                                Offsets offsets_first, Offsets offsets_last,
                                                Out result, Init init = {}, Op op = {}) {
  const char* const name = "segmented_exclusive_scan";
  const detail::index_t n = detail::length(name, first, last);
  return detail::scan_n<false>(policy, name, first, n, result, init, op,
                               detail::segments_between(name, offsets_first, offsets_last, n));
}

/// Scans each row, and returns `result + rows * cols`.
RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, indexed_output_iterator Out,
          reduction_operator<detail::no_seed, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out inclusive_scan_rows(Policy policy, In first, std::int64_t rows,
                                           std::int64_t cols, Out result, Op op = {}) {
  const char* const name = "inclusive_scan_rows";
  return detail::scan_n<true>(policy, name, first, detail::matrix_size(rows, cols, name), result,
                              detail::no_seed{}, op, detail::equal_rows{rows, cols});
}

RAMJET_EITHER_SIDE
template <execution_policy Policy, indexed_iterator In, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, detail::value_t<In>> Op = plus<>>
RAMJET_HOST_DEVICE Out exclusive_scan_rows(Policy policy, In first, std::int64_t rows,
                                           std::int64_t cols, Out result, Init init = {},
                                           Op op = {}) {
  const char* const name = "exclusive_scan_rows";
  return detail::scan_n<false>(policy, name, first, detail::matrix_size(rows, cols, name), result,
                               init, op, detail::equal_rows{rows, cols});
}

RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(segmented_inclusive_scan, 5, RAMJET_SCAN_ADVICE)
RAMJET_WITH_NO_POLICY_OR_WHOLE_RANGE(segmented_exclusive_scan, 5, RAMJET_SUM_ADVICE)
RAMJET_WITH_NO_POLICY(inclusive_scan_rows, 4, RAMJET_SCAN_ADVICE)
RAMJET_WITH_NO_POLICY(exclusive_scan_rows, 4, RAMJET_SUM_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet
