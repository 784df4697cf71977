// Memory resources and pools, and the allocators, policies and owners that use them.
#include <ramjet/allocate_unique.h>
#include <ramjet/mr/sync_pool.h>
#include <ramjet/mr/tls_pool.h>
#include <ramjet/per_device_resource.h>

#include <map>
#include <thread>

#include "backends.h"

namespace {

namespace mr = ramjet::mr;

// It has only so much, and checks that each piece comes back as it was asked for.
template <class Upstream>
struct ledger : mr::memory_resource<typename Upstream::pointer> {
  using pointer = typename Upstream::pointer;
  using request = std::pair<std::size_t, std::size_t>;

  Upstream upstream;
  std::map<void*, request> outstanding;
  std::size_t left = SIZE_MAX;
  int calls = 0;

  pointer do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (bytes > left) throw std::bad_alloc();
    const pointer memory = upstream.allocate(bytes, alignment);
    left -= bytes;
    ++calls;
    outstanding[ramjet::raw_pointer_cast(memory)] = {bytes, alignment};
    return memory;
  }

  void do_deallocate(pointer memory, std::size_t bytes, std::size_t alignment) override {
    CHECK((outstanding.extract(ramjet::raw_pointer_cast(memory)).mapped() ==
           request(bytes, alignment)));
    left += bytes;
    upstream.deallocate(memory, bytes, alignment);
  }
};

using host_ledger = ledger<mr::new_delete_resource>;
using device_ledger = ledger<ramjet::device_memory_resource>;
using host_pool = mr::unsynchronized_pool_resource<host_ledger>;

constexpr std::size_t mib = 1 << 20;

// It counts the living, and refuses to be the fourth.
struct rationed {
  int* alive;

  explicit rationed(int* count) : alive(count) {
    if (*alive == 3) throw std::length_error("rationed");
    ++*alive;
  }
  rationed(const rationed&) = delete;
  ~rationed() { --*alive; }
};

}  // namespace

TEST_CASE("a pool's memory is aligned, apart, and used again") {
  device_ledger source;
  ledger<ramjet::host_memory_resource> books;
  mr::disjoint_unsynchronized_pool_resource pool(&source, &books, {.largest_block_size = 256});
  int first_calls = 0;
  for (int round = 0; round < 2; ++round) {
    std::map<char*, device_ledger::request> taken;
    for (std::size_t bytes = 0; bytes < 300; ++bytes) {
      const std::size_t alignment = bytes % 50 == 0 ? 256 : 16;
      taken[static_cast<char*>(pool.allocate(bytes, alignment).get())] = {bytes, alignment};
    }
    CHECK(taken.size() == 300);
    std::uintptr_t end = 0;
    for (const auto& [memory, request] : taken) {
      const auto address = reinterpret_cast<std::uintptr_t>(memory);
      CHECK((address >= end && address % request.second == 0));
      end = address + request.first;
      pool.deallocate(ramjet::device_pointer_cast(memory), request.first, request.second);
    }
    if (round == 0) first_calls = source.calls;
  }
  CHECK((first_calls < 80 && source.calls == first_calls && books.calls > 0));
  pool.release();
  CHECK(source.outstanding.empty());
  CHECK(pool.allocate(1));
  CHECK(source.outstanding.size() == 1);
  CHECK_THROWS_AS((void)pool.allocate(1, 512), std::invalid_argument);
}

TEST_CASE("a pool keeps oversized memory until upstream runs out") {
  host_ledger source;
  source.left = 64 * mib;
  {
    host_pool pool(&source);
    void* const large = pool.allocate(40 * mib);
    pool.deallocate(large, 40 * mib);
    CHECK(pool.allocate(2 * mib) != large);  // under a sixteenth of it
    CHECK(pool.allocate(3 * mib) == large);
    CHECK_THROWS_AS((void)pool.allocate(50 * mib), std::bad_alloc);
    pool.deallocate(large, 3 * mib);
    CHECK(pool.allocate(50 * mib) != nullptr);
    CHECK(source.left == 12 * mib);
  }
  host_pool forgetful(&source, {.cache_oversized = false});
  forgetful.deallocate(forgetful.allocate(2 * mib), 2 * mib);
  CHECK(source.outstanding.empty());
  CHECK_THROWS_AS(host_pool(&source, {.smallest_block_size = 24}), std::invalid_argument);
}

