// Reducing one of many segments, whose lengths no processor can predict.
#pragma once

#include <ramjet/detail/host/fold.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Reading these items has no effect, so a segment may read its neighbour's.
template <class Reduction, class It>
concept sums_array = sums_in_packs<Reduction> && std::is_pointer_v<It> &&
                     std::same_as<value_t<It>, typename Reduction::accumulator>;

// Whether few of these segments would outgrow `short_lanes`.
RAMJET_HOST_DEVICE constexpr bool are_short(index_t segments, index_t items) {
  return 2 * (items - segments) <= 3 * segments;
}

constexpr int short_lanes = 4;

// Row n keeps the first n lanes, and turns the rest into no_addend.
template <class T>
struct lane_masks {
  using word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

  struct alignas(16) row {
    word kept[sum_lanes];
    word sign[sum_lanes];
  } rows[sum_lanes + 1] = {};

  constexpr lane_masks() {
    for (int n = 0; n <= sum_lanes; ++n) {
      for (int i = 0; i < sum_lanes; ++i) {
        rows[n].kept[i] = i < n ? ~word{} : 0;
        rows[n].sign[i] = i < n ? 0 : std::bit_cast<word>(-T());
      }
    }
  }
};

// Reads the pack at `lane`, with no addend in the lanes from n on.
template <class T>
RAMJET_INLINE RAMJET_HOST_DEVICE auto read_masked(const T*& items, int lane, index_t n) {
  const auto all = packs<T>::read(items);
#if defined(__CUDA_ARCH__)
  return lane < n ? all : packs<T>::none();
#else
  static constexpr lane_masks<T> masks;
  using words = typename pack_of<typename lane_masks<T>::word>::type;
  words kept;
  words sign{};
  memcpy(&kept, &masks.rows[n].kept[lane], sizeof kept);
  if constexpr (std::floating_point<T>) memcpy(&sign, &masks.rows[n].sign[lane], sizeof sign);
  const words bits = (std::bit_cast<words>(all) & kept) | sign;
  return std::bit_cast<typename packs<T>::pack>(bits);
#endif
}

// Sums 0 < n <= `Most` items, of which `Lanes` can be read whatever n is. Lanes that are masked out
// change nothing, so neither does their number.
template <index_t Most, int Lanes = lesser<index_t>(Most, sum_lanes), class T>
RAMJET_INLINE RAMJET_HOST_DEVICE T masked_sum(const T* items, index_t n) {
  using P = packs<T>;
  const index_t head = Most == Lanes ? n : ((n - 1) & (Lanes - 1)) + 1;
  const T* rest = items + head;
  const T* const end = items + n;
  typename P::pack lanes[Lanes / P::width];
  RAMJET_UNROLL_ON_CPU(8)
  for (int i = 0; i < Lanes / P::width; ++i)
    lanes[i] = host::read_masked(items, i * P::width, head);
  while (rest != end) {
    host::read_ahead<Lanes>(rest);
    RAMJET_UNROLL_ON_CPU(8)
    for (int i = 0; i < Lanes / P::width; ++i) lanes[i] += P::read(rest);
  }
  return P::sum(lanes);
}

template <class T, class Reduction>
RAMJET_OUT_OF_LINE RAMJET_HOST_DEVICE T sum_any_segment(const T* items, index_t n, index_t readable,
                                                        Reduction reduction) {
  if (n > sum_block_items) return host::fold_items(items, n, reduction);
  T padded[sum_lanes];
  if (readable < sum_lanes) {
    for (int i = 0; i < sum_lanes; ++i) padded[i] = items[i < n ? i : 0];
    items = padded;
  }
  return host::masked_sum<sum_block_items>(items, n);
}

// As `fold`, for too few items to gain from lanes.
RAMJET_EITHER_SIDE
template <class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_INLINE RAMJET_HOST_DEVICE Acc fold_few(It& it, index_t n, Reduction& reduction) {
  if constexpr (Reduction::seeded && !reorders<Reduction>) {
    return host::fold_left(reduction.seed, it, n, reduction.op);
  } else {
    return host::seeded(reduction, host::fold_left(host::take<Acc>(it), it, n - 1, reduction.op));
  }
}

// As `fold`, where `readable` items from `it` on may be read. A loop's end would be mispredicted
// for each segment, so it adds whole vectors with the rest masked out. `Short` says that the
// segments are_short(), which changes no result.
RAMJET_EITHER_SIDE
template <bool Short, class It, class Reduction, class Acc = typename Reduction::accumulator>
RAMJET_INLINE RAMJET_HOST_DEVICE Acc fold_segment(It& it, index_t n,
                                                  [[maybe_unused]] index_t readable,
                                                  Reduction& reduction) {
  if constexpr (sums_array<Reduction, It>) {
    const Acc* const items = it;
    it += n;
    constexpr index_t most = Short ? short_lanes : sum_block_items;
    if (n <= most && readable >= sum_lanes) [[likely]]
      return host::seeded(reduction, host::masked_sum<most>(items, n));
    return host::seeded(reduction, host::sum_any_segment(items, n, readable, reduction));
  } else {
    constexpr index_t least_for_lanes = rounds<Reduction> ? sum_lanes : block_items;
    constexpr bool has_lanes = reorders<Reduction> || picks_floats<Reduction>;
    if (has_lanes && n >= least_for_lanes) return host::fold(it, n, reduction);
    return host::fold_few(it, n, reduction);
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
