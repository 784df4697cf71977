// The collectives of one call. A rank whose own work throws still takes part in the next of them,
// which tells the others, and then all throw together.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/detail/words.h>
#include <ramjet/mpi/policy.h>

#include <climits>
#include <cstdio>
#include <exception>
#include <optional>

namespace ramjet::detail::mpi {

class ranks {
 public:
  // MPI would end the program for the first three.
  ranks(MPI_Comm comm, const char* algorithm) : comm_(comm), algorithm_(algorithm) {
    int flag = 0;
    check(MPI_Initialized(&flag));
    require(flag != 0, algorithm, "MPI_Init has not been called");
    check(MPI_Finalized(&flag));
    require(flag == 0, algorithm, "MPI_Finalize has been called");
    require(comm != MPI_COMM_NULL, algorithm, "the communicator is null");
    check(MPI_Comm_test_inter(comm, &flag));
    require(flag == 0, algorithm, "an intercommunicator's ranks have no one order");
    check(MPI_Comm_rank(comm, &own_));
    check(MPI_Comm_size(comm, &size_));
  }

  [[nodiscard]] const char* algorithm() const { return algorithm_; }
  [[nodiscard]] int own() const { return own_; }
  [[nodiscard]] int size() const { return size_; }

  // Returns whether `work` did not throw. If it did, a collective must say so next.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      work();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return !failure_;
  }

  // Every rank gets the sums of the words that each rank's work(words) leaves. They start as zeros.
  template <int Count, class Work>
  chunk<std::int64_t, Count + 1> add_up(const Work& work) {
    chunk<std::int64_t, Count + 1> words{};
    words.item[Count] = attempt([&] { work(words.item); }) ? 0 : 1;
    check(MPI_Allreduce(MPI_IN_PLACE, words.item, Count + 1, MPI_INT64_T, MPI_SUM, comm_));
    if (words.item[Count] != 0) throw_together();
    return words;
  }

  // It returns only if `work` returned on every rank.
  template <class Work>
  void together(const Work& work) {
    add_up<0>([&](std::int64_t* /*words*/) { work(); });
  }

  // The same, with the result of `work`. If that `CannotFail`, nothing is sent.
  template <bool CannotFail = false, class Work>
  auto agreed(const Work& work) {
    if constexpr (CannotFail) {
      return work();
    } else {
      std::optional<decltype(work())> result;
      together([&] { result.emplace(work()); });
      return *result;  // NOLINT(bugprone-unchecked-optional-access): it has returned
    }
  }

  // `all` has `count` items for each rank, and this rank has filled in its own. It gets the rest.
  template <class T>
  void share(T* all, int count) {
    with_type<T>(count, [&](int units, MPI_Datatype type) {
      return MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, units, type, comm_);
    });
  }

  // Each rank gets its `count` items from every rank's `sent`, in rank order.
  template <class T>
  void deal(const T* sent, T* received, int count) {
    with_type<T>(count, [&](int units, MPI_Datatype type) {
      return MPI_Alltoall(sent, units, type, received, units, type, comm_);
    });
  }

  // For every rank to call, once all know that one has failed.
  [[noreturn]] RAMJET_COLD void throw_together() {
    int first = failure_ ? own_ : size_;
    check(MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, comm_));
    char cause[1024] = "an exception that is not a std::exception";
    try {
      if (failure_) std::rethrow_exception(failure_);
    } catch (const std::exception& own) {
      static_cast<void>(std::snprintf(cause, sizeof cause, "%s", own.what()));
    } catch (...) {  // NOLINT(bugprone-empty-catch): `cause` says so already
    }
    check(MPI_Bcast(cause, sizeof cause, MPI_CHAR, first, comm_));

    const auto message = detail::joined(
        {"ramjet::", algorithm_, " failed on rank ", std::to_string(first).c_str(), ": ", cause});
    if (!failure_) throw ramjet::mpi::error(first, message);
    try {
      std::rethrow_exception(failure_);
    } catch (...) {
      std::throw_with_nested(ramjet::mpi::error(first, message));
    }
  }

 private:
  // MPI returns from a failure only if the communicator's error handler does.
  void check(int status) const {
    if (status == MPI_SUCCESS) return;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    MPI_Error_string(status, text, &length);
    detail::fail<std::runtime_error>(algorithm_, "MPI failed: ", text);
  }

  // MPI counts in int, so a long message needs a unit wider than a byte.
  template <class T, class Collective>
  void with_type(int count, const Collective& collective) const {
    constexpr int bytes = sizeof(T);
    if (count <= INT_MAX / bytes) return check(collective(count * bytes, MPI_BYTE));
    MPI_Datatype type = MPI_DATATYPE_NULL;
    check(MPI_Type_contiguous(bytes, MPI_BYTE, &type));
    check(MPI_Type_commit(&type));
    const int status = collective(count, type);
    MPI_Type_free(&type);
    check(status);
  }

  MPI_Comm comm_;
  const char* algorithm_;
  int own_ = 0;
  int size_ = 0;
  std::exception_ptr failure_;
};

}  // namespace ramjet::detail::mpi
