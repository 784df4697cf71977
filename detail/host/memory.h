// Keeping the memory busy: asking for input early, and writing long outputs past the caches.
#pragma once

#include <ramjet/detail/host/backend.h>
#include <ramjet/detail/host/intrinsics.h>
#include <ramjet/detail/iterator_traits.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Calls f(address, item_bytes) for each array behind an iterator, through transforms and zips.
template <class F>
struct array_visitor : plain_visitor {
  F f;

  template <class Leaf>
  void pointer(const Leaf& /*leaf*/, const void* raw) {
    f(reinterpret_cast<std::uintptr_t>(raw), sizeof(value_t<Leaf>));
  }
};

template <class It, class F>
void for_each_array([[maybe_unused]] const It& it, [[maybe_unused]] F f) {
  // Lowering copies functors.
  if constexpr (std::is_trivially_destructible_v<It>) {
    array_visitor<F> visitor{{}, f};
    detail::lower(it, visitor);
  }
}

// The processor's own prefetcher stops at the end of each of these.
constexpr std::size_t page_bytes = 4096;

// For a loop to call once for every `Items` that it reads. It asks for those a page further on, or
// `distance` items if that is more.
RAMJET_EITHER_SIDE
template <int Items, class It>
RAMJET_HOST_DEVICE void read_ahead([[maybe_unused]] const It& it,
                                   [[maybe_unused]] index_t distance = 0) {
#if !defined(__CUDA_ARCH__)
  host::for_each_array(it, [distance](std::uintptr_t address, std::size_t size) {
    address += greater_of(page_bytes, distance * size);
    for (std::size_t at = 0; at < Items * size; at += line_bytes) host::prefetch(address + at);
  });
#endif
}

// The same for a long range. It goes through the next four pages abreast, since a core gets more
// from memory by several streams than by one.
RAMJET_EITHER_SIDE
template <int Items, class It>
RAMJET_HOST_DEVICE void read_far_ahead([[maybe_unused]] const It& it) {
#if !defined(__CUDA_ARCH__)
  int arrays = 0;
  host::for_each_array(it, [&](std::uintptr_t /*address*/, std::size_t /*size*/) { ++arrays; });
  // They are several streams already, and more would crowd each other out of the cache.
  if (arrays > 1) return host::read_ahead<Items>(it);
  host::for_each_array(it, [](std::uintptr_t address, std::size_t size) {
    constexpr std::size_t window = 4 * page_bytes;
    const std::uintptr_t first = address / window * window + window + address % window / 4;
    for (std::size_t at = 0; at < Items * size / 4; at += line_bytes) {
      for (std::size_t page = 0; page < window; page += page_bytes)
        host::prefetch(first + page + at);
    }
  });
#endif
}

// Calls f with copies of the iterators, and then moves them to where those are. An iterator that a
// loop has by reference, or that a call has seen, is kept in memory and not in registers.
RAMJET_EITHER_SIDE
template <class F, class... Its>
RAMJET_HOST_DEVICE void in_registers(const F& f, Its&... its) {
  if constexpr (((std::is_trivially_destructible_v<Its> && std::is_copy_assignable_v<Its>) &&
                 ...)) {
    [&](Its... own) {
      f(own...);
      ((its = own), ...);
    }(its...);
  } else {
    f(its...);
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
  using item = std::conditional_t<std::is_pointer_v<Out>, value_t<Out>, int>;
  return n >= (index_t{32} << 20) / index_t{sizeof(item)};
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
