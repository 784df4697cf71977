// Every processor instruction that the host's engines ask for by name.
#pragma once

#include <ramjet/detail/config.h>

#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#else
#include <atomic>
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

#if defined(__SSE2__)

// A clock of a few ticks to the nanosecond. It costs half of what steady_clock does.
inline std::int64_t ticks() { return static_cast<std::int64_t>(__builtin_ia32_rdtsc()); }

inline void pause() { _mm_pause(); }

// Writes a whole cache line past the caches, which saves reading it first.
inline void stream_line(void* to, const void* from) {
  for (int i = 0; i < line_bytes / 16; ++i) {
    _mm_stream_si128(static_cast<__m128i*>(to) + i,
                     _mm_loadu_si128(static_cast<const __m128i*>(from) + i));
  }
}

// Such writes are in no order with others until this.
inline void finish_streaming() { _mm_sfence(); }

#else

inline std::int64_t ticks() {
  return 3 * (std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1));
}

inline void pause() { std::atomic_signal_fence(std::memory_order_seq_cst); }
inline void stream_line(void* to, const void* from) { std::memcpy(to, from, line_bytes); }
inline void finish_streaming() {}

#endif

}  // namespace ramjet::detail::host
