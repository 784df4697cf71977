#include "machine.h"

#include <sanitizer/asan_interface.h>
#include <boost/context/fiber.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <memory>
#include <mutex>
#include <new>
#include <random>
#include <utility>
#include <vector>

namespace simt {
namespace {

namespace context = boost::context;

constexpr int warp_size = 32;
constexpr unsigned char poison_byte = 0x7b;
constexpr std::size_t stack_bytes = std::size_t{256} << 10;

struct block;

struct pending_copy {
  void* to;
  const void* from;
  std::size_t bytes;
};

// A fiber that runs one GPU thread after another.
struct thread {
  place where{};
  block* owner = nullptr;
  int rank = 0;
  bool exited = false;
  unsigned awaited_lanes = 0;
  unsigned word = 0;
  std::array<unsigned, warp_size> received{};
  std::uint64_t stores_seen = 0;
  std::vector<pending_copy> copies;

  context::stack_context stack = context::fixedsize_stack(stack_bytes).allocate();
  context::fiber fiber;
  context::fiber scheduler;
};

struct warp {
  unsigned living = 0;
  unsigned waiting = 0;
};

struct block {
  std::vector<thread*> threads;
  std::vector<warp> warps;
  std::vector<thread*> ready;
  std::vector<thread*> at_barrier;
  bool flagged = false;
  bool was_flagged = false;  // at the last barrier
  std::size_t living = 0;
  std::shared_ptr<void> shared;
};

class machine {
 public:
  // Never destroyed, since destroying a suspended fiber would unwind it.
  static machine& instance() {
    static auto* const only = new machine;
    return *only;
  }

  thread& current() { return *current_; }

  bool run_grid(int blocks, dim3 threads, std::size_t shared_bytes, std::size_t shared_alignment,
                const std::function<void(void*)>& body) {
    const std::scoped_lock one_grid_at_a_time(mutex_);
    body_ = &body;
    const std::size_t room = 1 + pick(6);
    for (int started = 0; started < blocks || !resident_.empty();) {
      // Like the hardware, it starts blocks in order as room comes free.
      while (started < blocks && resident_.size() < room) {
        start_block(started++, threads, shared_bytes, shared_alignment);
      }
      if (!run_a_while()) return report_deadlock();
    }
    return true;
  }

  void suspend() {
    thread& self = *current_;
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(&fake_stack, scheduler_stack_, scheduler_stack_bytes_);
    self.scheduler = std::move(self.scheduler).resume();
    __sanitizer_finish_switch_fiber(fake_stack, &scheduler_stack_, &scheduler_stack_bytes_);
  }

  static void open_barrier_if_full(block& b) {
    if (b.at_barrier.size() != b.living) return;
    b.ready.insert(b.ready.end(), b.at_barrier.begin(), b.at_barrier.end());
    b.at_barrier.clear();
    b.was_flagged = std::exchange(b.flagged, false);
  }

  // Lanes meet only if they name the same mask.
  static void exchange_if_full(block& b, int warp_index, unsigned lanes) {
    warp& w = b.warps[warp_index];
    const unsigned needed = lanes & w.living;
    if ((needed & ~w.waiting) != 0) return;

    std::array<unsigned, warp_size> words{};
    poison(words.data(), sizeof(words));
    std::array<thread*, warp_size> group{};
    for (int lane = 0; lane < warp_size; ++lane) {
      if ((needed >> lane & 1U) == 0) continue;
      group[lane] = b.threads[warp_index * warp_size + lane];
      if (group[lane]->awaited_lanes != lanes) return;
      words[lane] = group[lane]->word;
    }
    w.waiting &= ~needed;
    for (thread* t : group) {
      if (t == nullptr) continue;
      t->received = words;
      b.ready.push_back(t);
    }
  }

  void announce_store() {
    ++stores_;
    for (thread* t : asleep_) t->owner->ready.push_back(t);
    asleep_.clear();
  }

  void sleep_until_store() {
    thread& self = *current_;
    (self.stores_seen == stores_ ? asleep_ : self.owner->ready).push_back(&self);
    suspend();
    self.stores_seen = stores_;
  }

 private:
  static unsigned seed() {
    const char* const text = std::getenv("RAMJET_SIMT_SEED");
    return text == nullptr ? 1 : static_cast<unsigned>(std::strtoul(text, nullptr, 10));
  }

  std::size_t pick(std::size_t count) { return random_() % count; }

  thread* idle_thread() {
    if (!idle_.empty()) {
      thread* const t = idle_.back();
      idle_.pop_back();
      return t;
    }
    thread& t = all_.emplace_back();
    t.fiber = context::fiber(
        std::allocator_arg, context::preallocated(t.stack.sp, t.stack.size, t.stack),
        context::fixedsize_stack(), [this, &t](context::fiber&& scheduler) -> context::fiber {
          __sanitizer_finish_switch_fiber(nullptr, &scheduler_stack_, &scheduler_stack_bytes_);
          t.scheduler = std::move(scheduler);
          while (true) {
            (*body_)(t.owner->shared.get());
            t.exited = true;
            suspend();
          }
        });
    return &t;
  }

