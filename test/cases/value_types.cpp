#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda/std/complex>

#include "by_key.h"

namespace {

template <class On, class T>
void check_every_reduction() {
  INFO("size = ", sizeof(T));
  const test::index n = (test::simulated ? 40'000 : 3'000'000) / (sizeof(T) + 16) + 301;
  const auto items = test::tabulate(n, [](test::index i) { return T(i); });
  const auto v = On::put(items);
  for (const test::index count : {test::index{2}, test::index{35}, n}) {
    CHECK(ramjet::reduce(On::policy(), v.begin() + 1, v.begin() + count, items[0]) ==
          test::fold<T>(items, 0, count));
  }
  for (const test::index cols : {test::index{3}, test::index{8}, test::index{50}, n / 2}) {
    auto expected = test::fold_rows<T>(items, 0, n / cols, cols);
    for (T& row : expected) row = items[1] + row;
    auto out = On::put(std::vector(n / cols, items[0]));
    ramjet::reduce_rows(On::policy(), v.begin(), n / cols, cols, out.begin(), items[1]);
    CHECK(test::mismatch(out, expected) == -1);
  }
  for (const test::index longest : {4, 200})
    test::check_stored_keys<On, T>(test::random_runs(n, longest), items);
}

template <class On, class T>
void check_short_float() {
  const auto ones = On::put(std::vector(4097, T(1.0F)));
  CHECK(ramjet::reduce(On::policy(), ones.begin() + 1, ones.end()) == 4096.0F);
  CHECK(ramjet::reduce(On::policy(), ones.begin(), ones.end(), T(0.0F), ramjet::plus<T>{}) ==
        4097.0F);
  CHECK(ramjet::inner_product(On::policy(), ones.begin(), ones.end(), ones.begin(), 0) == 4097.0F);
  auto out = On::put(std::vector(1, T(0.0F)));
  ramjet::reduce_rows(On::policy(), ones.begin(), 1, 4096, out.begin());
  CHECK(static_cast<float>(test::fetch(out)[0]) == 4096.0F);

  auto sums = ones;
  ramjet::exclusive_scan(On::policy(), sums.begin(), sums.end(), sums.begin());
  CHECK(static_cast<float>(test::fetch(sums).back()) == 4096.0F);
}

}  // namespace

TEST_EVERY_POLICY("values of odd sizes and alignments, with no default constructor") {
  check_every_reduction<On, test::blob<3>>();
  check_every_reduction<On, test::blob<6, 2>>();
  check_every_reduction<On, test::blob<64, 64>>();
  check_every_reduction<On, test::blob<132, 4>>();
  check_every_reduction<On, test::blob<1024, 16>>();
}

TEST_EVERY_POLICY("half and bfloat16 sum in float") {
  check_short_float<On, __half>();
  check_short_float<On, __nv_bfloat16>();
}

TEST_EVERY_POLICY("complex numbers sum") {
  using complex = cuda::std::complex<float>;
  auto v = On::put(std::vector(5001, complex(1, -2)));
  CHECK((ramjet::reduce(On::policy(), v.begin(), v.end()) == complex(5001, -10'002)));
  ramjet::inclusive_scan(On::policy(), v.begin(), v.end(), v.begin());
  CHECK((test::fetch(v).back() == complex(5001, -10'002)));
}
