// Each primitive beside its CUB counterpart, in kernels that differ in nothing else.
#include <ramjet/block/flags.h>
#include <ramjet/block/load_store.h>
#include <ramjet/block/reduce.h>
#include <ramjet/block/segmented_scan.h>

#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "inputs.h"

namespace bench {
namespace {

namespace block = ramjet::block;
namespace warp = ramjet::warp;
using sum = ramjet::plus<>;

constexpr int total_threads = 1 << 21;
constexpr int repeats = 128;
constexpr target level_with_cub{0, 0, 0.99};  // repeated runs of one kernel differ by up to 1%

struct larger {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

// A step is a struct with `storage` and apply(storage, items, head, valid), which returns a number.
// Only the first of each `Stride` threads is sure to get a result.
template <class Step, class T, int Threads, int N, int Stride>
__global__ void __launch_bounds__(Threads) repeat(const T* in, T* out, int valid) {
  __shared__ typename Step::storage storage[2];
  const int thread = blockIdx.x * Threads + threadIdx.x;
  T start[N];
  for (int i = 0; i < N; ++i) start[i] = in[thread * N + i];
  T total = 0;
  // Two lots of storage in turn need no barrier but the primitives' own.
#pragma unroll 2
  for (int turn = 0; turn < repeats; ++turn) {
    T items[N];
    for (int i = 0; i < N; ++i) items[i] = start[i] += T{1};
    total += Step::apply(storage[turn % 2], items, (thread * 7 + turn) % 8 == 0, valid);
  }
  if (threadIdx.x % Stride == 0) out[thread] = total;
}

template <class Ours, class Cubs, class T, int Threads, int N, int Stride>
void race(const std::string& name) {
  if (!wanted(name)) return;
  const auto in = random_items<T>(index{total_threads} * N);
  ramjet::device_vector<T> ours(total_threads);
  ramjet::device_vector<T> cubs(total_threads);
  const auto run = [&](auto* kernel, auto& out) {
    kernel<<<total_threads / Threads, Threads>>>(raw(in), raw(out), Threads * N - 37);
    finish();
  };
  measure(name, {0,
                 0,
                 level_with_cub,
                 [&] { run(repeat<Ours, T, Threads, N, Stride>, ours); },
                 {},
                 [&] { run(repeat<Cubs, T, Threads, N, Stride>, cubs); },
                 [&] { return all_close(ours, cubs); }});
}

template <class T, int N>
__device__ T gist(const T (&items)[N]) {
  T total = items[0];
  for (int i = 1; i < N; ++i) total += items[i];
  return total;
}

#define STEP(name, Storage, ...)                                                           \
  struct name {                                                                            \
    using storage = Storage;                                                               \
    template <class Items>                                                                 \
    __device__ static auto apply([[maybe_unused]] storage& s, Items& x,                    \
                                 [[maybe_unused]] bool head, [[maybe_unused]] int valid) { \
      __VA_ARGS__;                                                                         \
    }                                                                                      \
  }

template <class T, int Width, class Op>
struct warp_steps {
  using reducer = cub::WarpReduce<T, Width>;
  using scanner = cub::WarpScan<T, Width>;
  using reduce_storage = typename reducer::TempStorage;
  using scan_storage = typename scanner::TempStorage;

  STEP(shuffle, char, return warp::shuffle_down<Width>(x[0], 1, warp::whole));
  STEP(cub_shuffle, char, return cub::ShuffleDown<Width>(x[0], 1, Width - 1, ~0U));
  STEP(reduce, char, return warp::reduce<Width>(x[0], Op{}));
  STEP(cub_reduce, reduce_storage, return reducer(s).Reduce(x[0], Op{}));
  STEP(all_reduce, char, return warp::all_reduce<Width>(x[0], Op{}));
  STEP(cub_all_reduce, reduce_storage,
       return cub::ShuffleIndex<Width>(reducer(s).Reduce(x[0], Op{}), 0, ~0U));
  STEP(segments, char, const T total = warp::segmented_reduce<Width>(x[0], head, Op{});
       return head ? total : T{});
  STEP(cub_segments, reduce_storage,
       const T total = reducer(s).HeadSegmentedReduce(x[0], head, Op{});
       return head ? total : T{});
  STEP(inclusive, char, return warp::inclusive_scan<Width>(x[0], Op{}));
  STEP(cub_inclusive, scan_storage, scanner(s).InclusiveScan(x[0], x[0], Op{}); return x[0]);
  STEP(exclusive, char, return warp::exclusive_scan<Width>(x[0], T{3}, Op{}));
  STEP(cub_exclusive, scan_storage, scanner(s).ExclusiveScan(x[0], x[0], T{3}, Op{}); return x[0]);

