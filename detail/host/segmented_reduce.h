// The engine for segments between offsets. There is at least one.
#pragma once

#include <ramjet/detail/host/fold_segment.h>
#include <ramjet/detail/host/segments.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

template <bool Short, class In, class Reduction, class Sink>
struct reduce_segment {
  In in;
  Reduction reduction;
  Sink sink;
  index_t items_end;

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void operator()(serial /*backend*/, index_t segment,
                                                   index_t begin, index_t end) {
    In it = in + begin;
    host::read_ahead<sum_lanes>(it);
    sink(segment, begin == end
                      ? reduction.empty()
                      : host::fold_segment<Short>(it, end - begin, items_end - begin, reduction));
  }

  void operator()(parallel backend, index_t segment, index_t begin, index_t end) {
    sink(segment, run_reduce(backend, in + begin, end - begin, reduction));
  }
};

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class In, class Offsets, class Reduction, class Sink>
RAMJET_HOST_DEVICE void run_segmented_reduce(Call& call, In in, between_offsets<Offsets> segments,
                                             Reduction reduction, Sink sink) {
  host::check_offsets(call, segments);
  const index_t end = segments[segments.count];
  if constexpr (sums_array<Reduction, In>) {
    if (are_short(segments.count, end - segments[0])) {
      return host::for_each_segment(
          call, segments, reduce_segment<true, In, Reduction, Sink>{in, reduction, sink, end});
    }
  }
  host::for_each_segment(call, segments,
                         reduce_segment<false, In, Reduction, Sink>{in, reduction, sink, end});
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
