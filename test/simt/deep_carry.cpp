// Built with one-warp tiles of a few items, so that a small input has over 32^3 tiles and reaches
// the fourth level of the carry. On the GPU that takes half a billion. The paths that sorts and
// searches keep for long inputs open early too.
#define RAMJET_TILE_BUDGET         \
  {.most_threads = 32,             \
   .lane_bytes = 16,               \
   .row_tile_bytes = 256,          \
   .run_thread_bytes = 16,         \
   .scan_thread_bytes = 16,        \
   .segment_thread_bytes = 16,     \
   .select_thread_bytes = 16,      \
   .tile_offset_bytes = 32,        \
   .most_spans = 2048,             \
   .radix_tiles = 1,               \
   .radix_launch_tiles = 2,        \
   .sort_thread_bytes = 16,        \
   .window_bytes = 1024,           \
   .least_windowed_needles = 1024, \
   .prefetch_bytes = 4096}
#include <ramjet/detail/cuda/tuning.h>

#include "backends.h"
#include "reference.h"
#include "sorted.h"

using ramjet::device_vector;
using test::interval;

namespace {

namespace tuning = ramjet::detail::cuda;

constexpr int tiles = 32 * 32 * 32 + 32 * 32 + 32 + 2;

// Each block has a row of counts, and replaces it by the sums of the earlier rows.
struct scan_rows_kernel {
  static constexpr int columns = 32;
  using Carry = tuning::carry<int, tuning::row_team<columns>>;
  using shared = Carry::storage;
  static constexpr int max_threads = 2 * columns;

  int* rows;
  Carry between_tiles;

  void operator()(shared& found) const {
    namespace hw = ramjet::detail::hw;
    const int tile = hw::block_index();
    const bool has_count = hw::thread_x() < columns;
    int& count = rows[tile * columns + hw::thread_x() % columns];
    if (has_count) between_tiles.post(tile, count, std::plus<>{});
    const int before = tile > 0 ? between_tiles.await_prefix(found, tile, std::plus<>{}) : 0;
    if (has_count) count = before;
  }
};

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

TEST_CASE("scans keep their order at every level of the carry") {
  constexpr int n =
      tiles * tuning::scan_tiling(sizeof(interval), sizeof(interval), true).tile_items();
  static_assert(n == tiles * 64);
  const auto items = test::unit_intervals(n);
  const auto span = [](interval a, interval b) { return interval{a.begin, b.end}; };
  device_vector<int> strays{0};
  const test::join_intervals join{strays.data().get()};

  constexpr int some = 1100 * 64;
  device_vector<interval> v = items;
  ramjet::inclusive_scan(v.begin(), v.begin() + some, v.begin(), join);
  CHECK(test::mismatch(
            v, test::scan_segments(true, items, std::vector{0, some}, items, {}, span)) == -1);

  // Runs that end with their tiles, and one across the top level's first boundary.
  auto keys = test::random_runs(n, 3000);
  for (int i = 0; i < some; ++i) keys[i] = -2 - i / 128;
  std::fill(keys.begin() + 2'000'000, keys.begin() + 2'120'000, -1);
  const device_vector<int> stored = keys;
  v = items;
  ramjet::inclusive_scan_by_key(stored.begin(), stored.end(), v.begin(), v.begin(),
                                ramjet::equal_to<>{}, join);
  CHECK(test::mismatch(v, test::scan_segments(true, items, test::offsets_of_runs(keys), items, {},
                                              span)) == -1);
  CHECK(strays[0] == 0);
}

TEST_CASE("segmented_reduce with many spans, of several tiles and batches of offsets each") {
  device_vector<int> strays{0};
  const test::join_after_start join{{strays.data().get()}};
  const auto check = [&](int n, const std::vector<int>& starts) {
    const auto items = test::unit_intervals(n);
    const device_vector<interval> v = items;
    const device_vector<int> offsets = starts;
    device_vector<interval> out(starts.size() - 1);
    ramjet::segmented_reduce(v.begin(), offsets.begin(), offsets.end(), out.begin(),
                             test::join_after_start::start, join);
    CHECK(test::mismatch(
              out, test::fold_segments(items, starts, test::join_after_start::start, join)) == -1);
  };
  // Short inputs of every kind put ends and empty segments on each side of every boundary.
  for (int round = 0; round < 300; ++round) {
    INFO("round = ", round);
    const int n = 1 + round * 3;
    const auto length = [=](auto& random, test::index) {
      random.discard(round % 7);
      return random() % 3 == 0 ? random() % (2 + round % 150) : random() % 2 * (round % 2);
    };
    check(n, test::offsets_from(n, length, round % 5 % n));
  }
  check(350'000, test::offsets_from(350'000, [](auto& random, test::index i) {
          return i == 5000 ? 200'000 : i % 1000 < 300 ? 0 : 2000 / (random() % 2000 + 1);
        }));
  CHECK(strays[0] == 0);
}

