// Running work on OpenMP's threads.
#pragma once

#include <ramjet/detail/host/backend.h>
#include <ramjet/detail/host/intrinsics.h>

#include <atomic>
#include <exception>

#if defined(_OPENMP)
#include <omp.h>
#endif

namespace ramjet::detail::host {

// How many threads a call would like. Inside a user's parallel region, the cores are taken.
inline int team_size([[maybe_unused]] parallel backend) {
#if defined(_OPENMP)
  if (omp_in_parallel() != 0) return 1;
  return backend.threads > 0 ? backend.threads : omp_get_max_threads();
#else
  return 1;
#endif
}

// The threads of one parallel step. OpenMP would give each calling thread a full team of its own,
// so a step gets only those that other steps have left, and at least its caller.
class team {
 public:
  explicit team(parallel backend) {
    const int wanted = team_size(backend);
    const int most = greater_of(wanted, team_size({}));
    int others = working().load();
    do {
      size_ = detail::clamp(most - others, 1, wanted);
    } while (!working().compare_exchange_weak(others, others + size_));
  }

  team(const team&) = delete;
  team& operator=(const team&) = delete;
  ~team() { working() -= size_; }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool has_failed() const { return failed_.load(std::memory_order_relaxed); }

  // Calls work(member) once for each member. They do not all run at once if OpenMP grants fewer
  // threads. Rethrows the first exception, since one that leaves a region ends the program.
  template <class Work>
  void run(const Work& work) {
    if (size_ == 1) return work(0);
#if defined(_OPENMP)
#pragma omp parallel for schedule(static) num_threads(size_)
#endif
    for (int member = 0; member < size_; ++member) {
      try {
        work(member);
      } catch (...) {
        if (!failed_.exchange(true)) failure_ = std::current_exception();
      }
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  // One count for the process, even if it has several shared libraries.
  [[gnu::visibility("default")]] static std::atomic<int>& working() {
    static std::atomic<int> count = 0;
    return count;
  }

  int size_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

// Calls task(number, begin, end) for each piece of [0, n).
//
// A thread has the same share in every call, so it finds that in its own cache or its own memory.
// Where there are many tasks, it then helps with the others' shares.
template <class Task>
void for_each_task(parallel backend, index_t n, index_t piece, const Task& task) {
  const index_t tasks = ceil_div(n, piece);
  if (tasks == 1) return task(0, 0, n);

  struct alignas(line_bytes) share {
    std::atomic<index_t> taken = 0;
  };
  team threads(backend);
  const int size = threads.size();
  const bool helps = tasks > 4 * size;
  // Not on the heap: a sort must not fail once it has begun.
  constexpr int most_shares = 64;
  share shares[most_shares];
  const int count = helps ? lesser(size, most_shares) : size;
  threads.run([&, n, piece, tasks, count, helps](int member) {
    share alone;
    for (int step = 0; step < (helps ? count : 1); ++step) {
      const int owner = (member + step) % count;
      const auto first = ceil_div<index_t>(tasks * owner, count);
      const auto last = ceil_div<index_t>(tasks * (owner + 1), count);
      std::atomic<index_t>& taken = (helps ? shares[owner] : alone).taken;
      while (first + taken.load(std::memory_order_relaxed) < last && !threads.has_failed()) {
        const index_t t = first + taken.fetch_add(1, std::memory_order_relaxed);
        if (t < last) task(t, t * piece, t * piece + lesser(piece, n - t * piece));
      }
    }
  });
}

}  // namespace ramjet::detail::host
