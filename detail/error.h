// Refusing a call for its arguments.
#pragma once

#include <ramjet/detail/config.h>

#include <stdexcept>
#include <string>

namespace ramjet::detail {

inline std::string describe(const char* algorithm, const std::string& cause) {
  return std::string("ramjet::") + algorithm + ": " + cause;
}

// Out of line, so that a check leaves its caller small enough to be inlined.
[[noreturn]] RAMJET_OUT_OF_LINE inline void refuse_call(const char* algorithm, const char* cause) {
  throw std::invalid_argument(describe(algorithm, cause));
}

// A kernel cannot throw. It traps, which the host sees as an exception at its next call.
RAMJET_HOST_DEVICE inline void require(bool holds, [[maybe_unused]] const char* algorithm,
                                       [[maybe_unused]] const char* otherwise) {
  if (holds) return;
#if defined(__CUDA_ARCH__)
  __trap();
#else
  refuse_call(algorithm, otherwise);
#endif
}

// The number of items in a matrix.
RAMJET_HOST_DEVICE inline index_t matrix_size(index_t rows, index_t cols, const char* algorithm) {
  require(rows >= 0 && cols >= 0, algorithm, "`rows` or `cols` is negative");
  require(cols == 0 || rows <= INT64_MAX / cols, algorithm, "`rows` * `cols` overflows");
  return rows * cols;
}

[[noreturn]] inline void refuse_argument(const char* algorithm, const char* argument,
                                         const char* fault) {
  throw std::invalid_argument(describe(algorithm, std::string("`") + argument + "` " + fault));
}

}  // namespace ramjet::detail
