// The CUDA runtime's failures as exceptions, and the calls that need no kernel of ours.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/execution_policy.h>
#include <ramjet/system_error.h>

#if !__has_include(<cuda_runtime_api.h>)
#error "ramjet: add the CUDA toolkit's headers to the include path, or define RAMJET_DEVICE_IS_HOST"
#endif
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
    return joined({cudaGetErrorName(status), ": ",
                   no_driver ? "no NVIDIA driver is installed" : cudaGetErrorString(status)});
  }
};

inline const std::error_category& cuda_category() {
  static const error_category category;
  return category;
}

class out_of_memory final : public std::bad_alloc {
 public:
  // NOLINTNEXTLINE(bugprone-throw-keyword-missing): it only holds the text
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

[[noreturn]] RAMJET_COLD inline void throw_status(cudaError_t status, const char* algorithm) {
  if (status == cudaErrorMemoryAllocation) fail<out_of_memory>(algorithm, "out of GPU memory");
  throw system_error(status, cuda_category(), joined({"ramjet::", algorithm}));
}

// Only the status of our own call counts, so an earlier, unrelated error cannot fail us.
inline void check(cudaError_t status, const char* algorithm) {
  if (!succeeded(status)) throw_status(status, algorithm);
}

inline int current_gpu(const char* algorithm) {
  int gpu = 0;
  check(cudaGetDevice(&gpu), algorithm);
  return gpu;
}

inline int count_multiprocessors(const char* algorithm) {
  int count = 0;
  check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, current_gpu(algorithm)),
        algorithm);
  return count;
}

// Unlike a handle, an id is never used again.
inline unsigned long long stream_id(cudaStream_t stream, const char* algorithm) {
  unsigned long long id = 0;
  check(cudaStreamGetId(stream, &id), algorithm);
  return id;
}

// Unlike a device number, this changes with cudaDeviceReset, which frees memory behind our back.
// Only the driver has it, and only once the runtime has given this thread a context.
RAMJET_OUT_OF_LINE inline unsigned long long context_id(const char* algorithm) {
  using query = int(void* context, unsigned long long* id);
  static query* const get_id = [&] {
    void* entry = nullptr;
    check(cudaGetDriverEntryPointByVersion("cuCtxGetId", &entry, 12000, cudaEnableDefault, nullptr),
          algorithm);
    return reinterpret_cast<query*>(entry);
  }();
  unsigned long long id = 0;
  if (get_id(nullptr, &id) != 0) {
    check(cudaSetDevice(current_gpu(algorithm)), algorithm);
    get_id(nullptr, &id);
  }
  return id;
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
  return !succeeded(cudaPointerGetAttributes(&where, address)) ||
         where.type != cudaMemoryTypeDevice;
}

inline bool device_can_reach(const void* address, const char* algorithm) {
  cudaPointerAttributes where{};
  check(cudaPointerGetAttributes(&where, address), algorithm);
  if (where.type != cudaMemoryTypeUnregistered) return where.devicePointer != nullptr;

  // Some systems let the GPU read any of the process's memory.
  static const bool reaches_pageable = [&] {
    int reaches = 0;
    check(cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, current_gpu(algorithm)),
          algorithm);
    return reaches != 0;
  }();
  return reaches_pageable && address != nullptr;
}

}  // namespace ramjet::detail::cuda
