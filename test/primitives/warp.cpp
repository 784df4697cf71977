#include <ramjet/block/warp_scan.h>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda/std/complex>

#include "kernel.h"

namespace warp = ramjet::warp;
using ramjet::device_vector;
using ramjet::detail::hw::thread_x;
using test::interval;

namespace {

template <class T, int Width>
struct shuffles : test::kernel<64> {
  const T* in;
  T* out;

  RAMJET_DEVICE void operator()(char& /*shared*/) {
    const int t = thread_x();
    out[4 * t] = warp::shuffle_down<Width>(in[t], 3);
    out[4 * t + 1] = warp::shuffle_up<Width>(in[t], 2);
    out[4 * t + 2] = warp::shuffle_xor<Width>(in[t], 5);
    out[4 * t + 3] = warp::shuffle_index<Width>(in[t], t * 3 % Width);
  }
};

// The types are compared as bytes, since some have no == on the host.
template <class T, int Width>
void check_shuffles() {
  INFO("size = ", sizeof(T), ", width = ", Width);
  using bytes = test::blob<sizeof(T), alignof(T)>;
  const auto items = test::tabulate(64, [](test::index i) { return bytes(i); });
  device_vector<bytes> in = items;
  device_vector<bytes> out(4 * 64, items[0]);
  test::run_block(shuffles<T, Width>{
      {}, reinterpret_cast<T*>(test::raw(in)), reinterpret_cast<T*>(test::raw(out))});
  std::vector<bytes> expected;
  for (int t = 0; t < 64; ++t) {
    const int lane = t % Width;
    expected.insert(expected.end(),
                    {items[lane + 3 < Width ? t + 3 : t], items[lane >= 2 ? t - 2 : t],
                     items[t ^ 5], items[t - lane + t * 3 % Width]});
  }
  CHECK(test::mismatch(out, expected) == -1);
}

template <class T>
struct results {
  T reduced, all_reduced, inclusive, exclusive, segment_reduced, segment_inclusive,
      segment_exclusive;
};

template <class T, class Op, int Width, class Count>
struct collectives : test::kernel<64> {
  const T* in;
  const T* seeds;  // one to go before each item
  const bool* heads;
  results<T>* out;
  Op op;
  Count valid;

  RAMJET_DEVICE void operator()(char& /*shared*/) {
    const int t = thread_x();
    // One logical warp stays out, which must not hold up the others.
    if (Width < 32 && t / Width == 1) return;
    int head = t;
    while (head % Width != 0 && !heads[head]) --head;
    out[t] = {warp::reduce<Width>(in[t], op, valid),
              warp::all_reduce<Width>(in[t], op, valid),
              warp::inclusive_scan<Width>(in[t], op, valid),
              warp::exclusive_scan<Width>(in[t], seeds[t - t % Width], op, valid),
              warp::segmented_reduce<Width>(in[t], heads[t], op, valid),
              warp::segmented_inclusive_scan<Width>(in[t], heads[t], op, valid),
              warp::segmented_exclusive_scan<Width>(in[t], heads[t], seeds[head], op, valid)};
  }
};

// `sequence` has one item more than there are threads, so that each item has a seed before it.
template <int Width, class T, class Op, class HostOp, class Count = ramjet::all_valid>
void check_collectives(const std::vector<T>& sequence, Op op, HostOp host_op, Count valid = {},
                       int threads = 64) {
  int count = Width;
  if constexpr (std::integral<Count>) count = valid;
  INFO("width = ", Width, ", valid = ", count, ", threads = ", threads);
  std::minstd_rand random(count);
  const auto flags = test::tabulate(64, [&](test::index) { return random() % 4 == 0; });
  device_vector<T> items = sequence;
  device_vector<bool> heads = flags;
  device_vector<results<T>> out(64);
  test::run_block(
      collectives<T, Op, Width, Count>{
          {}, test::raw(items) + 1, test::raw(items), test::raw(heads), test::raw(out), op, valid},
      threads);

  const auto got = test::fetch(out);
  const auto fold = [&](int begin, int end) {
    return test::fold<T>(sequence, begin + 1, end + 1, host_op);
  };
  for (int t = 0; t < threads; ++t) {
    if (Width < 32 && t / Width == 1) continue;
    INFO("thread = ", t);
    const int first = t - t % Width;
    REQUIRE(got[t].all_reduced == fold(first, first + count));
    if (t == first) REQUIRE(got[t].reduced == got[t].all_reduced);
    if (t - first >= count) continue;
    int head = t;
    while (head > first && !flags[head]) --head;
    int end = t + 1;
    while (end < first + count && !flags[end]) ++end;
    REQUIRE(got[t].inclusive == fold(first, t + 1));
    REQUIRE(got[t].exclusive == fold(first - 1, t));
    if (t == head) REQUIRE(got[t].segment_reduced == fold(head, end));
    REQUIRE(got[t].segment_inclusive == fold(head, t + 1));
    REQUIRE(got[t].segment_exclusive == fold(head - 1, t));
  }
}

template <int Width>
void check_width() {
  test::watched_join join;
  const auto host_join = [](interval a, interval b) { return interval{a.begin, b.end}; };
  check_collectives<Width>(test::unit_intervals(65), join.op(), host_join);
  for (int valid = 1; valid <= Width; ++valid) {
    auto sequence = test::unit_intervals(65);
    // A logical warp's last item is the next one's seed, so it stays.
    for (int t = 0; t < 64; ++t) {
      if (t % Width >= valid && t % Width != Width - 1) sequence[t + 1] = test::junk;
    }
    check_collectives<Width>(sequence, join.op(), host_join, valid);
  }
  check_collectives<Width>(test::random_items<int>(65), ramjet::plus<>{}, std::plus<>{});
  check_collectives<Width>(test::random_items<float>(65), ramjet::plus<float>{}, std::plus<>{});
}

}  // namespace

TEST_CASE("shuffles move values of any size") {
  check_shuffles<int, 32>();
  check_shuffles<int, 8>();
  check_shuffles<std::uint8_t, 32>();
  check_shuffles<__half, 32>();
  check_shuffles<__half2, 16>();
  check_shuffles<__nv_bfloat16, 32>();
  check_shuffles<__nv_bfloat162, 32>();
  check_shuffles<cuda::std::complex<double>, 32>();
  check_shuffles<test::blob<3>, 32>();
  check_shuffles<test::blob<6, 2>, 8>();
  check_shuffles<test::blob<132, 4>, 32>();
}

TEST_CASE("warp reductions and scans, in logical warps of each width") {
  check_width<1>();
  check_width<2>();
  check_width<8>();
  check_width<32>();
}

TEST_CASE("integer extremes of a warp keep their sign") {
  auto items = test::random_items<int>(65);
  for (int& item : items) item -= 50;
  check_collectives<32>(items, ramjet::minimum<>{}, ramjet::minimum<>{});
  check_collectives<32>(std::vector<unsigned>(items.begin(), items.end()), ramjet::maximum<>{},
                        ramjet::maximum<>{});
}

TEST_CASE("a warp that the block does not fill") {
  test::watched_join join;
  for (const int threads : {1, 13, 31}) {
    check_collectives<32>(
        test::unit_intervals(65), join.op(),
        [](interval a, interval b) { return interval{a.begin, b.end}; }, threads, threads);
  }
}
