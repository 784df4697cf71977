// What differs between nvcc, a plain C++ compiler, and -DRAMJET_DEVICE_IS_HOST.
#pragma once

#if __cplusplus < 202002L
#error "ramjet needs C++20 or later: add -std=c++20"
#endif

#include <cstddef>
#include <cstdint>

#if defined(__CUDACC__)
#define RAMJET_HOST_DEVICE __host__ __device__
#define RAMJET_DEVICE __device__ __forceinline__
#define RAMJET_DEVICE_OUT_OF_LINE __device__ __attribute__((noinline))
// Goes before a host-and-device template whose callees may exist on one side only.
#define RAMJET_EITHER_SIDE _Pragma("nv_exec_check_disable")
// The same for the implicit copies and destructors of the types between them.
#define RAMJET_BEGIN_EITHER_SIDE \
  _Pragma("nv_diagnostic push") _Pragma("nv_diag_suppress 20011, 20013, 20014, 20015")
#define RAMJET_END_EITHER_SIDE _Pragma("nv_diagnostic pop")
#else
#define RAMJET_HOST_DEVICE
#define RAMJET_DEVICE inline
#define RAMJET_DEVICE_OUT_OF_LINE
#define RAMJET_EITHER_SIDE
#define RAMJET_BEGIN_EITHER_SIDE
#define RAMJET_END_EITHER_SIDE
#endif

#if defined(__CUDA_ARCH__)
#define RAMJET_UNROLL _Pragma("unroll")
#define RAMJET_NO_UNROLL _Pragma("unroll 1")
#else
#define RAMJET_UNROLL
#define RAMJET_NO_UNROLL
#endif

#define RAMJET_INLINE __attribute__((always_inline)) inline
#define RAMJET_OUT_OF_LINE __attribute__((noinline))
// For what a warm call never runs. Every file that uses Ramjet compiles it, so it is kept small.
#define RAMJET_COLD __attribute__((cold, noinline))

// g++ does not unroll a loop unasked, and vectorises a short one best once it has.
#if defined(__CUDACC__) || defined(__clang__)
#define RAMJET_UNROLL_ON_CPU(times)
#else
#define RAMJET_UNROLL_ON_CPU(times) _Pragma(RAMJET_QUOTE(GCC unroll times))
#endif

#if defined(__CUDACC__) && !defined(RAMJET_DEVICE_IS_HOST)
#define RAMJET_HAS_KERNELS
#endif

// A function that can reach a launch has a different body in each build. The linker keeps one copy
// of each inline function, so these carry the build in their names: RAMJET_ABI is the inline
// namespace for free functions, and RAMJET_LAUNCHES is the matching tag for members.
#if defined(RAMJET_DEVICE_IS_HOST)
#define RAMJET_ABI abi_host
#elif defined(__CUDACC__)
#define RAMJET_JOIN(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
  abi_sm_##a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p
#define RAMJET_JOIN_LIST(...) RAMJET_JOIN(__VA_ARGS__, , , , , , , , , , , , , , , , )
#define RAMJET_ABI RAMJET_JOIN_LIST(__CUDA_ARCH_LIST__)
#else
#define RAMJET_ABI abi_cxx
#endif
#define RAMJET_QUOTE_TOKEN(x) #x
#define RAMJET_QUOTE(x) RAMJET_QUOTE_TOKEN(x)
#define RAMJET_LAUNCHES [[gnu::abi_tag(RAMJET_QUOTE(RAMJET_ABI))]]

// The device's types are the same under every compiler, unless they are really in host memory.
#if defined(RAMJET_DEVICE_IS_HOST)
#define RAMJET_DEVICE_TYPES in_host_memory
#else
#define RAMJET_DEVICE_TYPES in_gpu_memory
#endif

// NOLINTNEXTLINE(cert-dcl58-cpp): this is libcu++'s namespace, not the standard's
namespace cuda::std {}

namespace ramjet {

// Names that std has too go in here, so that argument-dependent lookup does not find them, and
// `using std::swap; swap(a, b)` stays unambiguous for our types.
namespace qualified {}
using namespace qualified;

}  // namespace ramjet

namespace ramjet::detail {

// Inside ramjet, plain `cuda` would find ramjet::cuda.
namespace cstd = ::cuda::std;

// Types that users' objects have, or derive from, go in here. Were they in `detail` itself, a
// user's call to their own `length(v)` or `map(it, f)` would find ours too, by argument-dependent
// lookup.
namespace exposed {}
using namespace exposed;

// An inherited constructor loses its ABI tag, so it names the build by this as a template argument.
inline namespace RAMJET_ABI {
struct this_build;
}  // namespace RAMJET_ABI

using index_t = std::int64_t;

#if defined(RAMJET_DEVICE_IS_HOST)
constexpr bool device_is_host = true;
#else
constexpr bool device_is_host = false;
#endif

template <class...>
inline constexpr bool never = false;

template <class T>
RAMJET_HOST_DEVICE constexpr T ceil_div(T count, T divisor) {
  return count / divisor + static_cast<T>(count % divisor != 0);
}

// libcu++ 3.0 has no public header for its min and max.
template <class T>
RAMJET_HOST_DEVICE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
RAMJET_HOST_DEVICE constexpr T greater_of(T a, T b) {
  return a < b ? b : a;
}

// Not for kernels: for sm_90, ptxas 13.0 gets `clamp(x, 0, n) == n` the wrong way round.
template <class T>
constexpr T clamp(T value, T low, T high) {
  return detail::greater_of(low, detail::lesser(value, high));
}

}  // namespace ramjet::detail
