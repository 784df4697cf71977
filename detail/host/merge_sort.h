// A stable sort that only compares keys. Threads sort blocks within their own caches, and then
// share each pass of merges.
#pragma once

#include <ramjet/detail/host/insertion_sort.h>
#include <ramjet/detail/host/merge.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

constexpr index_t first_run_items = 8;
constexpr index_t least_block_items = 512;
constexpr index_t most_block_items = 1 << 16;

// Merges each sorted run of `width` items with its neighbour, on threads that take equal parts of
// the output. Returns whether the parts meet, as they do if the comparison is an order.
template <class From, class To, class Order>
bool share_merge_pass(parallel backend, const From& from, index_t n, const To& to, index_t width,
                      const Order& order) {
  constexpr index_t most_pieces = 256;
  const index_t piece = piece_items(n, least_block_items, most_pieces);
  merged_part parts[most_pieces];
  host::for_each_piece(backend, n, piece, [&](index_t p, index_t begin, index_t end) {
    // Both are powers of two, so a piece is whole merges or a part of one.
    for (index_t start = begin - begin % (2 * width); start < end; start += 2 * width) {
      const index_t a_count = lesser(width, n - start);
      const index_t b_count = lesser(width, n - start - a_count);
      parts[p] = host::merge_part(from + start, a_count, from + (start + a_count), b_count,
                                  greater_of<index_t>(begin - start, 0),
                                  lesser(end - start, a_count + b_count), to + start, order);
    }
  });
  for (index_t p = 0; p * piece < n; ++p) {
    const index_t end = lesser((p + 1) * piece, n);
    const index_t start = (end - 1) - (end - 1) % (2 * width);
    const bool is_last = end == n || end == start + 2 * width;
    if (parts[p].until != (is_last ? lesser(width, n - start) : parts[p + 1].from)) return false;
  }
  return true;
}

RAMJET_EITHER_SIDE
template <class From, class To, class Order>
RAMJET_HOST_DEVICE void merge_pass([[maybe_unused]] parallel backend, const From& from, index_t n,
                                   const To& to, index_t width, [[maybe_unused]] bool in_parts,
                                   Order order) {
  if constexpr (on_cpu) {
    if (in_parts && host::share_merge_pass(backend, from, n, to, width, order)) return;
  }
  // Whole merges lose no item, even under a comparison that is not an order.
  for (index_t start = 0; start < n; start += 2 * width) {
    const index_t a_count = lesser(width, n - start);
    const index_t b_count = lesser(width, n - start - a_count);
    const From b = from + (start + a_count);
    if (b_count == 0 || !order(detail::item_of(b.keys), detail::item_of(b.keys + -1))) {
      host::copy_keyed(from + start, a_count + b_count, to + start);
    } else {
      host::merge_ranges(from + start, a_count, b, b_count, to + start, order);
    }
  }
}

// Merges runs of `width` items into one. All the items end in `range`, even if a comparison throws.
RAMJET_EITHER_SIDE
template <class Range, class Spare, class Order>
RAMJET_HOST_DEVICE void merge_runs(parallel backend, const Range& range, index_t n,
                                   const Spare& spare, index_t width, const Order& order) {
  // Even one thread cuts the same parts, so that a faulty comparison gives it the same result.
  const bool in_parts = width > first_run_items;
  for (; width < n; width *= 4) {
    host::merge_pass(backend, range, n, spare, width, in_parts, order);
    if (2 * width >= n) return host::copy_keyed(backend, spare, n, range);
#if defined(__CUDA_ARCH__)
    host::merge_pass(backend, spare, n, range, 2 * width, in_parts, order);
#else
    try {
      host::merge_pass(backend, spare, n, range, 2 * width, in_parts, order);
    } catch (...) {
      host::copy_keyed(spare, n, range);
      throw;
    }
#endif
  }
}

RAMJET_EITHER_SIDE
template <class Range, class Spare, class Order>
RAMJET_HOST_DEVICE void merge_sort(parallel backend, const Range& range, index_t n,
                                   const Spare& spare, const Order& order) {
  constexpr index_t run = first_run_items;
  constexpr index_t most_alone = 4 * least_block_items;
  const index_t block =
      n <= most_alone ? most_alone
                      : lesser(piece_items(n, least_block_items, 128), index_t{most_block_items});
  host::for_each_piece(backend, n, block, [&](index_t /*piece*/, index_t begin, index_t end) {
    for (index_t i = begin; i < end; i += run)
      host::insertion_sort(range + i, lesser(end - i, index_t{run}), order);
    host::merge_runs(one_thread(), range + begin, end - begin, spare + begin, run, order);
  });
  host::merge_runs(backend, range, n, spare, block, order);
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
