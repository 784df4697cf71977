#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform_reduce.h>
#include <cub/device/device_reduce.cuh>

#include "inputs.h"

namespace bench {
namespace {

struct add {
  template <class A, class B>
  __host__ __device__ A operator()(A a, B b) const {
    return a + static_cast<A>(b);
  }
};

struct alignas(16) box {
  float left, bottom, right, top;
};

struct enclose {
  __host__ __device__ box operator()(box a, box b) const {
    return {fminf(a.left, b.left), fminf(a.bottom, b.bottom), fmaxf(a.right, b.right),
            fmaxf(a.top, b.top)};
  }
};

struct point {
  float x, y, z;
};

struct add_points {
  __host__ __device__ point operator()(point a, point b) const {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
};

template <class T>
struct random_floats {
  __host__ __device__ T operator()(index i) const {
    const float x = random_item<float>{}(i);
    if constexpr (sizeof(T) == 12) {
      return {x, 1 - x, 2 * x};
    } else {
      return {x, 1 - x, x, 1 - x};
    }
  }
};

// An operator that is far from cheap, on a struct that is far wider than the items.
struct moments {
  float count, mean, m2, m3, least, most;
};

struct one_sample {
  __host__ __device__ moments operator()(float x) const { return {1, x, 0, 0, x, x}; }
};

struct merge_moments {
  __host__ __device__ moments operator()(const moments& a, const moments& b) const {
    const float count = a.count + b.count;
    const float gap = b.mean - a.mean;
    const float cross = gap * gap * a.count * b.count / count;
    return {count,
            a.mean + gap * b.count / count,
            a.m2 + b.m2 + cross,
            a.m3 + b.m3 + cross * gap * (a.count - b.count) / count +
                3 * gap * (a.count * b.m2 - b.count * a.m2) / count,
            fminf(a.least, b.least),
            fmaxf(a.most, b.most)};
  }
};

struct squared_distance {
  template <class Pair>
  __host__ __device__ float operator()(const Pair& pair) const {
    const float gap = cuda::std::get<0>(pair) - cuda::std::get<1>(pair);
    return gap * gap;
  }
};

struct product_at {
  const float* a;
  const float* b;

