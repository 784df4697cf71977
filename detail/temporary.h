// Memory of an input's size, for the length of a call.
#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/policy_bytes.h>

#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// Faulting in fresh memory 4 KiB at a time takes as long as sorting it.
RAMJET_HOST_DEVICE inline void prefer_huge_pages([[maybe_unused]] void* memory,
                                                 [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE) && !defined(__CUDA_ARCH__)
  constexpr std::size_t page = std::size_t{2} << 20;
  if (bytes < 2 * page) return;
  const std::size_t head = (0 - reinterpret_cast<std::uintptr_t>(memory)) % page;
  ::madvise(static_cast<char*>(memory) + head, (bytes - head) / page * page, MADV_HUGEPAGE);
#endif
}

// Such an item can be assigned to memory in which none was constructed.
template <class T>
inline constexpr bool assigns_as_bytes = std::is_trivially_copyable_v<T>;
template <template <class...> class Tuple, class... T>
  requires instance_of<Tuple<T...>, std::pair, cstd::pair, cstd::tuple>
// NOLINTNEXTLINE(misc-redundant-expression): two members may have one type
inline constexpr bool assigns_as_bytes<Tuple<T...>> = (assigns_as_bytes<T> && ...);

// The heap, which a kernel has too.
struct heap_bytes {
  // A kernel's `new` gives null if its heap is full.
  RAMJET_HOST_DEVICE static void* allocate(std::size_t bytes) {
    void* const memory = ::operator new(bytes);
    require(memory != nullptr, "seq", "the kernel's heap is full");
    detail::prefer_huge_pages(memory, bytes);
    return memory;
  }

  RAMJET_HOST_DEVICE static void deallocate(void* memory, std::size_t /*bytes*/) {
    ::operator delete(memory);
  }
};

// Objects in bytes from a Source, which need not align them.
template <class T, class Source>
class owned_items {
 public:
  // Items that need constructing are copies of those from `first`.
  RAMJET_EITHER_SIDE
  template <class Call, class It>
  RAMJET_HOST_DEVICE owned_items([[maybe_unused]] Call& call, Source source, It first, index_t n)
      : owned_items(source, static_cast<std::size_t>(n) * sizeof(T) + alignof(T)) {
    if constexpr (!std::same_as<Source, heap_bytes>) call.argument("allocator", data());
    if constexpr (!assigns_as_bytes<T>) {
      for (; constructed_ < n; ++constructed_, ++first) ::new (data() + constructed_) T(*first);
    }
  }

  owned_items(const owned_items&) = delete;
  owned_items& operator=(const owned_items&) = delete;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE ~owned_items() {
    while (constructed_ > 0) data()[--constructed_].~T();
    source_.deallocate(memory_, bytes_);
  }

  [[nodiscard]] RAMJET_HOST_DEVICE T* data() const {
    return reinterpret_cast<T*>(static_cast<unsigned char*>(memory_) +
                                (0 - reinterpret_cast<std::uintptr_t>(memory_)) % alignof(T));
  }

 private:
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE owned_items(Source source, std::size_t bytes)
      : source_(source), bytes_(bytes), memory_(source_.allocate(bytes)) {}

  Source source_;
  std::size_t bytes_;
  void* memory_;
  index_t constructed_ = 0;
};

// The call frees these.
template <class T>
struct borrowed_items {
  T* items;

  [[nodiscard]] RAMJET_HOST_DEVICE T* data() const { return items; }
};

inline namespace RAMJET_ABI {

// Room to which n items like those from `first` can be assigned.
RAMJET_EITHER_SIDE
template <class Call, class It, class T = value_t<It>>
RAMJET_HOST_DEVICE auto room_for(Call& call, [[maybe_unused]] const It& first, index_t n) {
  if constexpr (!std::derived_from<Call, host::serial>) {
    return borrowed_items<T>{call.template borrow<T>(n)};
  } else if constexpr (requires { call.policy().allocator; }) {
    policy_bytes source(call.policy());
    return owned_items<T, decltype(source)>(call, source, first, n);
  } else {
    return owned_items<T, heap_bytes>(call, {}, first, n);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
