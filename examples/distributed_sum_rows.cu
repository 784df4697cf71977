// Sums the rows of a matrix whose items are dealt evenly among MPI ranks, so that rows cross them.
// Usage: mpirun -n 3 distributed_sum_rows
#include <ramjet/mpi.h>
#include <ramjet/ramjet.h>

#include <cstdint>
#include <cstdio>
#include <sstream>

namespace {

constexpr std::int64_t rows = 5;
constexpr std::int64_t columns = 1000;

// Row r has r + 1 in every place.
struct item_at {
  RAMJET_HOST_DEVICE float operator()(std::int64_t i) const {
    const std::int64_t row = i / columns;
    return static_cast<float>(row + 1);
  }
};

void sum_rows(int rank, int ranks) {
  const std::int64_t begin = rows * columns * rank / ranks;
  const std::int64_t end = rows * columns * (rank + 1) / ranks;
  const ramjet::counting_iterator<std::int64_t> indices(0);
  ramjet::device_vector<float> part(end - begin, ramjet::no_init);
  ramjet::transform(indices + begin, indices + end, part.begin(), item_at{});

  const auto everywhere = ramjet::mpi::over(MPI_COMM_WORLD, ramjet::device);
  const auto keys = ramjet::make_transform_iterator(
      indices, ramjet::linear_index_to_row_index<std::int64_t>(columns));

  // A rank gets the rows that start in its part.
  ramjet::device_vector<std::int64_t> numbers(rows);
  ramjet::device_vector<float> sums(rows);
  const auto ends = ramjet::reduce_by_key(everywhere, keys + begin, keys + end, part.begin(),
                                          numbers.begin(), sums.begin());

  // This has the same bits for any number of ranks.
  const float total = ramjet::reduce(everywhere.reproducible(), part);

  std::ostringstream lines;
  for (std::int64_t i = 0; i < ends.first - numbers.begin(); ++i)
    lines << "rank " << rank << ": row " << numbers[i] << " = " << sums[i] << '\n';
  if (rank == 0) lines << "total = " << total << '\n';
  std::fputs(lines.str().c_str(), stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  // Only this thread calls MPI, though a host policy has others.
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  sum_rows(rank, ranks);
  MPI_Finalize();
} catch (const std::exception& error) {
  std::fprintf(stderr, "distributed_sum_rows: %s\n", error.what());
  return 1;
}