  __host__ __device__ float operator()(int i) const { return a[i] * b[i]; }
};

// One number that stands for a result.
template <class T>
double gist(const T& result) {
  if constexpr (std::is_class_v<T>) {
    return cuda::std::bit_cast<cuda::std::array<float, sizeof(T) / 4>>(result)[1];
  } else {
    return static_cast<double>(result);
  }
}

template <class Ours, class Theirs>
void compare(const std::string& name, double bytes, target goal, Ours ours, Theirs theirs,
             contender cub = {}) {
  measure(name,
          {bytes, 0, goal, ours, theirs, cub, [&] { return close(gist(ours()), gist(theirs())); }});
}

template <class T, class Acc, class Op, class PeerOp = Op, class Make = random_item<T>>
void reduce_row(const std::string& what, index n, int offset, target goal) {
  const std::string name = "reduce " + what + " " + size_name(n);
  if (!wanted(name)) return;
  const auto v = tabulate<T>(n + offset, Make{});
  const T* const first = raw(v) + offset;
  ramjet::device_vector<Acc> out(1);
  compare(
      name, 1.0 * n * sizeof(T), goal,
      [&] { return ramjet::reduce(v.begin() + offset, v.end(), Acc{}, Op{}); },
      [&] { return thrust::reduce(thrust::device, first, first + n, Acc{}, PeerOp{}); },
      with_scratch([&](void* scratch, std::size_t& bytes) {
        return cub::DeviceReduce::Reduce(scratch, bytes, first, raw(out), static_cast<int>(n),
                                         PeerOp{}, Acc{});
      }));
}

// Thrust 3.0 has no reduce_into, so its reduce stands in.
void into_row(index n, target goal) {
  const std::string name = "reduce_into f32 " + size_name(n);
  if (!wanted(name)) return;
  const auto v = random_items<float>(n);
  ramjet::device_vector<float> sum(1);
  ramjet::device_vector<float> cub_sum(1);
  float expected = 0;
  measure(name, {4.0 * n, 4, goal, [&] { ramjet::reduce_into(v.begin(), v.end(), sum.begin()); },
                 [&] { expected = thrust::reduce(thrust::device, raw(v), raw(v) + n); },
                 with_scratch([&](void* scratch, std::size_t& bytes) {
                   return cub::DeviceReduce::Sum(scratch, bytes, raw(v), raw(cub_sum),
                                                 static_cast<int>(n));
                 }),
                 [&] { return close(static_cast<float>(sum[0]), expected); }});
}

void plain_rows() {
  using sum = ramjet::plus<>;
  for (const int power : {10, 14, 17, 20})
    reduce_row<float, float, sum>("f32", 1 << power, 0, {0, 2.5});
  reduce_row<float, float, sum>("f32", 1 << 24, 0, {});
  reduce_row<float, float, sum>("f32", large, 0, {0.97});
  reduce_row<int, int, sum>("i32", large, 0, {0.97});
  reduce_row<float, float, sum>("f32 unaligned", large, 1, {0.9});
  reduce_row<std::uint8_t, std::int64_t, sum>("u8", large * 4, 0, {0.9});
  reduce_row<std::uint8_t, std::int64_t, sum>("u8 unaligned", large * 4, 1, {0.9});
  reduce_row<__half, float, sum, add>("f16", large * 2, 0, {0.9});
  reduce_row<__half, float, sum, add>("f16 unaligned", large * 2, 1, {0.9});
  reduce_row<double, double, sum>("f64", large / 2, 0, {0.9});
  reduce_row<float, float, add>("f32 user's op", 1 << 20, 0, {0, 2.5});
  reduce_row<float, float, add>("f32 user's op", large, 0, {0.85, 1});
  reduce_row<float, float, ramjet::maximum<>, cuda::maximum<>>("f32 maximum", large, 0, {0.85, 1});
  reduce_row<point, point, add_points, add_points, random_floats<point>>("12-byte struct",
                                                                         large / 4, 0, {0.85, 1});
  reduce_row<box, box, enclose, enclose, random_floats<box>>("16-byte struct", large / 4, 0,
                                                             {0.85, 1});
}

void fused_rows(index n) {
  ramjet::device_vector<float> a;
  ramjet::device_vector<float> b;
  const auto row = [&](const std::string& what, int arrays, target goal, auto ours, auto theirs) {
    const std::string name = what + " " + size_name(n);
    if (!wanted(name)) return;
    if (a.empty()) {
      a = random_items<float>(n);
      b.assign(a.rbegin(), a.rend());
    }
    compare(name, 4.0 * n * arrays, n == large ? goal : target{}, ours, theirs);
  };
  const ramjet::plus<float> sum;
  row(
      "inner_product f32", 2, {0.95},
      [&] { return ramjet::inner_product(a.begin(), a.end(), b.begin(), 0.0F); },
      [&] { return thrust::inner_product(thrust::device, raw(a), raw(a) + n, raw(b), 0.0F); });
  row(
      "transform_reduce zipped", 2, {0.9},
      [&] {
        const auto pairs = ramjet::make_zip_iterator(a.begin(), b.begin());
        return ramjet::transform_reduce(pairs, pairs + n, squared_distance{}, 0.0F, sum);
      },
      [&] {
        const auto pairs = thrust::make_zip_iterator(raw(a), raw(b));
        return thrust::transform_reduce(thrust::device, pairs, pairs + n, squared_distance{}, 0.0F,
                                        sum);
      });
  row(
      "transform_reduce by index", 2, {0, 1},
      [&] {
        const ramjet::counting_iterator<int> indices(0);
        return ramjet::transform_reduce(indices, indices + n, product_at{raw(a), raw(b)}, 0.0F,
                                        sum);
      },
      [&] {
        const thrust::counting_iterator<int> indices(0);
        return thrust::transform_reduce(indices, indices + n, product_at{raw(a), raw(b)}, 0.0F,
                                        sum);
      });
  const moments start{1, 0.5F, 0, 0, 0.5F, 0.5F};
  row(
      "transform_reduce moments", 1, {0, 1},
      [&] {
        return ramjet::transform_reduce(a.begin(), a.end(), one_sample{}, start, merge_moments{});
      },
      [&] {
        return thrust::transform_reduce(thrust::device, raw(a), raw(a) + n, one_sample{}, start,
                                        merge_moments{});
      });
}

const group rows([] {
  plain_rows();
  for (const index n : {index{1} << 10, large}) into_row(n, {0, 1});
  fused_rows(1 << 20);
  fused_rows(large);
});

}  // namespace
}  // namespace bench
