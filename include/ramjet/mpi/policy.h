// The policy of a call over MPI ranks, and its exception.
#pragma once

#include <ramjet/execution_policy.h>

#include <mpi.h>

#include <stdexcept>
#include <string>

namespace ramjet::mpi {

template <class P>
concept one_rank_policy = execution_policy<P> && !distributed_policy<P>;

template <one_rank_policy Local>
struct policy {
  using local_policy = Local;

  MPI_Comm comm;
  Local local;

  [[nodiscard]] auto reproducible() const {
    return policy<decltype(local.reproducible())>{comm, local.reproducible()};
  }
};

/// Every rank of `comm` makes the call with its own part, and runs that under `local`. The parts,
/// in rank order, form one range.
template <one_rank_policy Local>
policy<Local> over(MPI_Comm comm, Local local) {
  return {comm, local};
}

/// Every rank throws this if a call fails on any. A rank that failed has its own exception nested
/// in it, for std::rethrow_if_nested.
class error : public std::runtime_error {
 public:
  error(int rank, const std::string& message) : runtime_error(message), rank_(rank) {}

  /// The lowest rank that failed.
  [[nodiscard]] int rank() const noexcept { return rank_; }

 private:
  int rank_;
};

}  // namespace ramjet::mpi
