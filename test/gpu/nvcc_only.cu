// Lambdas, calls from inside a kernel, other kinds of memory, and linking with g++'s objects.
#include <list>
#include <string>

#include "backends.h"
#include "plain_cxx.h"
#include "reference.h"

// As many programs do, though it makes the name `cuda` ambiguous.
using namespace ramjet;

namespace {

__global__ void sum_each_row(ramjet::device_ptr<const float> matrix, int cols, float* sums,
                             float* norms) {
  const auto row = matrix + threadIdx.x * cols;
  sums[threadIdx.x] = ramjet::reduce(ramjet::seq, row, row + cols);
  norms[threadIdx.x] = ramjet::inner_product(ramjet::seq, row, row + cols, row, 0.0F);
}

__global__ void count_runs(const int* keys, int n, int* counts) {
  ramjet::fill(ramjet::seq, counts, counts + n, 0);
  ramjet::reduce_by_key(ramjet::seq, keys, keys + n, ramjet::make_constant_iterator(1),
                        ramjet::make_discard_iterator(), counts);
}

__global__ void scan_then_reduce(float* items, const int* offsets, float* sums) {
  ramjet::inclusive_scan(ramjet::seq, items, items + 4, items);
  ramjet::segmented_reduce(ramjet::seq, items, offsets, offsets + 3, sums);
  ramjet::reduce_axis(ramjet::seq, ramjet::make_mdspan(items, 2, 2), 0, sums + 2);
  ramjet::segmented_exclusive_scan(ramjet::seq, items, items + 4, offsets, offsets + 3, items);
}

__global__ void select_and_search(int* items, int* answers) {
  using ramjet::placeholders::_1;
  answers[0] = ramjet::stable_partition(ramjet::seq, items, items + 5, _1 % 2 == 0) - items;
  ramjet::adjacent_difference(ramjet::seq, items, items + 5, items);
  ramjet::for_each(ramjet::seq, items, items + 5, _1 += 10);
  answers[1] = ramjet::min_element(ramjet::seq, items, items + 5) - items;
  answers[2] = ramjet::unique(ramjet::seq, items, items + 5) - items;
  answers[3] = ramjet::find(ramjet::seq, items, items + 5, 7) - items;
}

__global__ void sort_each_row(int* matrix, int cols, int* places) {
  int* const row = matrix + threadIdx.x * cols;
  ramjet::sort(ramjet::seq, row, row + cols);
  places[threadIdx.x] = ramjet::lower_bound(ramjet::seq, row, row + cols, 7) - row;
}

}  // namespace

// An extended lambda cannot stand in a test case, whose function has no linkage that nvcc can name.
void check_lambdas() {
  device_vector<float> v{0.5F, 1.5F, 2.5F};
  const auto hidden_add = [] __device__(float a, float b) { return a + b; };
  CHECK(ramjet::reduce(v.begin(), v.end(), 0, hidden_add) == 4.5F);
  CHECK(ramjet::reduce(v.begin(), v.end(), 0.0F, ramjet::commutative(hidden_add)) == 4.5F);

  const auto hidden_large = [] __device__(float x) { return x > 1; };
  CHECK(ramjet::transform_reduce(v.begin(), v.end(), hidden_large, 0, ramjet::plus<>{}) == 2);
  CHECK(ramjet::inner_product(v.begin(), v.end(), v.begin(), 0.0F, hidden_add, hidden_add) == 9.0F);

  const double scale = 0.25;
  const auto stated = [=] __device__(float x) -> double { return x * scale; };
  CHECK(ramjet::transform_reduce(v.begin(), v.end(), stated, 0, ramjet::plus<>{}) == 1.125);

  const auto either = [] __host__ __device__(int i) { return i / 2; };
  const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0), either);
  const auto hidden_equal = [] __device__(int a, int b) { return a == b; };
  device_vector<float> out(2);
  ramjet::reduce_by_key(keys, keys + 3, v.begin(), ramjet::make_discard_iterator(), out.begin(),
                        hidden_equal, hidden_add);
  CHECK(out == std::vector{2.0F, 2.5F});

  ramjet::transform(v.begin(), v.end(), v.begin(), [] __device__(float x) { return 2 * x; });
  ramjet::transform(v.begin(), v.end(), v.begin(), v.begin(), hidden_add);
  CHECK(v == std::vector{2.0F, 6.0F, 10.0F});

  ramjet::inclusive_scan_by_key(keys, keys + 3, v.begin(), v.begin(), hidden_equal, hidden_add);
  CHECK(v == std::vector{2.0F, 8.0F, 10.0F});
  ramjet::transform_inclusive_scan(v.begin(), v.end(), v.begin(), hidden_large, hidden_add);
  CHECK(v == std::vector{1.0F, 2.0F, 3.0F});
}

