#include <string>

#include "parts.h"

namespace {

// `call` fails on the `culprit` alone, with a Cause.
template <class Cause, class Call>
void check_all_throw(int culprit, const char* cause, Call call) {
  bool thrown = false;
  try {
    call();
  } catch (const ramjet::mpi::error& error) {
    thrown = true;
    CHECK(error.rank() == culprit);
    CHECK(error.what() == doctest::Contains(cause));
    if (test::own_rank() == culprit) {
      CHECK_THROWS_AS(std::rethrow_if_nested(error), Cause);
    } else {
      CHECK_NOTHROW(std::rethrow_if_nested(error));
    }
  }
  CHECK(thrown);
}

}  // namespace

TEST_OVER_RANKS("a call that one rank refuses throws on all, and none has written") {
  const auto policy = test::over<On>();
  const std::vector untouched(4, -1);
  auto v = On::put(std::vector{1, 2, 3, 4});
  auto out = On::put(untouched);
  for (int culprit = 0; culprit < test::all_ranks(); ++culprit) {
    const bool fails = test::own_rank() == culprit;
    const auto first = fails ? v.end() : v.begin();
    const auto last = fails ? v.begin() : v.end();
    const auto check = [&](auto call, const char* cause = "`last` comes before `first`") {
      check_all_throw<std::invalid_argument>(culprit, cause, call);
      CHECK(test::mismatch(out, untouched) == -1);
    };
    check([&] { ramjet::reduce(policy, first, last); });
    check([&] { ramjet::reduce(policy.reproducible(), first, last, 0.0); });
    check([&] { ramjet::reduce_into(policy, first, last, out.begin()); });
    check([&] { ramjet::count(policy, first, last, 1); });
    check([&] { ramjet::min_element(policy, first, last); });
    check([&] { ramjet::inclusive_scan(policy, first, last, out.begin()); });
    check([&] { ramjet::inclusive_scan_by_key(policy, first, last, v.begin(), out.begin()); });
    check([&] { ramjet::reduce_by_key(policy, first, last, v.begin(), out.begin(), out.begin()); });
    check([&] { ramjet::reduce_columns(policy, v.begin(), fails ? -1 : 1, 4, out.begin()); },
          "is negative");
    if (culprit > 0) {
      check([&] { ramjet::reduce_columns(policy, v.begin(), 1, fails ? 0 : 4, out.begin()); },
            "`cols` is not rank 0's");
    }
  }
  CHECK(ramjet::reduce(policy, v) == 10 * test::all_ranks());
}

TEST_CASE("an operator that throws on one rank, at any of its calls, throws on all") {
  const auto policy = ramjet::mpi::over(MPI_COMM_WORLD, ramjet::seq);
  const std::vector<int> ones(4, 1);
  std::vector<int> out(4);
  int calls_left = 0;
  const auto add = [&](int a, int b) {
    if (calls_left-- == 0) throw 'x';  // NOLINT(hicpp-exception-baseclass): a user's may be any
    return a + b;
  };
  const auto check = [&](auto call) {
    for (int culprit = 0; culprit < test::all_ranks(); ++culprit) {
      calls_left = -1;
      call();
      int calls = -1 - calls_left;
      MPI_Bcast(&calls, 1, MPI_INT, culprit, MPI_COMM_WORLD);
      CHECK(calls >= 3);
      for (int fatal = 0; fatal < calls; ++fatal) {
        calls_left = test::own_rank() == culprit ? fatal : -1;
        check_all_throw<char>(culprit, "not a std::exception", call);
      }
    }
  };
  const auto first = ones.begin();
  const auto same = ramjet::equal_to<>{};
  check([&] { ramjet::reduce(policy, ones, 0, add); });
  check([&] { ramjet::max_element(policy, ones, [&](int a, int b) { return add(a, -b) < 0; }); });
  check([&] { ramjet::inclusive_scan(policy, first, ones.end(), out.begin(), add); });
  check([&] {
    ramjet::inclusive_scan_by_key(policy, first, ones.end(), first, out.begin(), same, add);
  });
  check([&] { ramjet::reduce_columns(policy, first, 4, 1, out.begin(), 0, add); });
  check([&] {
    ramjet::reduce_by_key(policy, ones, first, ramjet::make_discard_iterator(), out.begin(), same,
                          add);
  });
}

TEST_CASE("large results, and a communicator of the user's, keep the order of the ranks") {
  MPI_Comm backwards = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, 0, -test::own_rank(), &backwards);
  // Few of these fit on the stack.
  using item = test::blob<6000>;
  const std::vector own{item(test::own_rank())};
  item expected(99);
  for (int rank = test::all_ranks() - 1; rank >= 0; --rank) expected = expected + item(rank);
  CHECK(ramjet::reduce(ramjet::mpi::over(backwards, ramjet::seq), own, item(99)) == expected);
  MPI_Comm_free(&backwards);

  CHECK_THROWS_WITH_AS(ramjet::count(ramjet::mpi::over(backwards, ramjet::seq), own, expected),
                       "ramjet::count: the communicator is null", std::invalid_argument);
}

#if !defined(RAMJET_DEVICE_IS_HOST)
TEST_CASE("memory that one rank's GPU cannot reach throws on all") {
  auto v = test::on_device::put(std::vector{1, 2, 3, 4});
  // NOLINTNEXTLINE(performance-no-int-to-ptr): no memory is there
  int* const nowhere = reinterpret_cast<int*>(std::uintptr_t{4096});
  int* const items = ramjet::raw_pointer_cast(v.data());
  const int culprit = test::all_ranks() - 1;
  check_all_throw<std::invalid_argument>(culprit, "`result` is in memory that this GPU", [&] {
    ramjet::inclusive_scan(test::over<test::on_device>(), items, items + 4,
                           test::own_rank() == culprit ? nowhere : items);
  });
  CHECK(test::fetch(v) == std::vector{1, 2, 3, 4});
}
#endif

TEST_CASE("a call with MPI not running throws" * doctest::test_suite("outside MPI")) {
  const std::vector<int> items(3);
  CHECK_THROWS_WITH_AS(ramjet::count(ramjet::mpi::over(MPI_COMM_WORLD, ramjet::seq), items, 0),
                       doctest::Contains("been called"), std::invalid_argument);
}
