// The host's carry between tiles, by which an engine reads memory once.
//
// Threads take tiles in order. Each reads its tile, takes its turn with a State that passes from
// tile to tile, and then writes. When a tile's turn comes, all the earlier ones have been read.
#pragma once

#include <ramjet/detail/host/team.h>

#include <sched.h>

namespace ramjet::detail::host {

template <class State>
class relay {
 public:
  relay(index_t n, index_t tile, State state) : n_(n), tile_(tile), state_(std::move(state)) {}

  // Each thread calls work(member), which calls take_tiles. Members are under team_size(backend).
  template <class Work>
  State& run(parallel backend, const Work& work) {
    team threads(backend);
    team_ = &threads;
    threads.run(work);
    return state_;
  }

  // Calls each(begin, end), which must call in_turn once. A tile goes only to a thread that is
  // running, so the waits end however few there are.
  template <class Each>
  void take_tiles(const Each& each) {
    while (!team_->has_failed()) {
      const index_t begin = taken_.fetch_add(tile_, std::memory_order_relaxed);
      if (begin >= n_) return;
      each(begin, lesser(begin + tile_, n_));
    }
  }

  // Returns step(state), for the tile at `begin`.
  template <class Step>
  auto in_turn(index_t begin, const Step& step) {
    for (int spins = 0; turn_.load(std::memory_order_acquire) != begin;) {
      // The team keeps the exception that came first.
      if (team_->has_failed()) throw std::exception();
      if (spins < spins_before_yielding) {
        ++spins;
        host::pause();
      } else {
        ::sched_yield();
      }
    }
    auto result = step(state_);
    turn_.store(begin + tile_, std::memory_order_release);
    return result;
  }

 private:
  // Longer than a tile takes, so the thread that holds things up has probably lost its core.
  static constexpr int spins_before_yielding = 1000;

  index_t n_;
  index_t tile_;
  const team* team_ = nullptr;
  alignas(line_bytes) std::atomic<index_t> taken_ = 0;
  alignas(line_bytes) std::atomic<index_t> turn_ = 0;
  State state_;  // a small one arrives in the turn's cache line
};

}  // namespace ramjet::detail::host
