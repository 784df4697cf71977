#include <ramjet/block/load_store.h>

#include "kernel.h"

namespace block = ramjet::block;
using block::arrangement;
using ramjet::device_vector;
using test::shape;

namespace {

template <class T, shape Shape, int N, arrangement Arrangement, class In, class Out>
struct round_trip
    : test::kernel<block::layout<Shape>::threads, block::tile_storage<T, Shape, N, Arrangement>> {
  In in;
  Out out;
  T* seen;    // what each thread held, which it also starts with
  int valid;  // 0: no count is given

  RAMJET_DEVICE void operator()(block::tile_storage<T, Shape, N, Arrangement>& shared) {
    T* const own = seen + block::layout<Shape>::rank() * N;
    T items[N];
    for (int i = 0; i < N; ++i) items[i] = own[i];
    valid == 0 ? block::load(shared, in, items) : block::load(shared, in, items, valid);
    for (int i = 0; i < N; ++i) own[i] = items[i];
    ramjet::detail::hw::sync_block();
    valid == 0 ? block::store(shared, out, items) : block::store(shared, out, items, valid);
  }
};

// `view` puts adaptors round the input, which give change(item) for each item.
template <class T, shape Shape, int N, arrangement Arrangement, class View = std::identity,
          class Change = std::identity>
void check_round_trip(View view = {}, Change change = {}) {
  constexpr int threads = block::layout<Shape>::threads;
  auto counts = test::valid_counts(threads, N);
  counts.push_back(0);
  for (const int valid : counts) {
    for (const int offset : {0, 1}) {
      INFO("threads = ", threads, ", valid = ", valid, ", offset = ", offset,
           ", arrangement = ", static_cast<int>(Arrangement));
      // The arrays end at the last valid item, so a sanitizer sees any access past it.
      const int count = valid == 0 ? threads * N : valid;
      const auto items = test::random_items<T>(offset + count);
      const device_vector<T> in = items;
      device_vector<T> out(offset + count, T{111});
      device_vector<T> seen(threads * N, T{111});
      const auto first = view(in.begin() + offset);
      using kernel = round_trip<T, Shape, N, Arrangement, std::remove_const_t<decltype(first)>, T*>;
      test::run_block(kernel{{}, first, test::raw(out) + offset, test::raw(seen), valid}, Shape);

      const auto expected = [&](test::index i) {
        return i < 0 || i >= count ? T{111} : static_cast<T>(change(items[offset + i]));
      };
      REQUIRE(test::mismatch(seen, test::tabulate(threads * N, expected)) == -1);
      REQUIRE(test::mismatch(out, test::tabulate(offset + count, [&](test::index i) {
                               return expected(i - offset);
                             })) == -1);
    }
  }
}

template <arrangement Arrangement>
void check_arrangement() {
  check_round_trip<int, 128, 8, Arrangement>();
  check_round_trip<int, shape{8, 4, 3}, 3, Arrangement>();
  check_round_trip<double, 32, 12, Arrangement>();
  check_round_trip<std::uint8_t, 64, 32, Arrangement>();
  check_round_trip<std::int16_t, 1024, 2, Arrangement>();
  check_round_trip<float, 64, 4, Arrangement>(
      [](auto it) { return ramjet::make_transform_iterator(it, test::square{}); }, test::square{});
  if constexpr (Arrangement != arrangement::warp_transposed)
    check_round_trip<int, 45, 4, Arrangement>();
}

}  // namespace

TEST_CASE("direct load and store") { check_arrangement<arrangement::direct>(); }
TEST_CASE("vectorised load and store") { check_arrangement<arrangement::vectorised>(); }
TEST_CASE("warp-transposed load and store") { check_arrangement<arrangement::warp_transposed>(); }
