// Every processor instruction that the host's engines ask for by name.
#pragma once

#include <ramjet/detail/config.h>

#include <cstring>

// On x86 these are the compilers' builtins, since <emmintrin.h> is slow to parse.
#if !defined(__SSE2__)
#include <atomic>
#include <bit>
#include <chrono>
#endif

namespace ramjet::detail::host {

constexpr int line_bytes = 64;

// `seq` also runs inside kernels, which have no vector registers and no use for the rest.
#if defined(__CUDA_ARCH__)
constexpr bool on_cpu = false;
#else
constexpr bool on_cpu = true;
#endif

inline void prefetch(std::uintptr_t address) {
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

// The same number, of which the compiler knows nothing. g++ would turn a mask back into a branch.
template <class Bits>
Bits opaque(Bits bits) {
  asm("" : "+r"(bits));
  return bits;
}

#if defined(__SSE2__)

// A clock of a few ticks to the nanosecond. It costs half of what steady_clock does.
inline std::int64_t ticks() { return static_cast<std::int64_t>(__builtin_ia32_rdtsc()); }

inline void pause() { __builtin_ia32_pause(); }

// The same vector, as with opaque(). Arithmetic cannot be fused or reordered across this.
template <class Pack>
Pack opaque_pack(Pack pack) {
  asm("" : "+x"(pack));
  return pack;
}

// The top bit of each of 16 bytes.
inline unsigned top_bits(const std::int8_t* bytes) {
  char __attribute__((vector_size(16))) all;
  std::memcpy(&all, bytes, sizeof all);
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(all));
}

// Writes a whole cache line past the caches, which saves reading it first.
inline void stream_line(void* to, const void* from) {
  using piece = long long __attribute__((vector_size(16), may_alias));
  for (int i = 0; i < line_bytes / 16; ++i) {
    piece bytes;
    std::memcpy(&bytes, static_cast<const char*>(from) + 16 * i, sizeof bytes);
#if defined(__clang__)
    __builtin_nontemporal_store(bytes, static_cast<piece*>(to) + i);
#else
    __builtin_ia32_movntdq(static_cast<piece*>(to) + i, bytes);
#endif
  }
}

// Such writes are in no order with others until this.
inline void finish_streaming() { __builtin_ia32_sfence(); }

#else

inline std::int64_t ticks() {
  return 3 * (std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1));
}

template <class Pack>
Pack opaque_pack(Pack pack) {
  asm("" : "+m"(pack));
  return pack;
}

inline unsigned top_bits(const std::int8_t* bytes) {
  std::uint64_t halves[2];
  std::memcpy(halves, bytes, sizeof halves);
  static_assert(std::endian::native == std::endian::little);
  // The product brings the top bit of each byte into the top byte.
  for (std::uint64_t& half : halves) half = (half & 0x8080808080808080) * 0x0002040810204081 >> 56;
  return static_cast<unsigned>(halves[0] | halves[1] << 8);
}

inline void pause() { std::atomic_signal_fence(std::memory_order_seq_cst); }
inline void stream_line(void* to, const void* from) { std::memcpy(to, from, line_bytes); }
inline void finish_streaming() {}

#endif

}  // namespace ramjet::detail::host