  void start_block(int index, dim3 shape, std::size_t shared_bytes, std::size_t shared_alignment) {
    block& b = resident_.emplace_back();
    const std::align_val_t alignment{shared_alignment};
    b.shared.reset(::operator new(shared_bytes, alignment),
                   [alignment](void* memory) { ::operator delete(memory, alignment); });
    poison(b.shared.get(), shared_bytes);
    b.living = std::size_t{shape.x} * shape.y * shape.z;
    b.warps.resize((b.living + warp_size - 1) / warp_size);
    for (unsigned rank = 0; rank < b.living; ++rank) {
      thread* const t = idle_thread();
      t->rank = static_cast<int>(rank);
      t->where = {{rank % shape.x, rank / shape.x % shape.y, rank / shape.x / shape.y},
                  shape,
                  index,
                  t->rank % warp_size};
      t->owner = &b;
      t->exited = false;
      t->copies.clear();
      b.threads.push_back(t);
      b.warps[rank / warp_size].living |= 1U << (rank % warp_size);
    }
    b.ready = b.threads;
  }

  // Runs one block for a burst of random length, so that a later block can get far ahead of an
  // earlier one. Returns false if no thread can run.
  bool run_a_while() {
    std::vector<block*> able;
    for (block& b : resident_) {
      if (!b.ready.empty()) able.push_back(&b);
    }
    if (able.empty()) return false;

    block& b = *able[pick(able.size())];
    // Taking the newest threads first lets one warp run far ahead of the others.
    const std::size_t window = pick(2) == 0 ? warp_size : b.threads.size();
    for (std::size_t steps = std::size_t{8} << pick(11); steps > 0 && !b.ready.empty(); --steps) {
      std::swap(b.ready[b.ready.size() - 1 - pick(std::min(window, b.ready.size()))],
                b.ready.back());
      thread& t = *b.ready.back();
      b.ready.pop_back();
      resume(t);
      if (t.exited) retire(t);
    }
    if (b.living == 0) {
      idle_.insert(idle_.end(), b.threads.begin(), b.threads.end());
      resident_.remove_if([&](const block& other) { return &other == &b; });
    }
    return true;
  }

  void resume(thread& t) {
    current_ = &t;
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(&fake_stack, static_cast<char*>(t.stack.sp) - t.stack.size,
                                   t.stack.size);
    t.fiber = std::move(t.fiber).resume();
    __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
  }

  // Barriers and shuffles do not wait for a thread that has exited.
  static void retire(const thread& t) {
    block& b = *t.owner;
    const int warp_index = t.rank / warp_size;
    warp& w = b.warps[warp_index];
    w.living &= ~(1U << t.where.lane);
    --b.living;
    open_barrier_if_full(b);
    for (int lane = 0; lane < warp_size; ++lane) {
      if ((w.waiting >> lane & 1U) == 0) continue;
      exchange_if_full(b, warp_index, b.threads[warp_index * warp_size + lane]->awaited_lanes);
    }
  }

  bool report_deadlock() {
    std::fprintf(stderr,
                 "simt: deadlock with RAMJET_SIMT_SEED=%u; %zu threads wait on other blocks\n",
                 seed(), asleep_.size());
    for (const block& b : resident_) {
      std::fprintf(stderr, "  block %d: %zu threads alive, %zu at a barrier\n",
                   b.threads.front()->where.block, b.living, b.at_barrier.size());
    }
    resident_.clear();  // its fibers stay suspended for good
    asleep_.clear();
    return false;
  }

  std::mutex mutex_;
  std::minstd_rand random_{seed()};
  std::list<thread> all_;
  std::vector<thread*> idle_;
  std::vector<thread*> asleep_;
  std::list<block> resident_;
  const std::function<void(void*)>* body_ = nullptr;
  thread* current_ = nullptr;
  std::uint64_t stores_ = 0;
  const void* scheduler_stack_ = nullptr;
  std::size_t scheduler_stack_bytes_ = 0;
};

thread& self() { return machine::instance().current(); }

}  // namespace

const place& here() { return self().where; }

bool run_grid(int blocks, dim3 threads, std::size_t shared_bytes, std::size_t shared_alignment,
              const std::function<void(void*)>& body) {
  return machine::instance().run_grid(blocks, threads, shared_bytes, shared_alignment, body);
}

bool block_barrier(bool flag) {
  block& b = *self().owner;
  b.flagged = b.flagged || flag;
  b.at_barrier.push_back(&self());
  machine::open_barrier_if_full(b);
  machine::instance().suspend();
  return b.was_flagged;
}

const unsigned* exchange(unsigned lanes, unsigned word) {
  thread& t = self();
  if ((lanes >> t.where.lane & 1U) == 0) {
    std::fprintf(stderr, "simt: lane %d is not in its own mask %08x\n", t.where.lane, lanes);
    std::abort();
  }
  t.awaited_lanes = lanes;
  t.word = word;
  t.owner->warps[t.rank / warp_size].waiting |= 1U << t.where.lane;
  machine::exchange_if_full(*t.owner, t.rank / warp_size, lanes);
  machine::instance().suspend();
  return t.received.data();
}

void yield() {
  self().owner->ready.push_back(&self());
  machine::instance().suspend();
}

void announce_store() { machine::instance().announce_store(); }

void sleep_until_store() { machine::instance().sleep_until_store(); }

void start_copy(void* to, const void* from, std::size_t bytes) {
  poison(to, bytes);
  self().copies.push_back({to, from, bytes});
}

void finish_copies() {
  for (const pending_copy& copy : self().copies) std::memcpy(copy.to, copy.from, copy.bytes);
  self().copies.clear();
}

void poison(void* memory, std::size_t bytes) { std::memset(memory, poison_byte, bytes); }

}  // namespace simt