void check_lambdas_as_tests_and_actions() {
  device_vector<int> v(6);
  ramjet::generate(v.begin(), v.end(), [] __device__() { return 1; });
  ramjet::tabulate(v.begin() + 1, v.end(), [] __device__(int i) { return i * i; });
  ramjet::for_each(v.begin(), v.end(), [] __device__(int& x) { ++x; });
  CHECK(v == std::vector{2, 1, 2, 5, 10, 17});

  const auto odd = [] __device__(int x) { return x % 2; };
  const auto above = [] __device__(int a, int b) { return a > b; };
  CHECK(ramjet::count_if(v, odd) == 3);
  CHECK(ramjet::max_element(v, above) - v.begin() == 1);
  CHECK(ramjet::stable_partition(v, odd) - v.begin() == 3);
  ramjet::transform_if(v.begin(), v.end(), v.begin(), [] __device__(int x) { return -x; }, odd);
  CHECK(v == std::vector{-1, -5, -17, 2, 2, 10});

  const auto pairs = ramjet::make_zip_iterator(v.begin(), v.begin() + 3);
  ramjet::for_each(pairs, pairs + 3,
                   ramjet::make_zip_function([] __device__(int& a, int b) { a += b; }));
  int* const raw = v.data().get();
  ramjet::copy_n(v.begin(), 3, ramjet::make_tabulate_output_iterator([=] __device__(int i, int x) {
                   raw[5 - i] = x;
                 }));
  CHECK(v == std::vector{1, -3, -7, -7, -3, 1});

  // Such an iterator is no literal type.
  const auto scaled = ramjet::make_transform_iterator(
      ramjet::counting_iterator<int>(0),
      [raw] __host__ __device__(int i) { return 10 * i + (raw == nullptr); });
  ramjet::reverse_copy(scaled, scaled + 6, v.begin());
  CHECK(v == std::vector{50, 40, 30, 20, 10, 0});
  const auto reversed = ramjet::make_reverse_iterator(scaled + 6);
  ramjet::reverse_copy(reversed, reversed + 6, v.begin());
  CHECK(v == std::vector{0, 10, 20, 30, 40, 50});
}

TEST_CASE("extended lambdas as predicates and actions") { check_lambdas_as_tests_and_actions(); }

TEST_CASE("seq selects and searches inside a kernel") {
  device_vector<int> items{1, 2, 3, 4, 5};
  device_vector<int> answers(4);
  select_and_search<<<1, 1>>>(items.data().get(), answers.data().get());
  CHECK(answers == std::vector{2, 2, 3, 1});
}

TEST_CASE("seq sorts inside a kernel") {
  // The longer rows take their scratch from the kernel's heap.
  for (const int cols : {10, 300}) {
    INFO("cols = ", cols);
    device_vector<int> matrix =
        test::tabulate(2 * cols, [=](test::index i) { return static_cast<int>(i * 7 % cols); });
    device_vector<int> places(2);
    sort_each_row<<<1, 2>>>(matrix.data().get(), cols, places.data().get());
    CHECK(matrix ==
          test::tabulate(2 * cols, [=](test::index i) { return static_cast<int>(i % cols); }));
    CHECK(places == std::vector{7, 7});
  }
}

TEST_CASE("extended lambdas, whether or not the host can see what they return") { check_lambdas(); }

namespace {

constexpr int float_items = 40'000;

// Writes 2 * float_items results.
__host__ __device__ void add_floats(const float* items, const int* keys, float* out) {
  constexpr int n = float_items;
  out = ramjet::exclusive_scan(ramjet::seq, items, items + n, out, 0.1F);
  *out++ = ramjet::reduce(ramjet::seq, items, items + n);
  *out++ = ramjet::reduce(ramjet::seq.reproducible(), items, items + n);
  out = ramjet::reduce_rows(ramjet::seq, items, n / 5, 5, out);
  out = ramjet::reduce_columns(ramjet::seq, items, n / 5, 5, out);
  ramjet::reduce_by_key(ramjet::seq, keys, keys + n, items, ramjet::make_discard_iterator(), out);
}

__global__ void add_floats_in_kernel(const float* items, const int* keys, float* out) {
  add_floats(items, keys, out);
}

}  // namespace

