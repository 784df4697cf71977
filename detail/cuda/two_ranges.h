// The two inputs of a merge or of a set operation, cut into tiles.
#pragma once

#include <ramjet/detail/cuda/cuts.h>
#include <ramjet/detail/cuda/merge_tile.h>

#include <cuda/std/limits>

namespace ramjet::detail::cuda {

// A `To` can have every value of a `From`, as far as their types tell.
template <class To, class From>
consteval bool holds_every() {
  if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>) {
    using to = cstd::numeric_limits<To>;
    using from = cstd::numeric_limits<From>;
    return to::digits >= from::digits && (to::is_signed || !from::is_signed) &&
           (from::is_integer || !to::is_integer);
  } else {
    return (short_float<From> ? std::floating_point<To> : !std::is_arithmetic_v<To>) &&
           std::is_constructible_v<To, const From&>;
  }
}

template <class A, class B>
concept has_common_type = requires { typename std::common_type_t<A, B>; };

template <class A, class B>
using common_or_first_t = std::common_type_t<A, std::conditional_t<has_common_type<A, B>, B, A>>;

template <class A, class B, class Candidate = void, class... Others>
consteval auto first_to_hold() {
  if constexpr (std::is_void_v<Candidate>) {
    return std::type_identity<void>{};
  } else if constexpr (holds_every<Candidate, A>() && holds_every<Candidate, B>()) {
    return std::type_identity<Candidate>{};
  } else {
    return first_to_hold<A, B, Others...>();
  }
}

// A tile holds the items of both ranges as one type, which loses nothing that `Out` would keep.
template <class A, class B, class Out>
consteval auto shared_type() {
  if constexpr (std::same_as<A, B> || std::same_as<B, no_values>) {
    return std::type_identity<A>{};
  } else {
    using common = common_or_first_t<A, B>;
    using chosen = std::conditional_t<
        std::same_as<common, Out>, Out,
        typename decltype(first_to_hold<A, B, common, std::int64_t, double>())::type>;
    static_assert(!std::is_void_v<chosen>,
                  "ramjet: on the GPU, one type must hold the items of both ranges. Convert one "
                  "with a transform_iterator");
    return std::type_identity<chosen>{};
  }
}

struct range_cut {
  index_t first;
  index_t second;
};

// With `KeepsPairs`, a tile may have one item more than `TileItems`.
template <class A, class B, class Key, class Order, int TileItems, bool KeepsPairs>
struct two_ranges {
  A a;
  index_t a_count;
  B b;
  index_t b_count;
  Order order;
  int tiles = 0;
  const letter<range_cut>* cuts = nullptr;  // the end of each tile but the last

  RAMJET_DEVICE range_cut cut(int tile) {
    const index_t rank = (tile + index_t{1}) * TileItems;
    const auto a_key = [&](index_t i) { return detail::convert<Key, key_of<A>>(*(a.keys + i)); };
    const auto b_key = [&](index_t j) { return detail::convert<Key, key_of<B>>(*(b.keys + j)); };
    const auto key_at = [&](int run, index_t i) { return run == 0 ? a_key(i) : b_key(i); };
    const index_t i =
        cuda::cut_runs<Key, 2>(key_at, {a_count, b_count}, 1, rank, a_count + b_count, order)
            .item[0];
    if constexpr (KeepsPairs) {
      const auto [balanced, splits] = detail::balance_cut(a_key, b_key, b_count, rank, i, order);
      return {balanced, rank - balanced + static_cast<int>(splits)};
    } else {
      return {i, rank - i};
    }
  }

  struct piece {
    range_cut start;
    int from_first;
    int count;
  };

  [[nodiscard]] RAMJET_DEVICE piece locate(int tile) const {
    const range_cut from = tile == 0 ? range_cut{} : cuts[tile - 1].contents();
    const range_cut to = tile == tiles - 1 ? range_cut{a_count, b_count} : cuts[tile].contents();
    // Input that is not sorted can make cuts cross.
    const index_t count = to.first + to.second - from.first - from.second;
    return {from, static_cast<int>(lesser(greater_of<index_t>(to.first - from.first, 0), count)),
            static_cast<int>(count)};
  }

  // The whole block calls this. It ends with a barrier.
  template <class Tile, class Items>
  RAMJET_DEVICE run_pair stage(int tile, Items& items) const {
    constexpr int Threads = Tile::threads;
    const piece own = locate(tile);
    const A first = a + own.start.first;
    const B second = b + own.start.second;
    const run_pair pair{
        {Tile::place_for(0, 0, first.keys), own.from_first},
        {Tile::place_for(1, own.from_first, second.keys), own.count - own.from_first}};
    items.template stage<Threads>(pair.first.place, first, pair.first.count);
    items.template stage<Threads>(pair.second.place, second, pair.second.count);
    // A tile loads nothing while it merges, so memory would be idle for part of the time.
    constexpr int ahead = budget.prefetch_bytes / int{sizeof(Items)};
    if (ahead > 0 && hw::thread_x() == Threads - 1 && tile < tiles - ahead) {
      const piece later = locate(tile + ahead);
      cuda::prefetch(a + later.start.first, later.from_first);
      cuda::prefetch(b + later.start.second, later.count - later.from_first);
    }
    cuda::await_stage();
    return pair;
  }
};

template <class A, class B, class Out>
struct common_items {
  using key = typename decltype(shared_type<key_of<A>, key_of<B>, key_of<Out>>())::type;
  using value = typename decltype(shared_type<value_of<A>, value_of<B>, value_of<Out>>())::type;
  static constexpr int bytes = sizeof(key) + value_bytes<value>;
};

}  // namespace ramjet::detail::cuda
