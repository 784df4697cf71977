// copy, fill, sequence and transform are all one thing: a copy from a suitable iterator.
#pragma once

#include <ramjet/detail/dispatch.h>
#include <ramjet/detail/host/copy.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/copy.h>
#endif

namespace ramjet::detail {
inline namespace RAMJET_ABI {

// Returns the end of the output.
RAMJET_EITHER_SIDE
template <class Policy, class In, class Out>
RAMJET_HOST_DEVICE Out elementwise(Policy policy, const char* algorithm, const In& first, index_t n,
                                   const Out& result, const char* result_name = "result") {
  if (n <= 0) return result;
  auto call = detail::begin_call(policy, algorithm);
  auto in = call.argument("first", first);
  auto out = call.argument(result_name, result);
  if constexpr (multipass_iterator<Out>) {
    run_copy(call, in, n, out);
    return detail::advanced(result, n);
  } else {
    return run_copy(call, in, n, result);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
