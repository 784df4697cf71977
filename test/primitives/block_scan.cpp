#include <ramjet/block/flags.h>
#include <ramjet/block/segmented_scan.h>

#include "kernel.h"

namespace block = ramjet::block;
using block::scan_algorithm;
using ramjet::device_vector;
using test::affine;
using test::shape;

namespace {

enum class form : std::uint8_t {
  inclusive,
  seeded_inclusive,
  exclusive,
  segmented_inclusive,
  segmented_exclusive
};

template <class T, shape Shape, scan_algorithm Algorithm>
union scan_storages {
  block::scan_storage<T, Shape, Algorithm> plain;
  block::segmented_scan_storage<T, Shape, Algorithm> segmented;
};

template <class T, class Op, shape Shape, int N, scan_algorithm Algorithm, class Count>
struct scans : test::kernel<block::layout<Shape>::threads, scan_storages<T, Shape, Algorithm>> {
  T* data;
  const bool* flags;
  T* totals;
  form which;
  T seed;
  Op op;
  Count valid;

  RAMJET_DEVICE void operator()(scan_storages<T, Shape, Algorithm>& shared) {
    const int rank = block::layout<Shape>::rank();
    // With one item each, the scans are given that item rather than an array.
    std::conditional_t<N == 1, T, T[N]> items;
    std::conditional_t<N == 1, bool, bool[N]> heads;
    memcpy(&items, data + rank * N, sizeof(items));
    memcpy(&heads, flags + rank * N, sizeof(heads));
    T& total = totals[rank];
    switch (which) {
      case form::inclusive:
        total = block::inclusive_scan(shared.plain, items, op, valid);
        break;
      case form::seeded_inclusive:
        total = block::inclusive_scan(shared.plain, items, seed, op, valid);
        break;
      case form::exclusive:
        total = block::exclusive_scan(shared.plain, items, seed, op, valid);
        break;
      case form::segmented_inclusive:
        total = block::segmented_inclusive_scan(shared.segmented, items, heads, op, valid);
        break;
      case form::segmented_exclusive:
        total = block::segmented_exclusive_scan(shared.segmented, items, heads, seed, op, valid);
    }
    memcpy(data + rank * N, &items, sizeof(items));
  }
};

template <shape Shape, int N, scan_algorithm Algorithm, class T, class Op, class HostOp,
          class Count>
void check_scan_by(form which, std::vector<T> items, T seed, Op op, HostOp host_op, Count valid) {
  constexpr int threads = block::layout<Shape>::threads;
  int count = threads * N;
  if constexpr (std::integral<Count>) count = valid;
  INFO("threads = ", threads, ", valid = ", count, ", form = ", static_cast<int>(which),
       ", algorithm = ", static_cast<int>(Algorithm));
  std::minstd_rand random(count);
  const auto flags =
      test::tabulate(threads * N, [&](test::index i) { return random() % (i < 40 ? 3 : 90) == 0; });
  device_vector<T> data = items;
  device_vector<bool> heads = flags;
  device_vector<T> totals(threads);
  test::run_block(
      scans<T, Op, Shape, N, Algorithm, Count>{
          {}, test::raw(data), test::raw(heads), test::raw(totals), which, seed, op, valid},
      Shape);

  const bool seeded = which != form::inclusive && which != form::segmented_inclusive;
  const bool exclusive = which == form::exclusive || which == form::segmented_exclusive;
  T running = seed;
  for (int i = 0; i < count; ++i) {
    const bool head = i == 0 || (which >= form::segmented_inclusive && flags[i]);
    const T before = head ? seed : running;
    running = head && !seeded ? items[i] : host_op(before, items[i]);
    items[i] = exclusive ? before : running;
  }
  REQUIRE(test::mismatch(data, items) == -1);
  REQUIRE(test::mismatch(totals, std::vector(threads, running)) == -1);
}

template <shape Shape, int N, class T, class... Rest>
void check_scan(form which, const std::vector<T>& items, T seed, Rest... rest) {
  check_scan_by<Shape, N, scan_algorithm::warp_shuffles>(which, items, seed, rest...);
  check_scan_by<Shape, N, scan_algorithm::raking>(which, items, seed, rest...);
}

constexpr form forms[] = {form::inclusive, form::seeded_inclusive, form::exclusive,
                          form::segmented_inclusive, form::segmented_exclusive};

struct same_ten {
  int* strays;

