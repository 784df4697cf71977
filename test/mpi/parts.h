// Every rank knows the whole input, takes its own part, and checks against one process's result.
// The tests use CHECK alone: a rank that left a test early would hang the others.
#pragma once

#include <ramjet/mpi.h>

#include "backends.h"
#include "reference.h"

namespace test {

inline int own_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

inline int all_ranks() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

template <class On>
auto over() {
  return ramjet::mpi::over(MPI_COMM_WORLD, On::policy());
}

// Where each rank's part starts, and then the end.
struct split {
  std::vector<index> cuts;

  [[nodiscard]] index begin() const { return cuts[own_rank()]; }
  [[nodiscard]] index end() const { return cuts[own_rank() + 1]; }

  template <class T>
  [[nodiscard]] std::vector<T> part(const std::vector<T>& whole, index width = 1) const {
    return {whole.begin() + begin() * width, whole.begin() + end() * width};
  }
};

// Even parts; all on each one rank; and seeded random ones, in which many are empty or tiny.
inline std::vector<split> splits_of(index n) {
  const int size = all_ranks();
  std::vector<split> all;
  const auto add = [&](auto cut) {
    auto cuts = test::tabulate(size + 1, [&](index rank) -> index {
      return rank == 0 ? 0 : rank == size ? n : std::min<index>(n, cut(rank));
    });
    std::sort(cuts.begin(), cuts.end());
    all.push_back({cuts});
  };
  add([&](index rank) { return n * rank / size; });
  for (int owner = 0; owner < size; ++owner) add([&](index rank) { return rank > owner ? n : 0; });
  std::minstd_rand random(n + 1);
  for (int trial = 0; trial < 2 * size; ++trial)
    add([&](index) { return trial % 2 == 0 ? random() % (n + 1) : n / 2 + random() % 3; });
  return all;
}

// Calls f(n, split) for sizes from 0 to several tasks' worth.
template <class F>
void for_each_split(F f) {
  for (const index n : {0, 1, 3, 23, simulated ? 300 : 70'001}) {
    for (const split& parts : splits_of(n)) {
      INFO("n = ", n, ", rank ", own_rank(), " has ", parts.begin(), " to ", parts.end());
      f(n, parts);
    }
  }
}

// Under nvcc the host cannot call these, so partial results must be joined on the GPU.
#if defined(__CUDACC__)
#define TEST_WHERE_IT_RUNS __device__
#else
#define TEST_WHERE_IT_RUNS
#endif

struct compose {
  TEST_WHERE_IT_RUNS affine operator()(affine f, affine g) const { return then{}(f, g); }
};

struct same_half {
  TEST_WHERE_IT_RUNS bool operator()(int a, int b) const { return a / 2 == b / 2; }
};

struct by_last_digit {
  TEST_WHERE_IT_RUNS bool operator()(float a, float b) const {
    return static_cast<int>(a) % 10 < static_cast<int>(b) % 10;
  }
};

}  // namespace test

// Each policy would be compiled apart, so a build takes its own back end alone.
#if defined(RAMJET_DEVICE_IS_HOST)
#define TEST_OVER_RANKS(name) TEST_CASE_TEMPLATE(name, On, test::on_host)
#else
#define TEST_OVER_RANKS(name) TEST_EVERY_POLICY(name)
#endif
