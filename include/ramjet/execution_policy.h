#pragma once

#include <ramjet/detail/config.h>

#include <concepts>

struct CUstream_st;  // a cudaStream_t points to one

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// What `policy.reproducible()` gives. Sums of floats and doubles are exact, and rounded once. Any
/// other call whose result could depend on the order of its operands does not compile.
template <class Policy>
struct reproducible_policy {
  Policy plain;  // not a base, to which it would convert unnoticed

  [[nodiscard]] RAMJET_HOST_DEVICE constexpr reproducible_policy reproducible() const {
    return *this;
  }

  [[nodiscard]] constexpr auto threads(int count) const {
    return plain.threads(count).reproducible();
  }

  [[nodiscard]] constexpr auto on(CUstream_st* stream) const {
    return plain.on(stream).reproducible();
  }

  [[nodiscard]] constexpr auto async() const { return plain.async().reproducible(); }

  template <class Allocator>
  [[nodiscard]] constexpr auto operator()(Allocator&& allocator) const {
    return plain(static_cast<Allocator&&>(allocator)).reproducible();
  }
};

template <class Policy, class Allocator>
struct host_policy_with : Policy {
  Allocator allocator;

  RAMJET_EITHER_SIDE
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr reproducible_policy<host_policy_with> reproducible()
      const {
    return {*this};
  }

  [[nodiscard]] constexpr host_policy_with threads(int count) const {
    return {Policy::threads(count), allocator};
  }
};

// The host's policies take an allocator as `device` does, for temporaries of an input's size.

struct seq_policy {
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr auto reproducible() const {
    return reproducible_policy<seq_policy>{*this};
  }

  RAMJET_EITHER_SIDE
  template <class Allocator>
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr host_policy_with<seq_policy, Allocator> operator()(
      Allocator&& allocator) const {
    return {*this, static_cast<Allocator&&>(allocator)};
  }
};

struct host_policy {
  int thread_count = 0;

  /// The same policy on `count` threads. With 0, OpenMP chooses, as by OMP_NUM_THREADS.
  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is called on a policy
  [[nodiscard]] constexpr host_policy threads(int count) const { return {count}; }

  [[nodiscard]] constexpr auto reproducible() const {
    return reproducible_policy<host_policy>{*this};
  }

  template <class Allocator>
  [[nodiscard]] constexpr host_policy_with<host_policy, Allocator> operator()(
      Allocator&& allocator) const {
    return {*this, static_cast<Allocator&&>(allocator)};
  }
};

template <class Allocator>
struct device_policy_with;

struct device_policy {
  CUstream_st* stream = nullptr;
  bool waits = true;

  /// The same policy on `other`.
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr device_policy on(CUstream_st* other) const {
    return {other, waits};
  }

  /// The same policy with no wait, unless the call returns a computed value.
  [[nodiscard]] RAMJET_HOST_DEVICE constexpr device_policy async() const { return {stream, false}; }

  [[nodiscard]] constexpr auto reproducible() const {
    return reproducible_policy<device_policy>{*this};
  }

  /// The same policy, with all its scratch from an allocator of device memory, or from a pointer to
  /// a memory resource. It refers to an lvalue, and keeps a copy of anything else.
  template <class Allocator>
  [[nodiscard]] constexpr device_policy_with<Allocator> operator()(Allocator&& allocator) const {
    return {*this, static_cast<Allocator&&>(allocator)};
  }
};

template <class Allocator>
struct device_policy_with : device_policy {
  Allocator allocator;

  [[nodiscard]] constexpr device_policy_with on(CUstream_st* other) const {
    return {device_policy::on(other), allocator};
  }

  [[nodiscard]] constexpr device_policy_with async() const {
    return {device_policy::async(), allocator};
  }

  [[nodiscard]] constexpr reproducible_policy<device_policy_with> reproducible() const {
    return {*this};
  }
};

namespace detail {

// The part of a policy that says where a call runs.
template <class Policy>
RAMJET_HOST_DEVICE constexpr const Policy& plain_policy(const Policy& policy) {
  return policy;
}

template <class Policy>
RAMJET_HOST_DEVICE constexpr const Policy& plain_policy(const reproducible_policy<Policy>& policy) {
  return policy.plain;
}

template <class Policy>
using plain_policy_t = std::remove_cvref_t<decltype(detail::plain_policy(std::declval<Policy>()))>;

template <class Policy, class Basic>
concept runs_as = std::derived_from<plain_policy_t<Policy>, Basic>;

}  // namespace detail

/// What ramjet::mpi::over gives.
template <class P>
concept distributed_policy = requires { typename P::local_policy; };

template <class P>
concept execution_policy = detail::runs_as<P, seq_policy> || detail::runs_as<P, host_policy> ||
                           detail::runs_as<P, device_policy> || distributed_policy<P>;

#if defined(_OPENMP)
#define RAMJET_USES_OPENMP
#else
#define RAMJET_USES_OPENMP \
  [[deprecated("built without OpenMP, so this policy runs on one thread: add -fopenmp")]]
#endif

/// Runs on the calling thread, which may be a thread of a kernel.
#if defined(__CUDA_ARCH__)
__device__ constexpr seq_policy seq{};  // seq(allocator) needs its address
#else
inline constexpr seq_policy seq{};
#endif

/// Runs on all cores.
RAMJET_USES_OPENMP inline constexpr host_policy host{};

/// Runs on the current GPU. The work is done when the call returns.
#if defined(RAMJET_DEVICE_IS_HOST)
RAMJET_USES_OPENMP
#endif
inline constexpr device_policy device{};

/// Thrust's spellings.
namespace cpp {
using tag = seq_policy;
inline constexpr seq_policy par{};
}  // namespace cpp

namespace omp {
using tag = host_policy;
RAMJET_USES_OPENMP inline constexpr host_policy par{};
}  // namespace omp

namespace tbb = omp;  // NOLINT(misc-unused-alias-decls)

namespace cuda {
using tag = device_policy;
inline constexpr device_policy par{};
inline constexpr device_policy par_nosync = par.async();
}  // namespace cuda

namespace system {
namespace cpp = ramjet::cpp;    // NOLINT(misc-unused-alias-decls)
namespace omp = ramjet::omp;    // NOLINT(misc-unused-alias-decls)
namespace tbb = ramjet::omp;    // NOLINT(misc-unused-alias-decls)
namespace cuda = ramjet::cuda;  // NOLINT(misc-unused-alias-decls)
}  // namespace system

#undef RAMJET_USES_OPENMP

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