  // Items rise, and junk is negative.
  RAMJET_DEVICE bool operator()(int a, int b) const {
    if (a < 0 || a >= b) *strays = 1;
    return a / 10 == b / 10;
  }
};

template <shape Shape, int N>
struct flags : test::kernel<block::layout<Shape>::threads, block::flag_storage<int, Shape>> {
  const int* in;
  int* out;  // 1 for a head, plus 2 for a tail
  same_ten equal;
  int valid;  // 0: no count is given
  const int* before;
  const int* after;

  RAMJET_DEVICE void operator()(block::flag_storage<int, Shape>& shared) {
    const int first = block::layout<Shape>::rank() * N;
    int items[N];
    bool heads[N];
    bool tails[N];
    for (int i = 0; i < N; ++i) items[i] = in[first + i];
    valid == 0 ? block::flag_heads(shared, items, heads, equal)
               : block::flag_heads(shared, items, heads, equal, valid, before);
    ramjet::detail::hw::sync_block();
    valid == 0 ? block::flag_tails(shared, items, tails, equal)
               : block::flag_tails(shared, items, tails, equal, valid, after);
    for (int i = 0; i < N; ++i) out[first + i] = (heads[i] ? 1 : 0) + (tails[i] ? 2 : 0);
  }
};

template <shape Shape, int N>
void check_flags(int valid, bool has_neighbours) {
  constexpr int n = block::layout<Shape>::threads * N;
  const int count = valid == 0 ? n : valid;
  INFO("items = ", n, ", valid = ", valid, ", neighbours = ", has_neighbours);
  const auto item = [](test::index i) { return static_cast<int>(3 * i + 4); };
  device_vector<int> in =
      test::tabulate(n, [&](test::index i) { return i < count ? item(i) : -1; });
  device_vector<int> neighbours{item(-1), item(count)};
  device_vector<int> out(n);
  device_vector<int> strays{0};
  const int* const before = has_neighbours ? test::raw(neighbours) : nullptr;
  const int* const after = has_neighbours ? before + 1 : nullptr;
  test::run_block(
      flags<Shape, N>{{}, test::raw(in), test::raw(out), {test::raw(strays)}, valid, before, after},
      Shape);

  const auto splits = [&](test::index i) {
    return item(i - 1) / 10 != item(i) / 10 || (!has_neighbours && i % count == 0);
  };
  CHECK(test::mismatch(out, test::tabulate(n, [&](test::index i) {
                         return i >= count ? 0 : (splits(i) ? 1 : 0) + (splits(i + 1) ? 2 : 0);
                       })) == -1);
  CHECK(strays[0] == 0);
}

}  // namespace

TEST_CASE("block scans give an operator only real neighbours, in order") {
  test::watched_join join;
  const auto host_join = [](test::interval a, test::interval b) {
    return test::interval{a.begin, b.end};
  };
  test::for_each_shape([&]<shape Shape, int N>() {
    constexpr int threads = block::layout<Shape>::threads;
    // One seed cannot touch every segment, so the segmented exclusive form is left to the next
    // test.
    for (const form which :
         {form::inclusive, form::seeded_inclusive, form::exclusive, form::segmented_inclusive}) {
      for (const int valid : test::valid_counts(threads, N)) {
        check_scan<Shape, N>(which, test::intervals_then_junk(threads * N, valid), {-1, 0},
                             join.op(), host_join, valid);
      }
    }
    check_scan<Shape, N>(form::exclusive, test::intervals_then_junk(threads * N, 0), {-1, 0},
                         join.op(), host_join, 0);
  });
}

TEST_CASE("block scans of maps and of sums") {
  const auto maps = test::tabulate(300, [](test::index i) {
    return affine{static_cast<unsigned>(2 * i + 3), static_cast<unsigned>(i)};
  });
  const ramjet::all_valid all;
  for (const form which : forms) {
    check_scan<shape{10, 10}, 3>(which, maps, {7, 9}, test::then{}, test::then{}, all);
    check_scan<shape{10, 10}, 3>(which, maps, {7, 9}, test::then{}, test::then{}, 200);
    check_scan<256, 1>(which, test::random_items<int>(256), 5, ramjet::plus<>{}, std::plus<>{},
                       all);
    check_scan<64, 4>(which, test::random_items<int>(256), 5, ramjet::plus<>{}, std::plus<>{}, 133);
    check_scan<64, 4>(which, test::random_items<float>(256), 5.0F, ramjet::plus<>{}, std::plus<>{},
                      all);
  }
}

TEST_CASE("head and tail flags") {
  test::for_each_shape([&]<shape Shape, int N>() {
    check_flags<Shape, N>(0, false);
    for (const int valid : test::valid_counts(block::layout<Shape>::threads, N)) {
      check_flags<Shape, N>(valid, false);
      check_flags<Shape, N>(valid, true);
    }
  });
}
