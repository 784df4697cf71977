#include <ramjet/block/reduce.h>

#include "kernel.h"

namespace block = ramjet::block;
using block::reduce_algorithm;
using ramjet::device_vector;
using test::shape;

namespace {

// The caller's own data lies over the storage.
template <class T, shape Shape, reduce_algorithm Algorithm>
union overlay {
  block::reduce_storage<T, Shape, Algorithm> reduce;
  int own[block::layout<Shape>::threads];
};

template <class T, class Op, shape Shape, int N, reduce_algorithm Algorithm>
struct reductions : test::kernel<block::layout<Shape>::threads, overlay<T, Shape, Algorithm>> {
  const T* in;
  T* out;  // thread 0's result, then every thread's
  Op op;
  int valid;  // 0: no count is given

  RAMJET_DEVICE void operator()(overlay<T, Shape, Algorithm>& shared) {
    const int rank = block::layout<Shape>::rank();
    T items[N];
    for (int i = 0; i < N; ++i) items[i] = in[rank * N + i];

    const T total = valid == 0 ? block::reduce(shared.reduce, items, op)
                               : block::reduce(shared.reduce, items, op, valid);
    if (rank == 0) out[0] = total;
    ramjet::detail::hw::sync_block();
    shared.own[rank] = rank;
    ramjet::detail::hw::sync_block();
    out[1 + rank] = valid == 0 ? block::all_reduce(shared.reduce, items, op)
                               : block::all_reduce(shared.reduce, items, op, valid);
  }
};

template <shape Shape, int N, reduce_algorithm Algorithm, class Make, class Op, class Expect>
void check_reduce(Make make, Op op, Expect expect) {
  constexpr int threads = block::layout<Shape>::threads;
  auto counts = test::valid_counts(threads, N);
  counts.push_back(0);
  for (const int valid : counts) {
    INFO("threads = ", threads, ", valid = ", valid, ", algorithm = ", static_cast<int>(Algorithm));
    const int count = valid == 0 ? threads * N : valid;
    const auto items = make(threads * N, count);
    using T = typename decltype(items)::value_type;
    device_vector<T> in = items;
    device_vector<T> out(1 + threads);
    test::run_block(
        reductions<T, Op, Shape, N, Algorithm>{{}, test::raw(in), test::raw(out), op, valid},
        Shape);
    REQUIRE(test::mismatch(out, std::vector<T>(1 + threads, expect(items, count))) == -1);
  }
}

template <reduce_algorithm Algorithm>
void check_ordered() {
  test::watched_join join;
  test::for_each_shape([&]<shape Shape, int N>() {
    check_reduce<Shape, N, Algorithm>(
        test::intervals_then_junk, join.op(),
        [](const auto& /*items*/, int count) { return test::interval{0, count}; });
  });
}

template <class T, shape Shape, int N, reduce_algorithm Algorithm, class Op = ramjet::plus<T>>
void check_sums(Op op = {}) {
  check_reduce<Shape, N, Algorithm>(
      [](int n, int /*valid*/) { return test::random_items<T>(n); }, op,
      [](const auto& items, int count) { return test::fold<T>(items, 0, count, std::plus<T>{}); });
}

}  // namespace

static_assert(std::is_trivial_v<
              block::reduce_storage<test::blob<3>, 96, reduce_algorithm::raking_commutative>>);
static_assert(sizeof(block::reduce_storage<int, 256, reduce_algorithm::raking_commutative>) ==
              sizeof(block::reduce_storage<int, 256, reduce_algorithm::raking>));

TEST_CASE("block reduce by warp shuffles keeps the order") {
  check_ordered<reduce_algorithm::warp_shuffles>();
}

TEST_CASE("block reduce by raking keeps the order") { check_ordered<reduce_algorithm::raking>(); }

TEST_CASE("commutative raking, on blocks that it serves and those that it does not") {
  test::for_each_shape([&]<shape Shape, int N>() {
    check_sums<int, Shape, N, reduce_algorithm::raking_commutative>();
  });
  check_sums<double, 128, 1, reduce_algorithm::raking_commutative>(
      ramjet::commutative(ramjet::plus<>{}));
}

TEST_CASE("block sums of built-in types") {
  check_sums<int, 256, 2, reduce_algorithm::warp_shuffles>();
  check_sums<float, 96, 1, reduce_algorithm::warp_shuffles>();
  check_sums<float, 256, 1, reduce_algorithm::raking>();
  check_sums<std::uint8_t, 500, 1, reduce_algorithm::raking>();
}
