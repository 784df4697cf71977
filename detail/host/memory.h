// Keeping the memory busy: asking for input early, and writing long outputs past the caches.
#pragma once

#include <ramjet/detail/host/backend.h>
#include <ramjet/detail/host/intrinsics.h>
#include <ramjet/detail/iterator_traits.h>

namespace ramjet::detail::host {

template <int Items>
struct prefetcher : plain_visitor {
  template <class Leaf>
  RAMJET_HOST_DEVICE void pointer(const Leaf& /*leaf*/, const void* raw) {
    constexpr int bytes = Items * sizeof(value_t<Leaf>);
    // The processor's own prefetcher stops at the end of each page.
    const auto ahead = reinterpret_cast<std::uintptr_t>(raw) + 4096;
    for (int at = 0; at < bytes; at += line_bytes) host::prefetch(ahead + at);
  }
};

// For a loop to call once for every `Items` that it reads. It sees through transforms and zips.
RAMJET_EITHER_SIDE
template <int Items, class It>
RAMJET_HOST_DEVICE void read_ahead([[maybe_unused]] const It& it) {
  // Lowering copies functors.
  if constexpr (on_cpu && std::is_trivially_destructible_v<It>) {
    prefetcher<Items> visitor;
    detail::lower(it, visitor);
  }
}

// Whole lines of items can be put together and written as bytes.
template <class In, class Out>
concept streamable =
    std::is_pointer_v<Out> && std::is_trivially_copyable_v<value_t<Out>> &&
    std::is_trivially_copy_assignable_v<value_t<Out>> && line_bytes % sizeof(value_t<Out>) == 0 &&
    !std::is_volatile_v<std::remove_pointer_t<Out>> &&
    (std::same_as<value_t<In>, value_t<Out>> || std::is_arithmetic_v<value_t<Out>>);

// An output this long would have left the caches before anyone read it.
template <class Out>
bool outgrows_caches(index_t n) {
  if constexpr (std::is_pointer_v<Out>) {
    return n >= (index_t{32} << 20) / index_t{sizeof(value_t<Out>)};
  } else {
    return false;
  }
}

}  // namespace ramjet::detail::host
