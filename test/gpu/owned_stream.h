#pragma once

#include <ramjet/execution_policy.h>

#include <cuda_runtime_api.h>

#include <stdexcept>

namespace test {

// A stream that does not synchronise with the default one.
class owned_stream {
 public:
  owned_stream() {
    if (cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking) != cudaSuccess) {
      throw std::runtime_error("no stream");
    }
  }

  owned_stream(const owned_stream&) = delete;
  owned_stream& operator=(const owned_stream&) = delete;
  ~owned_stream() { cudaStreamDestroy(stream_); }

  [[nodiscard]] cudaStream_t get() const { return stream_; }
  [[nodiscard]] ramjet::device_policy policy() const { return ramjet::device.on(stream_); }

 private:
  cudaStream_t stream_ = nullptr;
};

}  // namespace test
