// Tilings and plans, for sizes that no launch here could reach.
#include <ramjet/merge.h>
#include <ramjet/partition.h>
#include <ramjet/reduce.h>
#include <ramjet/reduce_by_unsorted_key.h>
#include <ramjet/scan.h>
#include <ramjet/segmented_reduce.h>

#include <doctest/doctest.h>

#include <climits>

#include "samples.h"

namespace {

namespace cuda_engine = ramjet::detail::cuda;

template <int Bytes>
using value = test::blob<Bytes, Bytes % 4 == 0 ? 4 : 1>;

template <int Bytes>
using sum = ramjet::detail::reduction<value<Bytes>, ramjet::plus<>, false, false>;

template <int Bytes, class Keys>
constexpr std::size_t by_key_bytes =
    sizeof(typename cuda_engine::reduce_by_key_kernel<
           cuda_engine::run_finder<Keys, value<Bytes>*, ramjet::equal_to<>, sum<Bytes>>, Keys,
           value<Bytes>*, int>::shared);

template <int Bytes, class Items>
constexpr std::size_t reduce_bytes =
    sizeof(typename cuda_engine::reduce_kernel<Items, sum<Bytes>, int>::shared);

template <int Bytes, class Heads>
constexpr std::size_t scan_bytes =
    sizeof(typename cuda_engine::scan_kernel<value<Bytes>*, value<Bytes>*,
                                             ramjet::detail::prefix_reduction<true, sum<Bytes>>,
                                             Heads>::shared);

template <int Bytes, class Items>
constexpr std::size_t segments_bytes =
    sizeof(typename cuda_engine::segmented_reduce_kernel<Items, int*, sum<Bytes>, int>::shared);

template <int Bytes>
constexpr std::size_t select_bytes =
    sizeof(typename cuda_engine::select_kernel<
           ramjet::transform_iterator<ramjet::detail::flag_item<value<Bytes>, ramjet::identity<>>,
                                      value<Bytes>*>,
           int, int>::shared);

template <int Bytes>
constexpr std::size_t extrema_bytes =
    sizeof(typename cuda_engine::leaders_kernel<
           value<Bytes>*,
           ramjet::detail::extreme_contest<ramjet::less<>, false, false, true>>::shared);

template <int... Bytes>
std::size_t largest() {
  using computed = ramjet::counting_iterator<int>;
  return std::max({select_bytes<Bytes>..., extrema_bytes<Bytes>...,
                   scan_bytes<Bytes, cuda_engine::no_heads>...,
                   scan_bytes<Bytes, cuda_engine::row_heads>...,
                   segments_bytes<Bytes, value<Bytes>*>..., segments_bytes<Bytes, char*>...,
                   segments_bytes<Bytes, value<200>*>..., reduce_bytes<Bytes, float*>...,
                   reduce_bytes<Bytes, computed>..., by_key_bytes<Bytes, computed>...,
                   by_key_bytes<Bytes, char*>..., by_key_bytes<Bytes, double*>...,
                   by_key_bytes<Bytes, value<19>*>..., by_key_bytes<Bytes, value<32>*>...});
}

template <class Key, class Value, class Order = ramjet::less<>>
std::size_t merging_bytes() {
  using range = ramjet::detail::keyed<Key*, Value*>;
  return std::max({sizeof(typename cuda_engine::merge_kernel<range, range, range, Order>::shared),
                   sizeof(typename cuda_engine::set_kernel<range, range, range, Order>::shared),
                   sizeof(typename cuda_engine::merge_sort_job<range, Order>::shared)});
}

template <class Key, class Value, bool Wide>
std::size_t radix_bytes() {
  using range = ramjet::detail::keyed<Key*, Value*>;
  using tile = cuda_engine::digit_tile<Key, Value, ramjet::detail::natural_order<Key, false>, Wide>;
  return sizeof(typename cuda_engine::radix_pass_kernel<tile, range, range>::shared);
}

template <int Bytes>
constexpr std::size_t groups_bytes =
    sizeof(typename cuda_engine::groups_kernel<ramjet::detail::keyed<double*, value<Bytes>*>,
                                               ramjet::detail::natural_order<double, false>,
                                               sum<Bytes>>::shared);

template <int... Bytes>
void check_sorting_fits() {
  CHECK(std::max({merging_bytes<int, value<Bytes>>()..., merging_bytes<value<Bytes>, char>()...,
                  radix_bytes<char, value<Bytes>, false>()...,
                  radix_bytes<double, value<Bytes>, false>()...,
                  groups_bytes<std::min(Bytes, 64)>...}) <= 64 << 10);
  CHECK(std::max({radix_bytes<char, value<Bytes>, true>()...,
                  radix_bytes<double, value<Bytes>, true>()...}) <= 99 << 10);
}

}  // namespace

TEST_CASE("sorts and merges of any size of item fit in shared memory") {
  check_sorting_fits<1, 3, 4, 5, 8, 12, 16, 17, 31, 60, 63, 124, 127, 255, 1023, 1279, 1788>();
}

TEST_CASE("tiles fit in shared memory whatever the sizes") {
  CHECK(largest<2, 3, 4, 5, 8, 9, 12, 16, 17, 20, 24, 28, 32, 40, 48, 54, 56, 60, 64, 65, 94, 127,
                128, 129, 252, 286, 1024>() <= cuda_engine::shared_limit);
}

TEST_CASE("a divisor divides every number under 2^31") {
  std::minstd_rand random(1);
  for (int round = 0; round < 100'000; ++round) {
    const int by = std::max(1, static_cast<int>(random() >> round % 31));
    for (const int n : {static_cast<int>(random()), INT_MAX, INT_MAX / by * by - 1, by}) {
      const auto [quotient, remainder] = cuda_engine::divisor(by).divide(n);
      if (quotient != n / by || remainder != n % by) FAIL(n, " / ", by);
    }
  }
}

TEST_CASE("the partial results of columns take under half of 1 MiB, or of 1% of the input") {
  for (const test::index items : {test::index{1} << 20, test::index{1} << 28}) {
    for (test::index cols = 1; cols <= items; cols += cols / 3 + 1) {
      ramjet::detail::kept_axes<1> columns;
      columns.add({cols, {1, 1}});
      const cuda_engine::column_plan plan(ramjet::detail::column_shape(items / cols, cols, columns),
                                          cuda_engine::columns_tiling(cols < 4 ? 1 : 4, 4, 4), 4,
                                          8);
      const test::index bytes = plan.tiles == 1 ? 0 : plan.tiles * cols * 8 * 8 / 7;
      CHECK(bytes <= std::max<test::index>(1 << 20, items * 4 / 100) / 2);
    }
  }
}
