// One call on the GPU: its stream, its scratch, its launch and its wait.
#pragma once

#include <ramjet/detail/cuda/loans.h>
#include <ramjet/detail/cuda/profile_range.h>
#include <ramjet/detail/cuda/scratch.h>
#include <ramjet/detail/cuda/tuning.h>
#include <ramjet/detail/host/intrinsics.h>

#include <climits>
#include <optional>
#include <utility>

namespace ramjet::detail::cuda {

// A sink for a result that the host is waiting for.
template <class Acc>
struct post_to_host {
  letter<Acc>* mailbox;

  RAMJET_DEVICE void operator()(index_t /*row*/, const Acc& result) const {
    mailbox->post_to_host(result);
  }
};

// A kernel whose blocks each tell the host when their writing is done, if there are letters for it.
template <class Kernel>
struct reporting {
  using shared = typename Kernel::shared;
  static constexpr int max_threads = Kernel::max_threads;
  static constexpr int min_blocks = Kernel::min_blocks;

  Kernel kernel;
  letter<bool>* ended;

  RAMJET_DEVICE void operator()(shared& memory) {
    kernel(memory);
    if (ended == nullptr) return;
    hw::await_copies_out();
    hw::sync_block();
    if (hw::thread_x() > 0) return;
    hw::fence_for_host();
    ended[hw::block_index()].post_to_host(true);
  }
};

inline namespace RAMJET_ABI {

class gpu {
 public:
  RAMJET_OUT_OF_LINE gpu(device_policy policy, const char* algorithm, memory_source* source)
      : range_(algorithm),
        policy_(policy),
        algorithm_(algorithm),
        capturing_(is_capturing(policy.stream, algorithm)),
        loans_(policy.stream, capturing_, source, algorithm) {
    require(!capturing_ || !policy.waits, algorithm,
            "the stream is capturing a graph, so the call cannot wait: add .async() to the policy");
  }

  gpu(const gpu&) = delete;
  gpu& operator=(const gpu&) = delete;

  RAMJET_OUT_OF_LINE ~gpu() = default;

  [[nodiscard]] const char* algorithm() const { return algorithm_; }

  [[nodiscard]] bool waits() const { return policy_.waits; }

  // A call that returns a computed value waits, whatever its policy.
  void must_wait() { policy_.waits = true; }

  // A captured call takes no workspace, since the graph outlives the call.
  int multiprocessors() {
    return capturing_ ? count_multiprocessors(algorithm_) : lease().multiprocessors();
  }

  // Room for `letters` of T and then `others` of Other. It lasts until the call asks again. A
  // call that needs no letters gets no scratch at all.
  template <class T, class Other = T>
  scratch<T> scratch_for(index_t letters, index_t others = 0) {
    if (letters == 0) return {};
    const std::size_t bytes = scratch<T>::header_bytes +
                              static_cast<std::size_t>(letters) * sizeof(letter<T>) +
                              static_cast<std::size_t>(others) * sizeof(letter<Other>);
    if (!capturing_ && !loans_.are_the_users()) {
      void* const memory = lease().scratch(bytes);
      return {memory, lease().epoch()};
    }
    // A user's memory may hold anything, and every replay of a graph has the same stamp.
    void* const memory = loans_.take(bytes);
    check(cudaMemsetAsync(memory, 0, bytes, policy_.stream), algorithm_);
    return {memory, 1};
  }

  // Room for n items, until the call ends.
  template <class T>
  T* borrow(index_t n) {
    return static_cast<T*>(loans_.take(static_cast<std::size_t>(n) * sizeof(T)));
  }

  // Empty letters in pinned memory, for values that the host is waiting for.
  template <class T>
  letter<T>* mailbox(std::size_t count = 1) {
    static_assert(sizeof(letter<T>) <= workspace::mailbox_bytes,
                  "ramjet: a result of over 8 KiB cannot be returned from the GPU");
    require(!capturing_, algorithm_,
            "the stream is capturing a graph, so the call cannot return a computed value");
    void* const place = static_cast<char*>(lease().mailbox()) + mailbox_used_;
    mailbox_used_ += ceil_div<std::size_t>(count * sizeof(letter<T>), 16) * 16;
    return ::new (place) letter<T>[count] {};
  }

  // A grid has at most 2^31 - 1 blocks: with tiles of kilobytes, terabytes of input.
  [[nodiscard]] int grid_size(index_t blocks) const {
    require(blocks <= INT_MAX, algorithm_, "the range is too long for one launch");
    return static_cast<int>(blocks);
  }

  struct turns {
    int tiles;
    int blocks;
  };

  // For a kernel whose blocks all run at once, and take tiles by ticket.
  template <class Kernel>
  turns in_turns(index_t tiles) {
    const int resident = multiprocessors() * Kernel::min_blocks;
    // Each block takes one number past the last tile.
    const int count = grid_size(tiles + resident) - resident;
    return {count, lesser(count, resident)};
  }

  template <class Kernel>
  void launch(const Kernel& kernel, int blocks, int threads = Kernel::max_threads) {
    // A later launch may report to the host, and nothing may be written if that cannot be had.
    if (policy_.waits) lease().mailbox();
    check(hw::launch(kernel, static_cast<unsigned>(blocks), static_cast<unsigned>(threads),
                     policy_.stream,
                     sizeof(typename Kernel::shared) > shared_limit ? context_id(algorithm_) : 0),
          algorithm_);
  }

  // A call's last launch, and its wait. A small grid reports to the host, which is quicker than
  // waiting on the stream.
  template <class Kernel>
  void finish_with(const Kernel& kernel, int blocks, int threads = Kernel::max_threads) {
    const bool reports = policy_.waits && blocks <= most_reports;
    auto* const ended = reports ? mailbox<bool>(static_cast<std::size_t>(blocks)) : nullptr;
    launch(reporting<Kernel>{kernel, ended}, blocks, threads);
    if (reports) {
      for (int block = 0; block < blocks; ++block) watch(ended[block]);
      lease().finish();
    } else {
      wait_unless_async();
    }
  }

  // For a kernel that may or may not be the call's last. Both ways share its code.
  template <class Kernel>
  void launch_or_finish(bool is_last, const Kernel& kernel, int blocks) {
    is_last ? finish_with(kernel, blocks) : launch(reporting<Kernel>{kernel, nullptr}, blocks);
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

  // Only the stream can report a failure, so it is asked if the letter is slow to come.
  template <class T>
  T watch(letter<T>& result) {
    if (std::optional<T> value = result.read_on_host()) return *value;
    const auto deadline = host::ticks() + 3'000'000;  // about a millisecond
    for (bool stream_ended = false;;) {
      if (std::optional<T> value = result.read_on_host()) return *value;
      if (stream_ended) fail<std::runtime_error>(algorithm_, "the kernel ended with no result");
      stream_ended = host::ticks() > deadline;
      if (stream_ended) wait();
    }
  }

  // For a kernel whose last act is to post its result.
  template <class T>
  T await(letter<T>& result) {
    const T value = watch(result);
    lease().finish();
    return value;
  }

 private:
  // Each report takes the host a little time.
  static constexpr int most_reports = 256;

  RAMJET_OUT_OF_LINE workspace_lease& lease() {
    return lease_ ? *lease_ : lease_.emplace(policy_.stream, algorithm_);
  }

  profile_range range_;
  device_policy policy_;
  const char* algorithm_;
  bool capturing_;
  std::optional<workspace_lease> lease_;
  loans loans_;
  std::size_t mailbox_used_ = 0;
};

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
