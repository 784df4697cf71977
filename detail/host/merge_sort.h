// Stable sorts that only compare keys.
#pragma once

#include <ramjet/detail/host/merge.h>
#include <ramjet/detail/host/pieces.h>

#include <cuda/std/utility>

#include <atomic>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Moves the item at `from` back to `to`, and those between up by one.
RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE void move_back(const It& first, index_t from, index_t to) {
  value_t<It> item = cstd::move(*(first + from));
  for (; from > to; --from) *(first + from) = cstd::move(*(first + (from - 1)));
  *(first + to) = cstd::move(item);
}

RAMJET_EITHER_SIDE
template <class Range, class Order>
RAMJET_HOST_DEVICE void insertion_sort(const Range& range, index_t n, Order order) {
  for (index_t i = 1; i < n; ++i) {
    auto&& key = detail::item_at(range.keys, i);
    index_t place = i;
    while (place > 0 && order(key, detail::item_at(range.keys, place - 1))) --place;
    if (place == i) continue;
    host::move_back(range.keys, i, place);
    if constexpr (Range::has_values) host::move_back(range.values, i, place);
  }
}

// Merges each sorted run of `width` items with its neighbour.
RAMJET_EITHER_SIDE
template <class Backend, class From, class To, class Order>
RAMJET_HOST_DEVICE void merge_pass([[maybe_unused]] Backend backend, const From& from, index_t n,
                                   const To& to, index_t width, const Order& order) {
  const auto merge_piece = [&](index_t begin, index_t end) {
    bool meets = true;
    for (index_t start = begin - begin % (2 * width); start < end; start += 2 * width) {
      const index_t a_count = lesser(width, n - start);
      const index_t b_count = lesser(width, n - start - a_count);
      meets &= host::merge_part(from + start, a_count, from + (start + a_count), b_count,
                                greater_of(begin - start, index_t{0}),
                                lesser(end - start, a_count + b_count), to + start, order);
    }
    return meets;
  };
  if constexpr (std::same_as<Backend, parallel>) {
    std::atomic<bool> all_meet = true;
    host::for_each_piece(backend, n, [&](index_t /*piece*/, index_t begin, index_t end) {
      if (!merge_piece(begin, end)) all_meet = false;
    });
    if (all_meet) return;
  }
  // One thread loses no item, even under a comparison that is not an order.
  merge_piece(0, n);
}

// Between passes, `in_spare` says where all the items are.
RAMJET_EITHER_SIDE
template <class Backend, class Range, class Spare, class Order>
RAMJET_HOST_DEVICE void merge_sort(Backend backend, const Range& range, index_t n,
                                   const Spare& spare, const Order& order, bool& in_spare) {
  // It divides the length of every piece but the last.
  index_t width = 8;
  host::for_each_piece(backend, n, [&](index_t /*piece*/, index_t begin, index_t end) {
    for (; begin < end; begin += width)
      host::insertion_sort(range + begin, lesser(width, end - begin), order);
  });

  for (; width < n; width *= 2, in_spare = !in_spare) {
    if (in_spare) {
      host::merge_pass(backend, spare, n, range, width, order);
    } else {
      host::merge_pass(backend, range, n, spare, width, order);
    }
  }
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
