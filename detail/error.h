// Refusing a call for its arguments.
#pragma once

#include <ramjet/detail/config.h>

#include <initializer_list>
#include <stdexcept>
#include <string>

namespace ramjet::detail {

RAMJET_COLD inline std::string joined(std::initializer_list<const char*> parts) {
  std::string text;
  for (const char* part : parts) text += part;
  return text;
}

// Throws "ramjet::algorithm: cause". Out of line, so that a check leaves its caller small enough
// to be inlined.
template <class Exception = std::invalid_argument, class... Words>
[[noreturn]] RAMJET_COLD void fail(const char* algorithm, const char* cause, Words... more) {
  throw Exception(detail::joined({"ramjet::", algorithm, ": ", cause, more...}));
}

// A kernel cannot throw. It traps, which the host sees as an exception at its next call.
RAMJET_HOST_DEVICE inline void require(bool holds, [[maybe_unused]] const char* algorithm,
                                       [[maybe_unused]] const char* otherwise) {
  if (holds) return;
#if defined(__CUDA_ARCH__)
  __trap();
#else
  fail(algorithm, otherwise);
#endif
}

// The number of items in a matrix.
RAMJET_HOST_DEVICE inline index_t matrix_size(index_t rows, index_t cols, const char* algorithm) {
  require(rows >= 0 && cols >= 0, algorithm, "`rows` or `cols` is negative");
  require(cols == 0 || rows <= INT64_MAX / cols, algorithm, "`rows` * `cols` overflows");
  return rows * cols;
}

}  // namespace ramjet::detail
