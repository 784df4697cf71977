// The engine for selections. It takes n > 0 flagged items, and returns how many are chosen.
#pragma once

#include <ramjet/detail/flagged.h>
#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/relay.h>
#include <ramjet/detail/host/shelf.h>

#include <optional>

namespace ramjet::detail::host {

template <class Out>
concept indexed_output = indexed_iterator<Out> || std::same_as<Out, no_output>;

// Deals items onto two shelves. The second stays empty unless it `KeepsOthers`.
template <class T, bool KeepsOthers>
struct dealer {
  shelf<T> chosen;
  shelf<T> others;

  void deal(const T& item, int is_chosen) {
    chosen.push_back_if(item, is_chosen);
    if constexpr (KeepsOthers) others.push_back_if(item, 1 - is_chosen);
  }

  // Moves `in` past n items. Flags pay only for items that vectors can test, and with one shelf
  // only where few or nearly all are chosen. Each block is taken to be like the last.
  template <class In>
  void deal_items(In& in, index_t n) {
    if constexpr (light_item<T>) {
      for (bool mixed = !KeepsOthers; n >= block_items; n -= block_items) {
        host::read_ahead<block_items>(in);
        const index_t before = chosen.size();
        mixed || sizeof(T) > 8 ? deal_singly(in, block_items) : deal_block(in);
        const index_t count = chosen.size() - before;
        mixed = !KeepsOthers && !is_few(count) && !is_nearly_all(count);
      }
    }
    deal_singly(in, n);
  }

  static bool is_few(index_t count) { return !KeepsOthers && count <= block_items / 6; }
  static bool is_nearly_all(index_t count) { return count >= block_items - 3; }

  template <class In>
  RAMJET_INLINE void deal_singly(In& in, index_t n) {
    RAMJET_UNROLL_ON_CPU(8)
    for (; n > 0; --n, ++in) {
      flagged<T> next = *in;
      deal(next.item, static_cast<int>(next.chosen));
    }
  }

  template <class In>
  void deal_block(In& in) {
    uninitialized<T, block_items> items;
    mask wanted = host::mask_where([&](int i) {
      flagged<T> next = *in;
      ++in;
      ::new (&items[i]) T(next.item);
      return next.chosen;
    });
    const int count = count_bits(wanted);
    if (is_nearly_all(count)) {
      int next = 0;
      host::for_each_bit(~wanted, [&](int i) {
        chosen.append(items.data() + next, i - next);
        if constexpr (KeepsOthers) others.push_back(items[i]);
        next = i + 1;
      });
      chosen.append(items.data() + next, block_items - next);
    } else if (is_few(count)) {
      host::for_each_bit(wanted, [&](int i) { chosen.push_back(items[i]); });
    } else {
      RAMJET_UNROLL_ON_CPU(8)
      for (int i = 0; i < block_items; ++i, wanted >>= 1)
        deal(items[i], static_cast<int>(wanted & 1));
    }
  }
};

// How many items are too near the start of a range for past_start.
template <class In>
constexpr index_t odd_items = instance_of<In, adjacent_iterator> ? 1 : 0;

// A few blocks at a time go by way of the stack. It moves the outputs along.
template <class In, class Chosen, class Others>
index_t select_blocks(In in, index_t n, Chosen& out, [[maybe_unused]] Others& others) {
  using T = decltype(value_t<In>::item);
  constexpr bool keeps_others = !std::same_as<Others, no_output>;
  constexpr index_t most = sizeof(T) <= 8 ? 16 * block_items : 4 * block_items;
  index_t chosen = 0;
  while (n > 0) {
    uninitialized<T, most> room[keeps_others ? 2 : 1];
    dealer<T, keeps_others> items{shelf<T>(room[0].data()), shelf<T>(room[keeps_others].data())};
    const index_t count = lesser(n, most);
    items.deal_items(in, count);
    n -= count;
    chosen += items.chosen.size();
    out = run_copy(serial{}, items.chosen.data(), items.chosen.size(), out);
    if constexpr (keeps_others)
      others = run_copy(serial{}, items.others.data(), items.others.size(), others);
  }
  return chosen;
}

// This form moves the outputs along.
RAMJET_EITHER_SIDE
template <class In, class Chosen, class Others>
RAMJET_HOST_DEVICE index_t run_select(serial /*backend*/, In in, index_t n, Chosen& out,
                                      [[maybe_unused]] Others& others) {
  constexpr bool in_blocks = light_item<decltype(value_t<In>::item)>;
  index_t chosen = 0;
  for (index_t singly = in_blocks && n >= block_items ? odd_items<In> : n; singly > 0;
       --singly, --n, ++in) {
    const value_t<In> next = *in;
    if (next.chosen) {
      *out = next.item;
      ++out;
      ++chosen;
    } else if constexpr (!std::same_as<Others, no_output>) {
      *others = next.item;
      ++others;
    }
  }
  if constexpr (in_blocks) chosen += host::select_blocks(host::past_start(in), n, out, others);
  return chosen;
}

// All that a tile writes over has been read by its turn, but for its own last item, with which the
// next tile may compare its first. So the next tile is left to write that place.
template <indexed_iterator In, indexed_iterator Chosen, indexed_output Others>
index_t run_select(parallel backend, In in, index_t n, Chosen& out, Others& others) {
  using T = decltype(value_t<In>::item);
  constexpr bool keeps_others = !std::same_as<Others, no_output>;
  if (n <= least_task_items) return run_select(serial{}, in, n, out, others);

  struct progress {
    index_t chosen = 0;
    std::optional<T> left_over;
  };
  const bool streams = outgrows_caches<Chosen>(n);
  relay<progress> tiles(n, tile_items<T>, {});
  constexpr int shelves = keeps_others ? 2 : 1;
  const auto rooms = std::make_unique_for_overwrite<tile_room<T>[]>(shelves * team_size(backend));
  const auto work = [&](int member) {
    tiles.take_tiles([&](index_t begin, index_t end) {
      dealer<T, keeps_others> items{shelf<T>(rooms[shelves * member].data()),
                                    shelf<T>(rooms[shelves * member + shelves - 1].data())};
      In first = in + begin;
      if constexpr (odd_items<In> != 0) items.deal_items(first, 1);
      auto rest = host::past_start(first);
      items.deal_items(rest, end - begin - odd_items<In>);

      index_t count = items.chosen.size();
      const index_t before = tiles.in_turn(begin, [&](progress& so_far) {
        const index_t earlier = std::exchange(so_far.chosen, so_far.chosen + count);
        if constexpr (odd_items<In> != 0) {
          if (so_far.left_over) *(out + (begin - 1)) = *so_far.left_over;
          so_far.left_over.reset();
          if (so_far.chosen == end && end < n) so_far.left_over = items.chosen.data()[--count];
        }
        return earlier;
      });
      host::write_part(items.chosen.data(), count, out + before, streams);
      if constexpr (keeps_others)
        host::write_part(items.others.data(), items.others.size(), others + (begin - before),
                         streams);
    });
  };
  return tiles.run(backend, work).chosen;
}

}  // namespace ramjet::detail::host
