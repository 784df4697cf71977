// Built with one-warp tiles of a few items, so that a small input has over 32^3 tiles and reaches
// the fourth level of the carry. On the GPU that takes half a billion.
#define RAMJET_TILE_BUDGET \
  {.most_threads = 32, .lane_bytes = 16, .row_tile_bytes = 256, .run_thread_bytes = 16}
#include <ramjet/detail/cuda/tuning.h>

#include "backends.h"
#include "reference.h"

using ramjet::device_vector;
using test::interval;

namespace {

namespace tuning = ramjet::detail::cuda;

constexpr int tiles = 32 * 32 * 32 + 32 * 32 + 32 + 2;

}  // namespace

TEST_CASE("reduce keeps its order at every level of the carry") {
  constexpr int tile =
      tuning::reduce_tiling(2, sizeof(interval), sizeof(interval), true).tile_items();
  static_assert(tile == 64);
  const device_vector<interval> v = test::unit_intervals(tiles * tile + 1);
  device_vector<int> strays{0};
  for (const int count : {31, 32, 33, 1024, 1025, 1057, tiles}) {
    const int n = count * tile;
    CHECK(ramjet::reduce(v.begin() + 1, v.begin() + 1 + n, v[0],
                         test::join_intervals{strays.data().get()}) == interval{0, n + 1});
  }
  CHECK(strays[0] == 0);
}

TEST_CASE("reduce_by_key keeps its order at every level of the carry") {
  constexpr tuning::run_tiling tiling = tuning::runs_tiling(sizeof(int), sizeof(interval), true);
  constexpr int n = tiles * tiling.threads * tiling.thread_items;
  static_assert(n == tiles * 32);
  // Runs of every scale, the longest of them across the top level's first boundary.
  auto keys = test::random_runs(n, 3000);
  std::fill(keys.begin() + 900'000, keys.begin() + 1'060'000, -1);
  const auto items = test::unit_intervals(n);
  const auto expected = test::fold_runs<interval>(
      keys, items, [](interval a, interval b) { return interval{a.begin, b.end}; });

  const device_vector<int> stored = keys;
  const device_vector<interval> v = items;
  device_vector<int> keys_out(expected.first.size());
  device_vector<interval> out(expected.first.size());
  device_vector<int> strays{0};
  ramjet::reduce_by_key(stored.begin(), stored.end(), v.begin(), keys_out.begin(), out.begin(),
                        ramjet::equal_to<>{}, test::join_intervals{strays.data().get()});
  CHECK(test::mismatch(keys_out, expected.first) == -1);
  CHECK(test::mismatch(out, expected.second) == -1);
  CHECK(strays[0] == 0);
}
