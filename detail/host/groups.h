// The engine that reduces n > 0 values by key without sorting them, if the keys are few. It hands
// `finish` each piece's partial results, in order, and returns whether it did.
#pragma once

#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/fold.h>
#include <ramjet/detail/host/pieces.h>
#include <ramjet/detail/item_at.h>
#include <ramjet/detail/natural_order.h>
#include <ramjet/detail/temporary.h>
#include <ramjet/iterator/constant_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

constexpr index_t most_gathered_keys = 1024;

// A hash table that finds the partial result which a key is adding to. It is at most an eighth
// full, since each collision is a mispredicted branch.
template <class Code>
struct group_table {
  static constexpr int slot_bits = 13;
  static constexpr int slot_count = 1 << slot_bits;

  struct group {
    Code code;
    int terms;
    index_t partial;
  };

  std::uint16_t slots[slot_count];  // 0 if free, or else a group's number
  group groups[most_gathered_keys + 1];

  // The slot that has `code`, or the free one that is to have it.
  RAMJET_HOST_DEVICE std::uint16_t& find(Code code) {
    // The high bits of a product with 2^64 over the golden ratio depend on every bit of the code.
    auto place = code * std::uint64_t{0x9e3779b97f4a7c15} >> (64 - slot_bits);
    while (slots[place] != 0 && groups[slots[place]].code != code) place = (place + 1) % slot_count;
    return slots[place];
  }
};

// Returns the number of partial results, or -1 if the keys are too many. To stay accurate, a float
// sum starts a new one after each block of terms. Moves both iterators along.
RAMJET_EITHER_SIDE
template <class Order, class Keys, class Values, class Reduction, class Acc>
RAMJET_HOST_DEVICE index_t gather_piece(Keys& keys, index_t n, Values& values, Reduction reduction,
                                        value_t<Keys>* partial_keys, Acc* partials) {
  using table_type = group_table<typename Order::code_type>;
  const serial alone;
  const auto room = detail::room_for(alone, static_cast<table_type*>(nullptr), 1);
  table_type& table = *room.data();
  memset(table.slots, 0, sizeof(table.slots));

  std::uint16_t distinct = 0;
  index_t count = 0;
  for (; n > 0; --n, ++keys) {
    const value_t<Keys> key = *keys;
    Acc item = host::take<Acc>(values);
    std::uint16_t& slot = table.find(Order::code(key));
    const bool is_new = slot == 0;
    if (is_new && distinct == most_gathered_keys) return -1;
    if (is_new) slot = ++distinct;
    auto& own = table.groups[slot];
    if (is_new || (Reduction::sums_floats && own.terms == sum_block_items)) {
      own = {Order::code(key), 1, count++};
      partial_keys[own.partial] = key;
      partials[own.partial] = item;
    } else {
      partials[own.partial] = static_cast<Acc>(reduction.op(partials[own.partial], item));
      if constexpr (Reduction::sums_floats) ++own.terms;
    }
  }
  return count;
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class Keys, class Values, radix_order Order,
          class Reduction, class Finish>
RAMJET_HOST_DEVICE bool run_gather_groups(Call& call, Keys keys, index_t n, Values values,
                                          Order /*order*/, Reduction reduction, Finish finish) {
  // Sorting so few takes no longer than clearing a table.
  if (n < most_gathered_keys / 4) return false;

  constexpr bool indexed = indexed_iterator<Keys> && indexed_iterator<Values>;
  // `seq` rounds as `host` does, by cutting the same pieces, but folds a user's operator from the
  // left.
  constexpr bool cuts = Reduction::commutes || (indexed && std::derived_from<Call, parallel>);
  // Long enough that a piece's partial results are few beside its items.
  const index_t piece_length = cuts ? lesser(n, piece_items(n, 32 * most_gathered_keys, 256)) : n;
  const index_t pieces = ceil_div(n, piece_length);
  const index_t most =
      most_gathered_keys + (Reduction::sums_floats ? piece_length / sum_block_items : 0);

  Values first_value = values;
  const auto any_key = ramjet::make_constant_iterator<value_t<Keys>>(*keys);
  const auto any_total =
      ramjet::make_constant_iterator(host::take<typename Reduction::accumulator>(first_value));
  const auto partial_keys = detail::room_for(call, any_key, pieces * most);
  const auto partials = detail::room_for(call, any_total, pieces * most);
  const auto counts = detail::room_for(call, &n, pieces);
  const auto gather = [&](index_t piece, index_t begin, index_t end) {
    Keys own_keys = indexed ? detail::advanced(keys, begin) : keys;
    Values own_values = indexed ? detail::advanced(values, begin) : values;
    counts.data()[piece] = host::gather_piece<Order>(own_keys, end - begin, own_values, reduction,
                                                     partial_keys.data() + piece * most,
                                                     partials.data() + piece * most);
    if constexpr (!indexed) {
      keys = own_keys;
      values = own_values;
    }
  };
  host::for_each_piece(indexed ? host::threads_of(call) : one_thread(), n, piece_length, gather);

  index_t total = 0;
  for (index_t piece = 0; piece < pieces; ++piece) {
    const index_t count = counts.data()[piece];
    if (count < 0) return false;
    host::run_copy(serial{}, partial_keys.data() + piece * most, count,
                   partial_keys.data() + total);
    host::run_copy(serial{}, partials.data() + piece * most, count, partials.data() + total);
    total += count;
  }
  finish(partial_keys.data(), partials.data(), total);
  return true;
}

// Keys that have no code cannot be hashed.
template <std::derived_from<serial> Call, class Keys, class Values, class Order, class Reduction,
          class Finish>
RAMJET_HOST_DEVICE bool run_gather_groups(Call& /*call*/, const Keys& /*keys*/, index_t /*n*/,
                                          const Values& /*values*/, const Order& /*order*/,
                                          const Reduction& /*reduction*/, const Finish& /*finish*/)
  requires(!radix_order<Order>)
{
  return false;
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
