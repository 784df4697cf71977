// Device memory that one call takes and gives back.
#pragma once

#include <ramjet/detail/cuda/workspace.h>

#include <vector>

namespace ramjet::detail::cuda {

// A user's allocator.
class memory_source {
 public:
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void deallocate(void* memory, std::size_t bytes) = 0;

 protected:
  ~memory_source() = default;
};

// It frees in the stream's order, as it takes a user's allocator to do if the call is async.
class loans {
 public:
  loans(cudaStream_t stream, bool capturing, memory_source* source, const char* algorithm)
      : stream_(stream), capturing_(capturing), source_(source), algorithm_(algorithm) {}

  loans(const loans&) = delete;
  loans& operator=(const loans&) = delete;

  ~loans() {
    for (; !taken_.empty(); taken_.pop_back()) {
      const auto [memory, bytes] = taken_.back();
      if (source_ != nullptr) {
        source_->deallocate(memory, bytes);
      } else {
        succeeded(cudaFreeAsync(memory, stream_));
      }
    }
  }

  [[nodiscard]] bool are_the_users() const { return source_ != nullptr; }

  // It is aligned as cudaMalloc's is.
  RAMJET_OUT_OF_LINE void* take(std::size_t bytes) {
    taken_.reserve(taken_.size() + 1);
    loan next{};
    if (source_ != nullptr) {
      next = {source_->allocate(bytes + alignment), bytes + alignment};
    } else if (capturing_) {
      check(cudaMallocAsync(&next.memory, bytes, stream_), algorithm_);
    } else {
      auto* const pool =
          workspace_pool::instance().temporaries(context_id(algorithm_), true, algorithm_);
      next.memory = allocate_or_release(
          algorithm_, [&](void** to) { return cudaMallocFromPoolAsync(to, bytes, pool, stream_); });
    }
    taken_.push_back(next);
    return static_cast<char*>(next.memory) +
           (0 - reinterpret_cast<std::uintptr_t>(next.memory)) % alignment;
  }

 private:
  static constexpr std::size_t alignment = 256;

  struct loan {
    void* memory;
    std::size_t bytes;
  };

  cudaStream_t stream_;
  bool capturing_;
  memory_source* source_;
  const char* algorithm_;
  std::vector<loan> taken_;
};

}  // namespace ramjet::detail::cuda
