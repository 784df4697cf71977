// A stable sort by the digits of the keys' codes, from the lowest.
#pragma once

#include <ramjet/detail/host/keyed.h>
#include <ramjet/detail/host/pieces.h>
#include <ramjet/detail/temporary.h>

#include <cuda/std/utility>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

constexpr int digit_values = 256;

// What is known of the keys in one piece.
struct radix_tally {
  index_t places[digit_values];  // how many have each digit, and then where the next of them goes
  std::uint64_t varying;         // the bits in which some code differs from the range's first
};

RAMJET_EITHER_SIDE
template <class Order, class Backend, class From, class To>
RAMJET_HOST_DEVICE void radix_pass(Backend backend, const From& from, index_t n, const To& to,
                                   int shift, radix_tally* tallies, index_t pieces) {
  const auto digit_at = [&](index_t i) {
    return (Order::code(detail::item_at(from.keys, i)) >> shift) % digit_values;
  };
  host::for_each_piece(backend, n, [&](index_t piece, index_t begin, index_t end) {
    auto& counts = tallies[piece].places;
    for (index_t& count : counts) count = 0;
    for (index_t i = begin; i < end; ++i) ++counts[digit_at(i)];
  });

  index_t before = 0;
  for (int digit = 0; digit < digit_values; ++digit) {
    for (index_t piece = 0; piece < pieces; ++piece)
      before += cstd::exchange(tallies[piece].places[digit], before);
  }

  host::for_each_piece(backend, n, [&](index_t piece, index_t begin, index_t end) {
    From next = from + begin;
    for (index_t i = begin; i < end; ++i) {
      To place = to + tallies[piece].places[digit_at(i)]++;
      host::pass_item(next, place);
    }
  });
}

// Returns whether the result is in `spare`. A digit that is the same in all keys takes no pass.
RAMJET_EITHER_SIDE
template <class Order, class Backend, class Range, class Spare>
RAMJET_HOST_DEVICE bool radix_sort(Backend backend, const Range& range, index_t n,
                                   const Spare& spare) {
  const index_t pieces = ceil_div(n, host::piece_items(backend, n));
  const auto room = detail::room_for(backend, static_cast<radix_tally*>(nullptr), pieces);
  radix_tally* const tallies = room.data();

  const auto first_code = Order::code(detail::item_of(range.keys));
  host::for_each_piece(backend, n, [&](index_t piece, index_t begin, index_t end) {
    typename Order::code_type bits = 0;
    for (index_t i = begin; i < end; ++i)
      bits |= Order::code(detail::item_at(range.keys, i)) ^ first_code;
    tallies[piece].varying = bits;
  });
  std::uint64_t varying = 0;
  for (index_t piece = 0; piece < pieces; ++piece) varying |= tallies[piece].varying;

  bool in_spare = false;
  for (int shift = 0; shift < 8 * Order::digits; shift += 8) {
    if ((varying >> shift) % digit_values == 0) continue;
    if (in_spare) {
      host::radix_pass<Order>(backend, spare, n, range, shift, tallies, pieces);
    } else {
      host::radix_pass<Order>(backend, range, n, spare, shift, tallies, pieces);
    }
    in_spare = !in_spare;
  }
  return in_spare;
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
