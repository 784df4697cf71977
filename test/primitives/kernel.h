// Running a small kernel in a test, on the GPU or on the simulated one.
#pragma once

#include <ramjet/block/shape.h>

#include "backends.h"
#include "reference.h"

namespace test {

using ramjet::block::shape;

// A kernel derives from this, and adds its arguments and operator()(shared&).
template <int Threads, class Shared = char>
struct kernel {
  static constexpr int max_threads = Threads;
  static constexpr int min_blocks = 1;
  using shared = Shared;
};

template <class Kernel>
void run_block(const Kernel& kernel, shape threads = Kernel::max_threads) {
  const dim3 dimensions(threads.x, threads.y, threads.z);
  REQUIRE(ramjet::detail::hw::launch(kernel, 1, dimensions, nullptr) == cudaSuccess);
  REQUIRE(cudaStreamSynchronize(nullptr) == cudaSuccess);
}

template <class T>
T* raw(ramjet::device_vector<T>& vector) {
  return vector.data().get();
}

// Joins intervals, and fails the test at its end if any two did not touch.
class watched_join {
 public:
  watched_join() = default;
  watched_join(const watched_join&) = delete;
  watched_join& operator=(const watched_join&) = delete;
  ~watched_join() noexcept(false) { CHECK(strays_[0] == 0); }

  join_intervals op() { return {raw(strays_)}; }

 private:
  ramjet::device_vector<int> strays_{0};
};

// No item at all: joining it with anything is a stray.
constexpr interval junk{-7, -7};

// Unit intervals, with junk from `valid` on.
inline std::vector<interval> intervals_then_junk(int n, int valid) {
  auto items = unit_intervals(n);
  std::fill(items.begin() + std::min(n, valid), items.end(), junk);
  return items;
}

// The counts of valid items that a block of `threads` with `items` each is tried with.
inline std::vector<int> valid_counts(int threads, int items) {
  std::vector<int> counts;
  const int all = threads * items;
  for (const int count :
       {1, 2, items + 1, 32 * items - 1, 32 * items, 32 * items + 1, all / 2, all - 1, all}) {
    if (count >= 1 && count <= all) counts.push_back(count);
  }
  return counts;
}

// Calls check<Shape, N>() for blocks of awkward sizes and of 1, 2 and 3 dimensions.
template <class Check>
void for_each_shape(Check check) {
  check.template operator()<1, 3>();
  check.template operator()<19, 1>();
  check.template operator()<32, 2>();
  check.template operator()<33, 1>();
  check.template operator()<shape{10, 10}, 3>();
  check.template operator()<shape{8, 4, 6}, 4>();
  check.template operator()<352, 2>();
  check.template operator()<1024, 1>();
}

}  // namespace test