TEST_CASE("threads share a synchronized pool, and each has its own tls_pool") {
  host_ledger source;
  mr::synchronized_pool_resource<host_ledger> pool(&source);
  mr::new_delete_resource heap;
  CHECK_THROWS_AS(mr::tls_pool<mr::new_delete_resource>(), std::invalid_argument);
  std::vector<void*> taken(4000);
  const auto take = [&](std::size_t first) {
    taken[first] = &mr::tls_pool(&heap);
    for (std::size_t i = first + 2; i < taken.size(); i += 2) taken[i] = pool.allocate(8);
  };
  std::thread other(take, 1);
  take(0);
  other.join();
  CHECK(taken[0] == &mr::tls_pool<mr::new_delete_resource>());
  std::ranges::sort(taken);
  CHECK((std::ranges::adjacent_find(taken) == taken.end()));
}

TEST_CASE("vectors and policies draw on a pool") {
  using pool_type = mr::unsynchronized_pool_resource<device_ledger>;
  using vector = ramjet::device_vector<int, mr::allocator<int, pool_type>>;
  device_ledger source;
  pool_type pool(&source);
  int first_calls = 0;
  for (int round = 0; round < 2; ++round) {
    const vector v(100'000, 2, &pool);
    CHECK(ramjet::reduce(ramjet::device(&pool), v) == 200'000);
    if (round == 0) first_calls = source.calls;
  }
  CHECK((first_calls > 0 && source.calls == first_calls));

  pool_type other(&source);
  const vector original(3, 7, &other);
  vector copy(5, 1, &pool);
  copy = original;
  CHECK((copy == original && copy.get_allocator().resource() == &other));

  using per_gpu = ramjet::per_device_allocator<int, device_ledger, ramjet::device_system_tag>;
  const ramjet::device_vector<int, per_gpu> v = original;
  CHECK(ramjet::get_per_device_resource<device_ledger>(ramjet::device)
            ->outstanding.contains(const_cast<int*>(v.data().get())));
}

TEST_CASE("a host policy takes its temporaries from its allocator") {
  host_ledger source;
  mr::allocator<char, host_ledger> allocator(&source);
  std::vector v{1, 2, 3, 4, 5};
  ramjet::stable_partition(ramjet::seq(allocator), v, ramjet::placeholders::_1 % 2 == 0);
  CHECK((v == std::vector{2, 4, 1, 3, 5} && source.calls == 1 && source.outstanding.empty()));

  const auto policy = ramjet::host_policy()(&source);
  const auto [spare, size] = ramjet::get_temporary_buffer<int>(policy, 5);
  CHECK(source.outstanding.at(spare.get()).first == 20);
  ramjet::return_temporary_buffer(policy, spare, size);
  CHECK(source.outstanding.empty());

#if defined(RAMJET_HAS_KERNELS)
  ramjet::device_memory_resource wrong;
  CHECK_THROWS_WITH_AS(
      ramjet::stable_partition(ramjet::seq(&wrong), v, ramjet::placeholders::_1 % 2 == 0),
      doctest::Contains("`allocator` is in device memory"), std::invalid_argument);
#endif
}

TEST_CASE("allocate_unique constructs, destroys and frees, even if a constructor throws") {
  host_ledger source;
  const mr::allocator<char, host_ledger> allocator(&source);
  int alive = 0;
  {
    const auto one = ramjet::allocate_unique<rationed>(allocator, &alive);
    CHECK_THROWS_AS(ramjet::allocate_unique_n<rationed>(allocator, 3, &alive), std::length_error);
    CHECK((alive == 1 && source.outstanding.size() == 1));
    const auto two = ramjet::allocate_unique_n<rationed>(allocator, 2, &alive);
    CHECK_THROWS_AS(ramjet::allocate_unique<rationed>(allocator, &alive), std::length_error);
    CHECK((two[1].alive == one->alive && alive == 3));
  }
  CHECK((alive == 0 && source.outstanding.empty()));

  const auto sevens = ramjet::allocate_unique_n<int>(ramjet::device_allocator<char>(), 100, 7);
  CHECK(ramjet::reduce(sevens.get(), sevens.get() + 100) == 700);
}
