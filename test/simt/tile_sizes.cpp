// The tiling for each size of key and value must fit in shared memory.
#include <ramjet/reduce.h>

#include <doctest/doctest.h>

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
           value<Bytes>*>::shared);

template <int Bytes, class Items>
constexpr std::size_t reduce_bytes =
    sizeof(typename cuda_engine::reduce_kernel<Items, sum<Bytes>, int>::shared);

template <int... Bytes>
std::size_t largest() {
  using computed = ramjet::counting_iterator<int>;
  return std::max({reduce_bytes<Bytes, float*>..., reduce_bytes<Bytes, computed>...,
                   by_key_bytes<Bytes, computed>..., by_key_bytes<Bytes, char*>...,
                   by_key_bytes<Bytes, double*>..., by_key_bytes<Bytes, value<19>*>...,
                   by_key_bytes<Bytes, value<32>*>...});
}

}  // namespace

TEST_CASE("tiles fit in shared memory whatever the sizes") {
  CHECK(largest<2, 3, 4, 5, 8, 9, 12, 16, 17, 20, 24, 28, 32, 40, 48, 54, 56, 60, 64, 65, 94, 127,
                128, 129, 252, 286, 1024>() <= cuda_engine::shared_limit);
}