TEST_CASE("segmented_reduce of packed items, in spans of several tiles from any first offset") {
  constexpr int n = 1'200'000;
  const auto items = test::random_items<std::uint8_t>(n);
  const device_vector<std::uint8_t> v = items;
  // The first segment is long, and crosses a tile that starts off a chunk.
  const auto at = test::offsets_from(
      n,
      [](auto& random, test::index i) { return i == 0 ? 900 : 5000 / (random() % 100 + 1) - 50; },
      5);
  const device_vector<int> offsets = at;
  device_vector<int> out(at.size() - 1);
  ramjet::segmented_reduce(v.begin(), offsets.begin(), offsets.end(), out.begin());
  CHECK(test::mismatch(out, test::fold_segments(items, at, 0)) == -1);
}

TEST_CASE("a selection keeps its order at three levels of the carry") {
  auto items = test::random_runs(1200 * 128, 3);
  device_vector<int> v = items;
  items.erase(std::ranges::unique(items).begin(), items.end());
  v.erase(ramjet::unique(v), v.end());
  CHECK(test::mismatch(v, items) == -1);
}

TEST_CASE("the carry passes rows along its chain") {
  using kernel = scan_rows_kernel;
  for (const int blocks : {1, 8, 9, 64, 65, 128, 129, 300}) {
    CAPTURE(blocks);
    auto rows = test::random_items<int>(blocks * kernel::columns, 1000);
    std::vector<int> expected(rows.size());
    for (std::size_t i = kernel::columns; i < rows.size(); ++i)
      expected[i] = expected[i - kernel::columns] + rows[i - kernel::columns];
    std::vector<tuning::letter<int>> nodes(kernel::Carry::letters_needed(blocks));
    REQUIRE(ramjet::detail::hw::launch(kernel{rows.data(), {nodes.data(), 1, blocks}}, blocks,
                                       kernel::max_threads, nullptr) == cudaSuccess);
    CHECK(test::mismatch(rows, expected) == -1);
  }
}

TEST_CASE("a radix sort has full tiles, and several launches for each pass") {
  const auto items = test::random_items<int>(90'001, 1 << 24);
  device_vector<int> v = items;
  ramjet::sort(v);
  CHECK(test::mismatch(v, test::sorted(items)) == -1);
  v = items;
  device_vector<int> places = test::numbered(std::ssize(items));
  ramjet::sort_by_key(v, places.begin());
  CHECK(test::mismatch(places, test::sorting_order(items, std::less<>{})) == -1);
}

TEST_CASE("a merge sort takes many passes") {
  const auto items = test::random_items<int>(20'001, 1 << 20);
  device_vector<int> v = items;
  ramjet::sort(v, test::by_tens{});
  CHECK(test::mismatch(v, test::sorted(items, test::by_tens{})) == -1);

  // These make the cuts of some pass cross.
  auto spoilt = items;
  for (int i = 0; i < std::ssize(items); i += 400) spoilt[i] = test::by_tens::like_nan;
  v = spoilt;
  ramjet::sort(v, test::by_tens{});
  CHECK(test::mismatch(test::sorted(test::fetch(v)), test::sorted(spoilt)) == -1);
}

TEST_CASE("searches use windows, samples and an index") {
  const auto items = test::sorted(test::random_items<int>(20'011, 30'000));
  const device_vector<int> v = items;
  const auto shuffled = test::random_items<int>(30'001, 31'000, 2);
  auto nearly_sorted = test::sorted(shuffled);
  std::swap(nearly_sorted[1000], nearly_sorted[20'000]);
  std::reverse(nearly_sorted.begin() + 5000, nearly_sorted.begin() + 7000);
  for (const auto& needles :
       {shuffled, nearly_sorted, test::sorted(test::random_items<int>(2000, 31'000))}) {
    device_vector<int> places = needles;
    ramjet::lower_bound(v, places.begin(), places.end(), places.begin());
    CHECK(test::mismatch(places, test::tabulate(std::ssize(needles), [&](test::index i) {
                           return static_cast<int>(std::ranges::lower_bound(items, needles[i]) -
                                                   items.begin());
                         })) == -1);
  }
}
