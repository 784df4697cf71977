// Device memory outside a device_vector, users' allocators, and universal memory.
#include <map>

#include "backends.h"
#include "samples.h"

namespace {

using ramjet::placeholders::_1;

// Its pointers are raw, its memory is dirty, and it knows what is outstanding.
template <class T>
struct ledger_allocator {
  using value_type = T;

  std::map<void*, std::size_t>* outstanding;
  int* calls;

  T* allocate(std::size_t n) const {
    const auto memory = ramjet::device_malloc<T>(n);
    ramjet::fill_n(memory, static_cast<std::ptrdiff_t>(n), T(1));
    ++*calls;
    (*outstanding)[memory.get()] = n;
    return memory.get();
  }

  void deallocate(T* memory, std::size_t n) const {
    CHECK(outstanding->extract(memory).mapped() == n);
    ramjet::device_free(ramjet::device_pointer_cast(memory));
  }
};

// As Thrust programs write one.
struct derived_allocator : ramjet::device_malloc_allocator<int> {
  static inline size_type last_size = 0;

  pointer allocate(size_type n) { return device_malloc_allocator::allocate(last_size = n); }
};

struct point {
  int x = 3;
  int y = 4;
};

}  // namespace

TEST_CASE("device_malloc, device_new and their kin") {
  const ramjet::device_ptr<void> bytes = ramjet::device_malloc(3 * sizeof(point));
  const ramjet::device_ptr<point> points = ramjet::device_new<point>(bytes, 3);
  ramjet::device_new(points + 1, point{5, 6});
  CHECK(points.get() == ramjet::raw_pointer_cast(bytes));
  CHECK(static_cast<point>(points[1]).x == 5);
  CHECK(static_cast<point>(points[2]).y == 4);
  ramjet::device_free(points);

  const ramjet::device_ptr<int> numbers = ramjet::device_new<int>(2);
  numbers[0] = 8;
  ramjet::swap(numbers[0], numbers[1]);
  CHECK((numbers[0] == 0 && numbers[1] == 8));
  CHECK(&ramjet::raw_reference_cast(numbers[1]) == numbers.get() + 1);
  ramjet::device_delete(numbers, 2);

  CHECK(*ramjet::device_make_unique<int>(42).get() == 42);
  CHECK_THROWS_AS(ramjet::device_malloc<int>(SIZE_MAX / 2), std::bad_alloc);

  const auto [spare, size] = ramjet::get_temporary_buffer<int>(ramjet::device_system_tag{}, 5);
  ramjet::fill_n(spare, size, 2);
  CHECK(ramjet::reduce(spare, spare + size) == 10);
  ramjet::return_temporary_buffer(ramjet::device, spare, size);
}

TEST_CASE("a device_vector takes a user's allocator") {
  std::map<void*, std::size_t> outstanding;
  int calls = 0;
  {
    ramjet::device_vector<int, ledger_allocator<int>> v(5, {{&outstanding, &calls}});
    v.push_back(7);
    CHECK(ramjet::reduce(v) == 7);
    CHECK((calls == 2 && outstanding.size() == 1));
  }
  CHECK(outstanding.empty());

  const ramjet::device_vector<int, derived_allocator> v(9, 1);
  CHECK(derived_allocator::last_size == 9);
  CHECK(ramjet::device_vector<int>(v) == v);
}

TEST_CASE("a policy takes all its scratch from a user's allocator" *
          doctest::skip(ramjet::detail::device_is_host)) {
  std::map<void*, std::size_t> outstanding;
  int calls = 0;
  ledger_allocator<char> allocator{&outstanding, &calls};
  ramjet::device_vector<int> v(100'000);
  ramjet::sequence(v.begin(), v.end());
  ramjet::release_scratch();
  CHECK(ramjet::stable_partition(ramjet::device(allocator), v, _1 % 2 == 1) - v.begin() == 50'000);
  CHECK(calls == 2);
  const auto owning = ramjet::cuda::par(ledger_allocator<char>{&outstanding, &calls}).on(nullptr);
  CHECK(ramjet::reduce(owning, v.begin(), v.begin() + 40'000) == 1'600'000'000);
  CHECK((calls == 3 && outstanding.empty()));
}

TEST_CASE("a universal_vector suits the host and the device") {
  ramjet::universal_vector<int> v(1000, 1);
  int& first = v[0];
  first = 5;
  static_assert(
      std::same_as<ramjet::iterator_system_t<decltype(v.begin())>, ramjet::device_system_tag>);
  ramjet::inclusive_scan(v.begin(), v.end(), v.begin());
  CHECK(v.back() == 1004);
  CHECK(ramjet::reduce(ramjet::host, v.begin(), v.begin() + 2) == 11);

  const ramjet::device_vector<int> on_device = v;
  ramjet::universal_host_pinned_vector<int> pinned(v.size());
  ramjet::exclusive_scan(on_device.begin(), on_device.end(), pinned.begin());
  std::vector<int> on_host(3);
  ramjet::copy_n(pinned.begin(), 3, on_host.begin());
  CHECK(on_host == std::vector{0, 5, 11});
  v = on_device;
  CHECK(v == on_device);
}
