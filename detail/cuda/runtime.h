// The CUDA runtime's failures as exceptions, and the calls that need no kernel of ours.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/execution_policy.h>
#include <ramjet/system_error.h>

#include <cuda_runtime_api.h>

#include <new>
#include <string>

namespace ramjet::detail::cuda {

class error_category final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "cuda"; }

  [[nodiscard]] std::string message(int code) const override {
    const auto status = static_cast<cudaError_t>(code);
    // The runtime calls a missing driver an old one.
    int driver = 0;
    const bool no_driver = status == cudaErrorInsufficientDriver &&
                           cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0;
    return std::string(cudaGetErrorName(status)) + ": " +
           (no_driver ? "no NVIDIA driver is installed" : cudaGetErrorString(status));
  }
};

class out_of_memory final : public std::bad_alloc {
 public:
  explicit out_of_memory(const std::string& message) : message_(message) {}
  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // a string that can be copied without throwing
};

// A failure that we have dealt with must not linger as the program's "last error".
inline bool succeeded(cudaError_t status) {
  if (status != cudaSuccess) cudaGetLastError();
  return status == cudaSuccess;
}

// Only the status of our own call counts, so an earlier, unrelated error cannot fail us.
inline void check(cudaError_t status, const char* algorithm) {
  if (succeeded(status)) return;
  if (status == cudaErrorMemoryAllocation) {
    throw out_of_memory(describe(algorithm, "out of GPU memory"));
  }
  static const error_category category;
  throw system_error(status, category, std::string("ramjet::") + algorithm);
}

inline bool is_capturing(cudaStream_t stream, const char* algorithm) {
  cudaStreamCaptureStatus status{};
  check(cudaStreamIsCapturing(stream, &status), algorithm);
  return status != cudaStreamCaptureStatusNone;
}

inline void copy_bytes(device_policy policy, void* to, const void* from, std::size_t bytes,
                       const char* algorithm) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, policy.stream), algorithm);
  if (policy.waits) check(cudaStreamSynchronize(policy.stream), algorithm);
}

// With no GPU or no driver the query fails, and then there is no device memory either.
inline bool host_can_reach(const void* address) {
  cudaPointerAttributes where{};
  return !succeeded(cudaPointerGetAttributes(&where, address)) || where.type != cudaMemoryTypeDevice;
}

inline bool device_can_reach(const void* address, const char* algorithm) {
  cudaPointerAttributes where{};
  check(cudaPointerGetAttributes(&where, address), algorithm);
  if (where.type != cudaMemoryTypeUnregistered) return where.devicePointer != nullptr;

  // Some systems let the GPU read any of the process's memory.
  static const bool reaches_pageable = [&] {
    int gpu = 0;
    int reaches = 0;
    check(cudaGetDevice(&gpu), algorithm);
    check(cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, gpu), algorithm);
    return reaches != 0;
  }();
  return reaches_pageable && address != nullptr;
}

}  // namespace ramjet::detail::cuda
