// Scratch memory, kept between calls so that a warm call allocates nothing.
#pragma once

#include <ramjet/detail/cuda/runtime.h>

#include <algorithm>
#include <bit>
#include <list>
#include <mutex>

namespace ramjet::detail::cuda {

// What one call needs to itself. All its memory holds letters (see letter.h): the scratch for
// those between blocks, and the pinned mailbox for one to the host.
struct workspace {
  static constexpr std::size_t least_bytes = std::size_t{1} << 20;
  static constexpr std::size_t mailbox_bytes = std::size_t{1} << 14;

  unsigned long long context = 0;
  int multiprocessors = 0;
  void* scratch = nullptr;
  std::size_t bytes = 0;
  std::uint32_t epoch = 0;  // no word of the scratch has a later stamp
  void* mailbox = nullptr;

  // An async call leaves it busy. That stream may use it again at once, and others after `idle`.
  bool busy = false;
  unsigned long long stream = 0;
  cudaEvent_t idle = nullptr;

  [[nodiscard]] bool is_free_for(unsigned long long other) const {
    return !busy || stream == other || cudaEventQuery(idle) == cudaSuccess;
  }

  RAMJET_COLD void destroy() const noexcept {
    if (busy) succeeded(cudaEventSynchronize(idle));
    if (idle != nullptr) succeeded(cudaEventDestroy(idle));
    if (scratch != nullptr) succeeded(cudaFree(scratch));
    if (mailbox != nullptr) succeeded(cudaFreeHost(mailbox));
  }
};

// The workspaces that no call holds. They move in and out as list nodes, which cannot fail.
class [[gnu::visibility("default")]] workspace_pool {
 public:
  using list = std::list<workspace>;

  static constexpr std::size_t most_bytes = std::size_t{64} << 20;  // for each context

  // Never destroyed: a static destructor may still call us, and the driver frees it all at exit.
  static workspace_pool& instance() {
    static auto* const pool = new workspace_pool;
    return *pool;
  }

  // One workspace that `stream` can use now: the most recently used, or else a new, empty one.
  list take(unsigned long long context, unsigned long long stream) {
    list taken;
    const std::scoped_lock lock(mutex_);
    const auto usable = std::ranges::find_if(
        spare_, [&](const workspace& w) { return w.context == context && w.is_free_for(stream); });
    if (usable == spare_.end()) return {workspace{.context = context}};
    taken.splice(taken.end(), spare_, usable);
    return taken;
  }

  void give_back(list& taken) noexcept {
    const auto context = taken.front().context;
    {
      const std::scoped_lock lock(mutex_);
      spare_.splice(spare_.begin(), taken);
    }
    trim(context, most_bytes);
  }

  // Frees the least recently used until at most `keep` bytes remain, and returns what remains.
  RAMJET_OUT_OF_LINE std::size_t trim(unsigned long long context, std::size_t keep) noexcept {
    list excess;
    std::size_t kept = 0;
    {
      const std::scoped_lock lock(mutex_);
      for (auto next = spare_.begin(); next != spare_.end();) {
        const auto w = next++;
        if (w->context != context) continue;
        const std::size_t cost = greater_of(w->bytes, workspace::least_bytes);
        if (cost <= keep - kept) {
          kept += cost;
        } else {
          excess.splice(excess.end(), spare_, w);
        }
      }
    }
    for (const workspace& w : excess) w.destroy();
    return kept;
  }

  // Where temporaries come from, or null if none has been asked for and `make` is false. It keeps
  // up to a thirty-second of the GPU's memory, since mapping memory takes as long as copying it.
  RAMJET_OUT_OF_LINE cudaMemPool_t temporaries(unsigned long long context, bool make,
                                               const char* algorithm) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [owner, pool] : temporaries_) {
      if (owner == context) return pool;
    }
    if (!make) return nullptr;
    cudaMemPool_t pool = nullptr;
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), algorithm);
    cudaMemPoolProps where{};
    where.allocType = cudaMemAllocationTypePinned;
    where.location = {cudaMemLocationTypeDevice, current_gpu(algorithm)};
    check(cudaMemPoolCreate(&pool, &where), algorithm);
    std::uint64_t kept = total / 32;
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept), algorithm);
    temporaries_.emplace_back(context, pool);
    return pool;
  }

 private:
  std::mutex mutex_;
  list spare_;
  std::list<std::pair<unsigned long long, cudaMemPool_t>> temporaries_;
};

