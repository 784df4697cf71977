// Going through rows, or through segments between offsets.
//
// each(backend, segment, begin, end) does one segment's work, which under `serial` may be none.
// Every task has its own copy of `each`.
#pragma once

#include <ramjet/detail/host/reduce.h>
#include <ramjet/detail/search.h>
#include <ramjet/detail/segments.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

#include <vector>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

template <class Segments>
struct count_decreases {
  Segments segments;

  RAMJET_HOST_DEVICE index_t operator()(index_t i) const {
    return segments[i + 1] < segments[i] ? 1 : 0;
  }
};

RAMJET_EITHER_SIDE
template <class Call, class Offsets>
RAMJET_HOST_DEVICE void check_offsets(Call& call, const between_offsets<Offsets>& segments) {
  const auto decreases = ramjet::make_transform_iterator(
      counting_iterator<index_t>(0), count_decreases<between_offsets<Offsets>>{segments});
  const auto sum = detail::make_reduction<index_t>(no_seed{}, plus<>{});
  require_sound_offsets(
      segments.ends_are_sound() && run_reduce(call, decreases, segments.count, sum) == 0,
      call.algorithm());
}

RAMJET_EITHER_SIDE
template <class Segments, class Each>
RAMJET_HOST_DEVICE void visit_segments(const Segments& segments, index_t first, index_t last,
                                       Each each) {
  for (index_t begin = segments[first]; first < last; ++first) {
    const index_t end = segments[first + 1];
    each(serial{}, first, begin, end);
    begin = end;
  }
}

RAMJET_EITHER_SIDE
template <class Segments, class Each>
RAMJET_HOST_DEVICE void for_each_segment(serial /*backend*/, const Segments& segments, Each each) {
  host::visit_segments(segments, 0, segments.count, each);
}

// Items and segments count alike as work, so tasks are even whatever the lengths.
template <class Segments, class Each>
void for_each_segment(parallel backend, const Segments& segments, Each each) {
  const index_t start = segments[0];
  const auto work_before = [&](index_t segment) { return segments[segment] - start + segment; };
  const auto first_after = [&](index_t work) {
    return detail::first_where(index_t{0}, segments.count,
                               [&](index_t segment) { return work_before(segment) >= work; });
  };
  const index_t work = work_before(segments.count);
  const index_t piece = task_items(work);
  if (work <= piece) return host::visit_segments(segments, 0, segments.count, each);

  std::vector<std::optional<index_t>> left_over(static_cast<std::size_t>(ceil_div(work, piece)));
  for_each_task(backend, work, piece, [&](index_t task, index_t begin, index_t end) {
    const index_t first = first_after(begin);
    index_t last = first_after(end);
    if (first < last && holds_up_team(segments[last] - segments[last - 1], piece))
      left_over[task] = --last;
    host::visit_segments(segments, first, last, each);
  });
  for (const std::optional<index_t>& segment : left_over) {
    if (segment) each(backend, *segment, segments[*segment], segments[*segment + 1]);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
