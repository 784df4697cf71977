// The code that the manual shows. .ci/snippets checks that it is still the same.
#include <ramjet/mr/allocator.h>
#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/mr/pool.h>

#include <cmath>

#include "backends.h"

namespace {

using square = ramjet::square<>;

struct square_root {
  float operator()(float x) const { return std::sqrt(x); }
};

struct is_even {
  bool operator()(int x) const { return x % 2 == 0; }
};

}  // namespace

TEST_CASE("the manual's vectors") {
  const int n = 3;
  CUstream_st* const s = nullptr;
  ramjet::device_vector<float> a(n, ramjet::no_init);            // not written
  ramjet::device_vector<float> b(n, 1.F, ramjet::device.on(s));  // stream-ordered
  float* raw = ramjet::raw_pointer_cast(a.data());
  ramjet::copy(ramjet::device, b.begin(), b.end(), raw);
  CHECK(a == std::vector{1.F, 1.F, 1.F});
}

TEST_CASE("the manual's row keys") {
  const int cols = 3;
  auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0),
                                              ramjet::linear_index_to_row_index<int>(cols));
  CHECK(std::vector(keys, keys + 7) == std::vector{0, 0, 0, 1, 1, 1, 2});
}

TEST_CASE("the manual's views") {
  const int frames = 1;
  const int rows = 2;
  const int cols = 2;
  ramjet::device_vector<float> v{3, 4, 5, 12};
  ramjet::device_vector<float> norms(rows);
  const cuda::std::layout_stride::mapping mapping(cuda::std::dextents<int, 1>(2),
                                                  cuda::std::array{2});
  auto row_major = ramjet::make_mdspan(v.begin(), frames, rows, cols);
  auto column_major = ramjet::make_mdspan<cuda::std::layout_left>(v.begin(), rows, cols);
  auto strided = ramjet::make_mdspan(v.begin(), mapping);  // such as layout_stride's

  // The norm of each row, in one pass.
  auto squares = ramjet::make_transform_iterator(v.begin(), square{});
  ramjet::reduce_axis(ramjet::make_mdspan(squares, rows, cols), 1,
                      ramjet::make_transform_output_iterator(norms.begin(), square_root{}));
  CHECK(norms == std::vector{5.F, 13.F});

  ramjet::device_vector<float> sums(5);
  ramjet::reduce_axis(row_major, 2, sums.begin());
  ramjet::reduce_axis(column_major, 1, sums.begin() + 2);
  ramjet::reduce_axis(strided, 0, sums.begin() + 4);
  CHECK(sums == std::vector{7.F, 17.F, 8.F, 16.F, 8.F});
}

TEST_CASE("the manual's pool") {
  const int n = 100;
  using pool_type = ramjet::mr::unsynchronized_pool_resource<ramjet::device_memory_resource>;
  pool_type pool;
  ramjet::device_vector<int, ramjet::mr::allocator<int, pool_type>> v(n, &pool);
  ramjet::sequence(v.begin(), v.end());
  ramjet::partition(ramjet::device(&pool), v, is_even{});
  CHECK(v[n / 2] == 1);
}

TEST_CASE("the manual's exact sum") {
  const ramjet::device_vector<float> v{1e30F, 1, -1e30F};
  const float one = ramjet::reduce(ramjet::device.reproducible(), v);
  CHECK(one == 1);
}
