// Programs that use both libraries, and move from one to the other a call at a time.
#include <thrust/copy.h>
#include <thrust/device_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/mr/device_memory_resource.h>
#include <thrust/transform.h>

#include "backends.h"
#include "samples.h"

namespace {

using ramjet::placeholders::_1;

using theirs = thrust::device_vector<int>;

struct skip_ahead : thrust::iterator_adaptor<skip_ahead, thrust::device_ptr<int>> {};

// Contiguous iterators become raw pointers, which the kernels read at full width.
static_assert(std::same_as<ramjet::detail::lowered_t<theirs::iterator>, int*>);
static_assert(std::same_as<ramjet::detail::lowered_t<theirs::const_iterator>, const int*>);
static_assert(std::same_as<ramjet::detail::lowered_t<thrust::device_ptr<int>>, int*>);
static_assert(std::same_as<ramjet::detail::lowered_t<skip_ahead>, skip_ahead>);

template <class It, class System>
constexpr bool has_system = std::same_as<ramjet::iterator_system_t<It>, System>;

static_assert(has_system<theirs::iterator, ramjet::device_system_tag>);
static_assert(has_system<theirs::reverse_iterator, ramjet::device_system_tag>);
static_assert(has_system<thrust::counting_iterator<int>, ramjet::any_system_tag>);
static_assert(has_system<thrust::host_vector<int>::iterator, ramjet::host_system_tag>);
static_assert(has_system<thrust::transform_iterator<test::square, int*>, ramjet::host_system_tag>);

struct add_second_to_first {
  __device__ void operator()(thrust::tuple<int&, int> pair) const {
    thrust::get<0>(pair) += thrust::get<1>(pair);
  }
};

struct increment {
  __device__ void operator()(int& x) const { ++x; }
};

}  // namespace

TEST_CASE("Thrust's iterators choose the device, and can be read and written") {
  theirs v(10'000, 3);
  const thrust::counting_iterator<int> places(0);
  const auto both = thrust::make_zip_iterator(v.begin(), places);
  ramjet::for_each(both, both + 10'000, add_second_to_first{});
  ramjet::for_each(v.rbegin(), v.rbegin() + 1, increment{});
  CHECK(ramjet::reduce(v) == 30'001 + 49'995'000);
  CHECK(ramjet::max_element(v.rbegin(), v.rend()) == v.rbegin());

  const auto squares = thrust::make_transform_iterator(v.begin(), test::square{});
  theirs out(3);
  CHECK(ramjet::copy_if(squares, squares + 10'000, out.rbegin(), _1 < 30) == out.rend());
  std::vector<int> on_host(3);
  ramjet::copy(out.begin(), out.end(), on_host.begin());
  CHECK(on_host == std::vector{25, 16, 9});
  CHECK(ramjet::device_vector<int>(out.begin(), out.end()) == on_host);
}

TEST_CASE("Thrust's host vectors stay on the host") {
  thrust::host_vector<int> v(5, 2);
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  CHECK(v.back() == 10);
}

TEST_CASE("Thrust's allocators and memory resources serve vectors and policies") {
  const ramjet::device_vector<int, thrust::device_allocator<int>> v(100'000, 1);
  CHECK(ramjet::reduce(ramjet::device(thrust::device_allocator<char>()), v) == 100'000);
  thrust::device_memory_resource resource;
  CHECK(ramjet::count(ramjet::cuda::par(&resource), v, 1) == 100'000);
}
