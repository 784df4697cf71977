// The keys, offsets and conversions through which Thrust and CUB are given a job.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include "items.h"

namespace bench {

template <class Index>
struct row_of {
  Index cols;

  BENCH_HOST_DEVICE Index operator()(Index i) const { return i / cols; }
};

template <class Index = int>
auto row_keys(index cols) {
  return thrust::make_transform_iterator(thrust::counting_iterator<Index>(0),
                                         row_of<Index>{static_cast<Index>(cols)});
}

struct start_of {
  int cols;

  BENCH_HOST_DEVICE int operator()(int row) const { return row * cols; }
};

inline auto row_starts(index cols) {
  return thrust::make_transform_iterator(thrust::counting_iterator<int>(0),
                                         start_of{static_cast<int>(cols)});
}

template <class Sum>
struct widen {
  template <class T>
  BENCH_HOST_DEVICE Sum operator()(T item) const {
    return static_cast<Sum>(item);
  }
};

// Without help, the peers would sum narrow items in their own type.
template <class Sum, class T>
auto as_sums(const T* items) {
  if constexpr (std::same_as<T, Sum>) {
    return items;
  } else {
    return thrust::make_transform_iterator(items, widen<Sum>{});
  }
}

}  // namespace bench