TEST_CASE("seq adds floats in a kernel as it does on the host") {
  const auto items = test::random_floats(float_items);
  const auto keys = test::random_runs(float_items, 30);
  std::vector<float> expected(2 * float_items);
  add_floats(items.data(), keys.data(), expected.data());
  const ramjet::device_vector<float> on_gpu = items;
  const ramjet::device_vector<int> keys_on_gpu = keys;
  ramjet::device_vector<float> out(expected.size());
  add_floats_in_kernel<<<1, 1>>>(on_gpu.data().get(), keys_on_gpu.data().get(), out.data().get());
  CHECK(test::mismatch(out, expected) == -1);
}

TEST_CASE("seq runs inside a kernel") {
  const device_vector<float> matrix(3 * 2000, 2.0F);
  device_vector<float> sums(3);
  device_vector<float> norms(3);
  sum_each_row<<<1, 3>>>(matrix.data(), 2000, sums.data().get(), norms.data().get());
  CHECK(sums == std::vector(3, 4000.0F));
  CHECK(norms == std::vector(3, 8000.0F));

  const device_vector<int> keys{4, 4, 9};
  device_vector<int> counts(3, 7);
  count_runs<<<1, 1>>>(keys.data().get(), 3, counts.data().get());
  CHECK(counts == std::vector{2, 1, 0});

  device_vector<float> items(4, 1.0F);
  const device_vector<int> offsets{0, 1, 4};
  sums.resize(4);
  scan_then_reduce<<<1, 1>>>(items.data().get(), offsets.data().get(), sums.data().get());
  CHECK(sums == std::vector{1.0F, 9.0F, 4.0F, 6.0F});
  CHECK(items == std::vector{0.0F, 0.0F, 2.0F, 5.0F});
}

TEST_CASE_TEMPLATE("nvcc builds the host policies for host-only types", On, test::on_seq,
                   test::on_host) {
  const std::list<std::string> words{"a", "b"};
  CHECK(ramjet::reduce(On::policy(), words.begin(), words.end(), std::string(">")) == ">ab");
  std::vector<std::string> joined(2);
  ramjet::inclusive_scan(On::policy(), words.begin(), words.end(), joined.begin());
  const std::vector offsets{0, 2};
  std::string segment;
  ramjet::segmented_reduce(On::policy(), joined.begin(), offsets.begin(), offsets.end(), &segment);
  CHECK(segment == "aab");
  std::string column;
  ramjet::reduce_columns(On::policy(), joined.begin(), 2, 1, &column);
  CHECK(column == "aab");

  auto v = On::put(std::vector<int>(100'000));
  ramjet::sequence(On::policy(), v.begin(), v.end());
  const auto digits = [](int x) { return static_cast<int>(std::to_string(x).size()); };
  ramjet::transform(On::policy(), v.begin(), v.end(), v.begin(), digits);
  std::vector<int> counts(5);
  ramjet::reduce_by_key(On::policy(), v.begin(), v.end(), ramjet::make_constant_iterator(1),
                        ramjet::make_discard_iterator(), counts.begin());
  CHECK(counts == std::vector{10, 90, 900, 9000, 90'000});
}

TEST_CASE("managed and pinned memory suit both sides") {
  int* managed = nullptr;
  int* pinned = nullptr;
  REQUIRE(cudaMallocManaged(&managed, 4 * sizeof(int)) == cudaSuccess);
  REQUIRE(cudaMallocHost(&pinned, 2 * sizeof(int)) == cudaSuccess);
  ramjet::sequence(managed, managed + 4, 1);
  ramjet::reduce_rows(ramjet::device, managed, 2, 2, pinned);
  CHECK(ramjet::inner_product(ramjet::host, pinned, pinned + 2, managed, 0) == 17);
  cudaFree(managed);
  cudaFreeHost(pinned);
}

TEST_CASE("an earlier, unrelated CUDA error neither fails a call nor is lost") {
  const device_vector<int> v(50'000, 1);
  REQUIRE(cudaSetDevice(1'000'000) == cudaErrorInvalidDevice);
  CHECK(ramjet::reduce(v.begin(), v.end()) == 50'000);
  CHECK(cudaGetLastError() == cudaErrorInvalidDevice);
}

TEST_CASE("vectors pass between g++ and nvcc") {
  const device_vector<int> v = test::upload({1, 2, 3});
  CHECK(ramjet::reduce(v.begin(), v.end()) == 6);
  CHECK(test::sum_on_host(v) == 6);
}
