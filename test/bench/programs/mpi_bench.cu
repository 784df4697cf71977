// Calls over MPI ranks, each beside the local call and one MPI_Allreduce.
// Usage: mpirun -n 2 --bind-to none mpi_bench
#include <ramjet/mpi.h>
#include <ramjet/ramjet.h>

#include "../table.h"

namespace {

using namespace bench;

constexpr int items = 1 << 26;
constexpr int cols = 1024;

struct add {
  BENCH_HOST_DEVICE float operator()(float a, float b) const { return a + b; }
};

// `call` takes a policy. Each time is the slowest rank's, and the median of those is printed.
template <class Call>
void row(const char* name, bool has_goal, const Call& call) {
  std::vector<double> times[2];
  const auto time = [](std::vector<double>& own, const auto& work) {
    MPI_Barrier(MPI_COMM_WORLD);
    own.push_back(microseconds(work));
    MPI_Allreduce(MPI_IN_PLACE, &own.back(), 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  };
  for (int turn = 0; turn < 41; ++turn) {
    time(times[0], [&] { call(ramjet::mpi::over(MPI_COMM_WORLD, ramjet::device)); });
    time(times[1], [&] {
      auto result = static_cast<double>(call(ramjet::device));
      MPI_Allreduce(MPI_IN_PLACE, &result, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    });
  }
  for (auto& own : times) std::ranges::sort(own);
  const double ratio = times[0][20] / times[1][20];
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank > 0) return;
  std::printf("%-28s %10.1f %10.1f %6.3f  %s\n", name, times[0][20], times[1][20], ratio,
              !has_goal       ? ""
              : ratio <= 1.05 ? "met"
                              : "missed");
}

template <class It>
float value_of(const It& found) {
  if constexpr (ramjet::any_iterator<It>) {
    return *found;
  } else {
    return found ? found->value : 0;
  }
}

void rows() {
  ramjet::device_vector<float> a(items);
  ramjet::device_vector<float> out(items);
  ramjet::device_vector<int> keys(items);
  ramjet::tabulate(a.begin(), a.end(), random_item<float>{});
  ramjet::tabulate(keys.begin(), keys.end(), run_of<int>{100});
  // The first key of a rank is the last of the one before, so a run crosses each border.
  keys[items - 1] = 0;

  row("reduce", true, [&](auto on) { return ramjet::reduce(on, a); });
  row("reduce, exact", true, [&](auto on) { return ramjet::reduce(on.reproducible(), a); });
  row("reduce, a user's operator", true,
      [&](auto on) { return ramjet::reduce(on, a, 0.F, add{}); });
  row("inner_product", true,
      [&](auto on) { return ramjet::inner_product(on, a, out.begin(), 0.F); });
  row("count_if", true, [&](auto on) { return ramjet::count_if(on, a, under{0.5}); });
  row("all_of", true, [&](auto on) { return ramjet::all_of(on, a, under{2}); });
  row("min_element, and its value", true,
      [&](auto on) { return value_of(ramjet::min_element(on, a)); });
  row("reduce_columns", false, [&](auto on) {
    return ramjet::reduce_columns(on, a.begin(), items / cols, cols, out.begin()) - out.begin();
  });
  row("reduce_by_key", false, [&](auto on) {
    return ramjet::reduce_by_key(on, keys, a.begin(), ramjet::make_discard_iterator(), out.begin())
               .second -
           out.begin();
  });
  row("inclusive_scan", false, [&](auto on) {
    return ramjet::inclusive_scan(on, a.begin(), a.end(), out.begin()) - out.begin();
  });
}

}  // namespace

int main(int argc, char** argv) try {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0)
    std::printf("%-28s %10s %10s %6s  target\n", "job", "over_us", "by_hand_us", "ratio");
  rows();
  MPI_Finalize();
} catch (const std::exception& error) {
  std::fprintf(stderr, "mpi_bench: %s\n", error.what());
  return 1;
}
