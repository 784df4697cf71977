// Timing a job with Ramjet and its peers, and printing one row for it.
#pragma once

#include <functional>
#include <string>

#include "table.h"

namespace bench {

using contender = std::function<void()>;

// What "large" means, for four-byte items: 1 GiB, far more than any cache.
constexpr index large = index{1} << 28;

// A row meets its target if it meets each part that is set.
struct target {
  double of_floor = 0;
  double times_thrust = 0;
  double times_cub = 0;
};

struct job {
  double bytes_read = 0;  // the least that the job must move
  double bytes_written = 0;
  target goal{};
  contender ramjet{};  // each contender returns with its work done
  contender thrust{};
  contender cub{};
  std::function<bool()> agree{};                // asked once they have all run
  std::function<void(int contender)> before{};  // each call, untimed; Ramjet is contender 0
};

// Whether the filter lets this row through. Ask before making its input.
bool wanted(const std::string& name);

void measure(const std::string& name, const job& work);

}  // namespace bench
