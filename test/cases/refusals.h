// Failing each allocation of a call in turn.
#pragma once

#include <memory>

#include "backends.h"
#include "shortage.h"

namespace test {

template <class T, class Upstream>
struct rationed {
  using value_type = T;

  T* allocate(std::size_t n) const {
    if (!users_memory.take()) throw std::bad_alloc();
    return ramjet::raw_pointer_cast(Upstream().allocate(n));
  }

  void deallocate(T* memory, std::size_t n) const {
    users_memory.give_back();
    Upstream().deallocate(typename std::allocator_traits<Upstream>::pointer(memory), n);
  }

  bool operator==(const rationed&) const = default;
};

template <class T>
using rationed_on_gpu = rationed<T, ramjet::device_allocator<T>>;
template <class T>
using rationed_on_cpu = rationed<T, std::allocator<T>>;

// Makes the call with ever more memory, until it has enough. After each failure nothing may have
// leaked, and it runs check().
template <class Call, class Check>
auto with_each_refusal(ration& memory, const Call& call, const Check& check) {
  for (long allowed = 0;; ++allowed) {
    if constexpr (simulated) ramjet::release_scratch();
    const long held = memory.outstanding();
    const long refused = memory.refusals();
    try {
      memory.allow(allowed);
      const std::unique_ptr<ration, decltype([](auto* r) { r->allow_all(); })> undo(&memory);
      return call();
    } catch (const std::bad_alloc&) {
      REQUIRE(memory.refusals() > refused);
    }
    if constexpr (simulated) ramjet::release_scratch();
    const long leaked = memory.outstanding() - held;
    CAPTURE(allowed);
    CHECK(leaked == 0);
    check();
  }
}

// The same for call(policy), which must ask the allocator of that policy for something.
template <class Call, class Check>
void check_each_refusal(const Call& call, const Check& check) {
  const long refused = users_memory.refusals();
  test::with_each_refusal(
      users_memory, [&] { call(ramjet::device(rationed_on_gpu<char>{})); }, check);
  CHECK(users_memory.refusals() > refused);
}

}  // namespace test