  static void rows(const std::string& what) {
    if constexpr (std::same_as<Op, sum>)
      race<shuffle, cub_shuffle, T, 256, 1, 1>("warp shuffle " + what);
    race<reduce, cub_reduce, T, 256, 1, Width>("warp reduce " + what);
    race<all_reduce, cub_all_reduce, T, 256, 1, 1>("warp all_reduce " + what);
    race<segments, cub_segments, T, 256, 1, 1>("warp segmented_reduce " + what);
    race<inclusive, cub_inclusive, T, 256, 1, 1>("warp inclusive_scan " + what);
    race<exclusive, cub_exclusive, T, 256, 1, 1>("warp exclusive_scan " + what);
  }
};

template <class T, int Threads, int N, block::reduce_algorithm Ours, cub::BlockReduceAlgorithm Cubs>
struct reduce_steps {
  using ours = block::reduce_storage<T, Threads, Ours>;
  using reducer = cub::BlockReduce<T, Threads, Cubs>;
  using cubs = typename reducer::TempStorage;

  STEP(whole, ours, return block::reduce(s, x, sum{}));
  STEP(cub_whole, cubs, return reducer(s).Sum(x));
  STEP(counted, ours, return block::reduce(s, x[0], sum{}, valid));
  STEP(cub_counted, cubs, return reducer(s).Sum(x[0], valid));

  static void rows(const std::string& what) {
    race<whole, cub_whole, T, Threads, N, Threads>("block reduce " + what);
    if constexpr (N == 1)
      race<counted, cub_counted, T, Threads, N, Threads>("block reduce " + what + " counted");
  }
};

template <class T, int Threads, int N>
void reduce_rows(const std::string& what) {
  using enum block::reduce_algorithm;
  reduce_steps<T, Threads, N, warp_shuffles, cub::BLOCK_REDUCE_WARP_REDUCTIONS>::rows("shuffles " +
                                                                                      what);
  reduce_steps<T, Threads, N, raking, cub::BLOCK_REDUCE_RAKING>::rows("raking " + what);
  reduce_steps<T, Threads, N, raking_commutative, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>::rows(
      "commutative " + what);
}

template <class T, int Threads, int N, block::scan_algorithm Ours, cub::BlockScanAlgorithm Cubs>
struct scan_steps {
  using ours = block::scan_storage<T, Threads, Ours>;
  using scanner = cub::BlockScan<T, Threads, Cubs>;
  using cubs = typename scanner::TempStorage;
  using our_segments = block::segmented_scan_storage<T, Threads, Ours>;
  using flagged = cub::KeyValuePair<int, T>;
  using segment_scanner = cub::BlockScan<flagged, Threads, Cubs>;
  using cub_segments = typename segment_scanner::TempStorage;

  STEP(inclusive, ours, block::inclusive_scan(s, x, sum{}); return gist(x));
  STEP(cub_inclusive, cubs, scanner(s).InclusiveSum(x, x); return gist(x));
  STEP(exclusive, ours, const T total = block::exclusive_scan(s, x, T{0}, sum{});
       return gist(x) + total);
  STEP(cub_exclusive, cubs, T total; scanner(s).ExclusiveSum(x, x, total); return gist(x) + total);

  // CUB has no segmented block scan; its own device algorithms scan pairs, as here.
  STEP(segmented, our_segments, bool heads[N];
       for (int i = 0; i < N; ++i) heads[i] = head && (valid >> i & 1) != 0;
       block::segmented_inclusive_scan(s, x, heads, sum{}); return gist(x));
  STEP(cub_segmented, cub_segments, flagged pairs[N];
       for (int i = 0; i < N; ++i) pairs[i] = {head && (valid >> i & 1) != 0, x[i]};
       segment_scanner(s).InclusiveScan(pairs, pairs, cub::ReduceBySegmentOp<sum>{});
       for (int i = 0; i < N; ++i) x[i] = pairs[i].value; return gist(x));

  static void rows(const std::string& what) {
    race<inclusive, cub_inclusive, T, Threads, N, 1>("block inclusive_scan " + what);
    race<exclusive, cub_exclusive, T, Threads, N, 1>("block exclusive_scan " + what);
    race<segmented, cub_segmented, T, Threads, N, 1>("block segmented_scan " + what);
  }
};

template <class T, int Threads, int N>
void scan_rows(const std::string& what) {
  scan_steps<T, Threads, N, block::scan_algorithm::warp_shuffles, cub::BLOCK_SCAN_WARP_SCANS>::rows(
      "shuffles " + what);
  scan_steps<T, Threads, N, block::scan_algorithm::raking, cub::BLOCK_SCAN_RAKING>::rows("raking " +
                                                                                         what);
}

struct flag_steps {
  static constexpr int n = 4;
  using ours = block::flag_storage<int, 256>;
  using flagger = cub::BlockDiscontinuity<int, 256>;
  using cubs = flagger::TempStorage;

