// Running out of memory on purpose.
#pragma once

#include <atomic>

namespace test {

// Grants a number of allocations and refuses the rest, and counts those that are not yet freed.
class ration {
 public:
  void allow(long count) { left_ = count; }
  void allow_all() { left_ = -1; }
  [[nodiscard]] long outstanding() const { return outstanding_; }
  [[nodiscard]] long refusals() const { return refusals_; }

  [[nodiscard]] bool take() {
    long left = left_;
    while (left > 0 && !left_.compare_exchange_weak(left, left - 1)) {
    }
    ++(left != 0 ? outstanding_ : refusals_);
    return left != 0;
  }

  void give_back() { --outstanding_; }

 private:
  std::atomic<long> left_ = -1;
  std::atomic<long> outstanding_ = 0;
  std::atomic<long> refusals_ = 0;
};

// A user's allocators draw on this one. So does the simulated GPU's runtime, and in the host's
// tests operator new.
constinit inline ration users_memory;
constinit inline ration system_memory;

}  // namespace test