inline std::size_t cached_bytes(const char* algorithm) {
  const auto context = context_id(algorithm);
  std::uint64_t reserved = 0;
  if (auto* const pool = workspace_pool::instance().temporaries(context, false, algorithm))
    check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved), algorithm);
  return reserved + workspace_pool::instance().trim(context, workspace_pool::most_bytes);
}

RAMJET_COLD inline void release_workspaces(const char* algorithm) {
  const auto context = context_id(algorithm);
  workspace_pool::instance().trim(context, 0);
  if (auto* const pool = workspace_pool::instance().temporaries(context, false, algorithm)) {
    // A pool lets go only of memory that the host has seen freed.
    check(cudaDeviceSynchronize(), algorithm);
    check(cudaMemPoolTrimTo(pool, 0), algorithm);
  }
  // Freed stream-ordered memory stays with the driver's pool until that is trimmed too.
  cudaMemPool_t driver_pool = nullptr;
  check(cudaDeviceGetMemPool(&driver_pool, current_gpu(algorithm)), algorithm);
  check(cudaMemPoolTrimTo(driver_pool, 0), algorithm);
}

// Calls allocate(&pointer), and once more without our cache if memory is short.
template <class Allocate>
void* allocate_or_release(const char* algorithm, Allocate allocate) {
  void* pointer = nullptr;
  cudaError_t status = allocate(&pointer);
  if (!succeeded(status) && status == cudaErrorMemoryAllocation) {
    release_workspaces(algorithm);
    status = allocate(&pointer);
  }
  check(status, algorithm);
  return pointer;
}

// A workspace, held for the length of one call.
class workspace_lease {
 public:
  workspace_lease(cudaStream_t stream, const char* algorithm)
      : stream_(stream),
        algorithm_(algorithm),
        stream_id_(stream_id(stream, algorithm)),
        held_(workspace_pool::instance().take(context_id(algorithm), stream_id_)) {}

  workspace_lease(const workspace_lease&) = delete;
  workspace_lease& operator=(const workspace_lease&) = delete;

  RAMJET_OUT_OF_LINE ~workspace_lease() {
    workspace& w = held_.front();
    w.stream = stream_id_;
    w.busy = !finished_ && w.idle != nullptr;
    if (w.busy) succeeded(cudaEventRecord(w.idle, stream_));
    workspace_pool::instance().give_back(held_);
  }

  // The host has seen the call end, so any stream may have the workspace next.
  void finish() { finished_ = true; }

  // At least `bytes`, in which nothing bears the stamp epoch().
  RAMJET_OUT_OF_LINE void* scratch(std::size_t bytes) {
    workspace& w = held_.front();
    if (w.bytes < bytes) grow(w, std::bit_ceil(greater_of(bytes, workspace::least_bytes)));
    if (w.epoch == 0) check(cudaMemsetAsync(w.scratch, 0, w.bytes, stream_), algorithm_);
    epoch_ = ++w.epoch;
    if (epoch_ == UINT32_MAX) w.epoch = 0;
    return w.scratch;
  }

  [[nodiscard]] std::uint32_t epoch() const { return epoch_; }

  int multiprocessors() {
    workspace& w = held_.front();
    if (w.multiprocessors == 0) w.multiprocessors = count_multiprocessors(algorithm_);
    return w.multiprocessors;
  }

  RAMJET_OUT_OF_LINE void* mailbox() {
    workspace& w = held_.front();
    if (w.mailbox == nullptr) {
      check(cudaHostAlloc(&w.mailbox, workspace::mailbox_bytes, cudaHostAllocMapped), algorithm_);
    }
    return w.mailbox;
  }

 private:
  // In stream order, since cudaFree would wait for every other stream.
  RAMJET_COLD void grow(workspace& w, std::size_t bytes) {
    int stream_gpu = 0;
    check(cudaStreamGetDevice(stream_, &stream_gpu), algorithm_);
    require(stream_gpu == current_gpu(algorithm_), algorithm_, "the stream belongs to another GPU");

    if (w.idle == nullptr)
      check(cudaEventCreateWithFlags(&w.idle, cudaEventDisableTiming), algorithm_);
    void* const larger = allocate_or_release(
        algorithm_, [&](void** pointer) { return cudaMallocAsync(pointer, bytes, stream_); });
    if (w.scratch != nullptr) succeeded(cudaFreeAsync(w.scratch, stream_));
    w.scratch = larger;
    w.bytes = bytes;
    w.epoch = 0;
  }

  cudaStream_t stream_;
  const char* algorithm_;
  unsigned long long stream_id_;
  workspace_pool::list held_;
  std::uint32_t epoch_ = 0;
  bool finished_ = false;
};

}  // namespace ramjet::detail::cuda