  __device__ static int bits(const bool (&flags)[n]) {
    return flags[0] + 2 * flags[1] + 4 * flags[2] + 8 * flags[3];
  }

  STEP(heads, ours, bool flags[n]; block::flag_heads(s, x, flags, ramjet::equal_to<>{});
       return bits(flags));
  STEP(cub_heads, cubs, bool flags[n]; flagger(s).FlagHeads(flags, x, ramjet::not_equal_to<>{});
       return bits(flags));
  STEP(tails, ours, bool flags[n]; block::flag_tails(s, x, flags, ramjet::equal_to<>{});
       return bits(flags));
  STEP(cub_tails, cubs, bool flags[n]; flagger(s).FlagTails(flags, x, ramjet::not_equal_to<>{});
       return bits(flags));
};

template <int N, block::arrangement Arrangement>
__global__ void __launch_bounds__(128) our_copy(const float* in, float* out) {
  __shared__ block::tile_storage<float, 128, N, Arrangement> storage[2];
  float items[N];
  block::load(storage[0], in + std::size_t{blockIdx.x} * 128 * N, items);
  block::store(storage[1], out + std::size_t{blockIdx.x} * 128 * N, items);
}

template <int N, cub::BlockLoadAlgorithm Load, cub::BlockStoreAlgorithm Store>
__global__ void __launch_bounds__(128) cub_copy(const float* in, float* out) {
  using loader = cub::BlockLoad<float, 128, N, Load>;
  using storer = cub::BlockStore<float, 128, N, Store>;
  __shared__ typename loader::TempStorage load_storage;
  __shared__ typename storer::TempStorage store_storage;
  float items[N];
  loader(load_storage).Load(in + std::size_t{blockIdx.x} * 128 * N, items);
  storer(store_storage).Store(out + std::size_t{blockIdx.x} * 128 * N, items);
}

template <int N, block::arrangement Arrangement, cub::BlockLoadAlgorithm Load,
          cub::BlockStoreAlgorithm Store>
void copy_row(const std::string& what) {
  const std::string name = "block load and store " + what + " 128 x " + std::to_string(N);
  if (!wanted(name)) return;
  constexpr int blocks = large / 128 / N;
  const auto in = random_items<float>(index{blocks} * 128 * N);
  ramjet::device_vector<float> ours(in.size());
  ramjet::device_vector<float> cubs(in.size());
  const auto run = [&](auto* kernel, auto& out) {
    kernel<<<blocks, 128>>>(raw(in), raw(out));
    finish();
  };
  measure(name, {4.0 * in.size(),
                 4.0 * in.size(),
                 level_with_cub,
                 [&] { run(our_copy<N, Arrangement>, ours); },
                 {},
                 [&] { run(cub_copy<N, Load, Store>, cubs); },
                 [&] { return all_close(ours, in); }});
}

template <int N>
void copy_rows() {
  using enum block::arrangement;
  copy_row<N, direct, cub::BLOCK_LOAD_DIRECT, cub::BLOCK_STORE_DIRECT>("direct");
  copy_row<N, vectorised, cub::BLOCK_LOAD_VECTORIZE, cub::BLOCK_STORE_VECTORIZE>("vectorised");
  copy_row<N, warp_transposed, cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_WARP_TRANSPOSE>(
      "transposed");
}

const group rows([] {
  warp_steps<float, 32, sum>::rows("f32");
  warp_steps<int, 32, sum>::rows("i32");
  warp_steps<double, 32, sum>::rows("f64");
  warp_steps<float, 8, sum>::rows("f32 8 lanes");
  warp_steps<float, 32, larger>::rows("f32 user's op");
  reduce_rows<float, 256, 1>("f32 256 x 1");
  reduce_rows<int, 128, 4>("i32 128 x 4");
  reduce_rows<double, 1024, 1>("f64 1024 x 1");
  scan_rows<float, 256, 1>("f32 256 x 1");
  scan_rows<int, 128, 4>("i32 128 x 4");
  scan_rows<float, 1024, 2>("f32 1024 x 2");
  race<flag_steps::heads, flag_steps::cub_heads, int, 256, flag_steps::n, 1>(
      "block flag_heads i32 256 x 4");
  race<flag_steps::tails, flag_steps::cub_tails, int, 256, flag_steps::n, 1>(
      "block flag_tails i32 256 x 4");
  copy_rows<4>();
  copy_rows<7>();
  copy_rows<16>();
});

}  // namespace
}  // namespace bench
