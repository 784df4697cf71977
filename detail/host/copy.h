// The elementwise engine: out[i] = in[i].
#pragma once

#include <ramjet/detail/host/backend.h>
#include <ramjet/detail/iterator_traits.h>

namespace ramjet::detail::host {

RAMJET_EITHER_SIDE
template <class In, class Out>
RAMJET_HOST_DEVICE Out run_copy(serial /*backend*/, In in, index_t n, Out out) {
  for (; n > 0; --n, ++in, ++out) *out = *in;
  return out;
}

template <indexed_iterator In, indexed_iterator Out>
Out run_copy(parallel /*backend*/, In in, index_t n, Out out) {
  for_each_task(n, task_items(n), [&](index_t /*task*/, index_t begin, index_t end) {
    run_copy(serial{}, in + begin, end - begin, out + begin);
  });
  return out + n;
}

}  // namespace ramjet::detail::host
