// One call on the GPU: its stream, its scratch, its launch and its wait.
#pragma once

#include <ramjet/detail/cuda/scratch.h>
#include <ramjet/detail/cuda/workspace.h>

#include <chrono>
#include <climits>
#include <optional>

namespace ramjet::detail::cuda {

inline namespace RAMJET_ABI {

class gpu {
 public:
  gpu(device_policy policy, const char* algorithm)
      : policy_(policy), algorithm_(algorithm), capturing_(is_capturing(policy.stream, algorithm)) {
    require(!capturing_ || !policy.waits, algorithm,
            "the stream is capturing a graph, so the call cannot wait: add .async() to the policy");
  }

  gpu(const gpu&) = delete;
  gpu& operator=(const gpu&) = delete;

  ~gpu() {
    if (graph_scratch_ != nullptr) succeeded(cudaFreeAsync(graph_scratch_, policy_.stream));
  }

  [[nodiscard]] const char* algorithm() const { return algorithm_; }

  [[nodiscard]] bool waits() const { return policy_.waits; }

  // A captured call takes no workspace, since the graph outlives the call.
  int multiprocessors() {
    return capturing_ ? count_multiprocessors(algorithm_) : lease().multiprocessors();
  }

  // Room for `letters` of T and then `others` of Other. A call asks once. If it needs no letters,
  // it gets no scratch at all.
  template <class T, class Other = T>
  scratch<T> scratch_for(index_t letters, index_t others = 0) {
    if (letters == 0) return {};
    const std::size_t bytes = scratch<T>::header_bytes +
                              static_cast<std::size_t>(letters) * sizeof(letter<T>) +
                              static_cast<std::size_t>(others) * sizeof(letter<Other>);
    if (!capturing_) {
      void* const memory = lease().scratch(bytes);
      return {memory, lease().epoch()};
    }
    // Every replay has the same stamp, so a graph owns its scratch and clears it each time.
    check(cudaMallocAsync(&graph_scratch_, bytes, policy_.stream), algorithm_);
    check(cudaMemsetAsync(graph_scratch_, 0, bytes, policy_.stream), algorithm_);
    return {graph_scratch_, 1};
  }

  // An empty letter in pinned memory, for a value that the host is waiting for.
  template <class T>
  letter<T>* mailbox() {
    static_assert(sizeof(letter<T>) <= workspace::mailbox_bytes,
                  "ramjet: a result of over 8 KiB cannot be returned from the GPU");
    require(!capturing_, algorithm_,
            "the stream is capturing a graph, so the call cannot return a computed value");
    void* const place = static_cast<char*>(lease().mailbox()) + mailbox_used_;
    mailbox_used_ += ceil_div<std::size_t>(sizeof(letter<T>), 16) * 16;
    return ::new (place) letter<T>{};
  }

  // A grid has at most 2^31 - 1 blocks: with tiles of kilobytes, terabytes of input.
  [[nodiscard]] int grid_size(index_t blocks) const {
    require(blocks <= INT_MAX, algorithm_, "the range is too long for one launch");
    return static_cast<int>(blocks);
  }

  template <class Kernel>
  void launch(const Kernel& kernel, int blocks, int threads = Kernel::max_threads) {
    check(hw::launch(kernel, static_cast<unsigned>(blocks), static_cast<unsigned>(threads),
                     policy_.stream),
          algorithm_);
  }

  void copy_bytes(void* to, const void* from, std::size_t bytes) {
    cuda::copy_bytes(policy_, to, from, bytes, algorithm_);
  }

  void wait() {
    check(cudaStreamSynchronize(policy_.stream), algorithm_);
    if (lease_) lease_->finish();
  }

  void wait_unless_async() {
    if (policy_.waits) wait();
  }

  // For a kernel whose last act is to post its result. Watching the letter is about 2 us quicker
  // than waiting on the stream, but only the stream can report a failure.
  template <class T>
  T await(letter<T>& result) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
    for (bool stream_ended = false;;) {
      if (std::optional<T> value = result.read_on_host()) {
        lease().finish();
        return *value;
      }
      if (stream_ended)
        throw std::runtime_error(describe(algorithm_, "the kernel ended with no result"));
      stream_ended = std::chrono::steady_clock::now() > deadline;
      if (stream_ended) wait();
    }
  }

 private:
  workspace_lease& lease() { return lease_ ? *lease_ : lease_.emplace(policy_.stream, algorithm_); }

  device_policy policy_;
  const char* algorithm_;
  bool capturing_;
  std::optional<workspace_lease> lease_;
  void* graph_scratch_ = nullptr;
  std::size_t mailbox_used_ = 0;
};

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
