#pragma once

#include <ramjet/detail/config.h>

#include <concepts>

struct CUstream_st;  // a cudaStream_t points to one

namespace ramjet {

struct seq_policy {};

struct host_policy {};

struct device_policy {
  CUstream_st* stream = nullptr;
  bool waits = true;

  /// The same policy on `other`.
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr device_policy on(CUstream_st* other) const {
    return {other, waits};
  }

  /// The same policy with no wait, unless the call returns a computed value.
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr device_policy async() const { return {stream, false}; }
};

template <class P>
concept execution_policy =
    std::same_as<P, seq_policy> || std::same_as<P, host_policy> || std::same_as<P, device_policy>;

#if defined(_OPENMP)
#define RAMJET_USES_OPENMP
#else
#define RAMJET_USES_OPENMP \
  [[deprecated("built without OpenMP, so this policy runs on one thread: add -fopenmp")]]
#endif

/// Runs on the calling thread, which may be a thread of a kernel.
inline constexpr seq_policy seq{};

/// Runs on all cores.
RAMJET_USES_OPENMP inline constexpr host_policy host{};

/// Runs on the current GPU. The work is done when the call returns.
#if defined(RAMJET_DEVICE_IS_HOST)
RAMJET_USES_OPENMP
#endif
inline constexpr device_policy device{};

#undef RAMJET_USES_OPENMP

/// Thrust's spellings.
namespace cuda {
inline constexpr device_policy par{};
inline constexpr device_policy par_nosync = par.async();
}  // namespace cuda

}  // namespace ramjet
