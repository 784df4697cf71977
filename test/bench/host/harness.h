// How a row of the host's benchmark is described. Each contender adds its own form of each row.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "../table.h"

namespace bench {

// `serial` is the std:: algorithm with no policy, or a plain loop where there is none.
enum class contender : std::uint8_t { ramjet, thrust_omp, thrust_tbb, par_unseq, serial };

// At this size alone, the peer is `serial`.
constexpr index tiny = 1000;
// 512 MiB of four-byte items, far more than any cache.
constexpr index large = index{1} << 27;

// Rows of each kind run before those of the next, so a run that is cut short has the main ones.
enum class kind : std::uint8_t { headline, family, variant };

// At other sizes than `at`, the target is to be no slower than the best peer.
struct target {
  bench::kind kind = kind::family;
  double times_best = 1;
  double of_floor = 0;
  index at = large;
};

constexpr target family{kind::family};
constexpr target variant{kind::variant};

// An array that a call writes.
struct output {
  void* items;
  index item_bytes;
  index room;
  bool counted;         // only as many items as the call returns have a meaning
  const void* initial;  // for a call that works in place: copied in before each time, untimed
};

template <class T>
output whole(T* items, index n, const T* initial = nullptr) {
  return {items, sizeof(T), n, false, initial};
}

template <class T>
output counted(T* items, index room, const T* initial = nullptr) {
  return {items, sizeof(T), room, true, initial};
}

// Contenders agree if their calls return the same, and leave the same bits in the outputs.
struct job {
  index bytes_read;  // the least that the job must read
  std::vector<output> outputs;
  std::function<double()> call;
  bool any_order = false;  // on each side of the place that the call returns
  bool any_items = false;  // its time does not depend on them, so it needs no fresh ones
  // NOLINTNEXTLINE(readability-redundant-member-init): without it, g++ warns where it is left out
  std::vector<output> consumed{};  // inputs that it spoils
};

template <class T>
constexpr index bytes_of(index n) {
  return n * index{sizeof(T)};
}

template <class Call>
auto no_result(Call call) {
  return [=] {
    call();
    return 0;
  };
}

// `make` gives the job for a number of items.
void add_row(contender who, const std::string& name, target goal, std::function<job(index)> make);

}  // namespace bench
