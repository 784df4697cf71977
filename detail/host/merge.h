// The engine for merges. Its two ranges are not both empty.
#pragma once

#include <ramjet/detail/host/rhythm.h>
#include <ramjet/detail/host/unbranched.h>
#include <ramjet/detail/merge_cuts.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

// Merges until a count is 0, and moves all that it is given along.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_INLINE RAMJET_HOST_DEVICE turns merge_until_end(A& a, index_t& a_count, B& b,
                                                       index_t& b_count, Out& out, Order& order) {
  turns taken;
  for (bool more = a_count > 0 && b_count > 0; more;) {
    if (order(detail::item_of(b.keys), detail::item_of(a.keys))) {
      host::pass_item(b, out);
      taken.add(1);
      more = --b_count > 0;
    } else {
      host::pass_item(a, out);
      taken.add(0);
      more = --a_count > 0;
    }
  }
  return taken;
}

// Takes each item once, whatever the comparison says. Moves `out` along.
RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE void merge_in_order(A a, index_t a_count, B b, index_t b_count, Out& out,
                                       Order& order) {
  host::merge_until_end(a, a_count, b, b_count, out, order);
  host::pass_items(a, a_count, out);
  host::pass_items(b, b_count, out);
}

// What is left of a merge: items [i, a_last] and [j, b_last].
struct merge_span {
  index_t i;
  index_t a_last;
  index_t j;
  index_t b_last;

  [[nodiscard]] index_t a_count() const { return a_last + 1 - i; }
  [[nodiscard]] index_t b_count() const { return b_last + 1 - j; }
};

// With no branch, each step waits for the one before. So this works from both ends at once, and
// on both halves of a long merge.
template <class A, class B, class Out, class Order>
class merger {
 public:
  [[gnu::noinline]] static void run(A a, index_t a_count, B b, index_t b_count, Out out,
                                    Order order) {
    merger self{a, b, out, order};
    merge_span whole[2] = {{0, a_count - 1, 0, b_count - 1}, {}};
    merge_span left[2] = {whole[0], {}};
    int parts = 1;
    if (lesser(a_count, b_count) >= 64) {
      const index_t rank = (a_count + b_count) / 2;
      const index_t i = detail::merge_cut(key_reader<A>{a.keys}, a_count, key_reader<B>{b.keys},
                                          b_count, rank, order);
      merge_span first = whole[0] = {0, i - 1, 0, rank - i - 1};
      merge_span second = whole[1] = {i, a_count - 1, rank - i, b_count - 1};
      rhythm paces[2];
      for (index_t steps = 0;
           (steps = lesser(self.ready(first, paces[0]), self.ready(second, paces[1]))) > 0;) {
        for (; steps > 0; --steps) {
          self.step(first);
          self.step(second);
        }
      }
      left[0] = first;
      left[1] = second;
      parts = 2;
    }
    for (int part = 0; part < parts; ++part) self.finish(left[part], whole[part]);
  }

  A a;
  B b;
  Out out;
  Order order;

 private:
  bool second_leads(index_t i, index_t j) {
    return order(detail::item_of(b.keys + j), detail::item_of(a.keys + i));
  }

  // Does any rounds that come from one range alone, or have a rhythm. Returns how many steps may
  // follow.
  index_t ready(merge_span& span, rhythm& pace) {
    auto& [i, a_last, j, b_last] = span;
    for (;;) {
      const index_t a_items = lesser(span.a_count(), round_items);
      const index_t b_items = lesser(span.b_count(), round_items);
      if (lesser(a_items, b_items) <= 0 || greater_of(a_items, b_items) < 8)
        return lesser(a_items, b_items);
      if (a_items >= 8 && !second_leads(i + a_items - 1, j)) {
        host::copy_keyed(a + i, a_items, out + (i + j));
        i += a_items;
      } else if (b_items >= 8 && second_leads(i, j + b_items - 1)) {
        host::copy_keyed(b + j, b_items, out + (i + j));
        j += b_items;
      } else if (pace.wants_branches()) {
        pace.observe(branch(span, a_items, b_items));
      } else {
        return lesser(a_items, b_items);
      }
    }
  }

  // Until so many items of one range are done.
  [[gnu::noinline]] turns branch(merge_span& span, index_t a_items, index_t b_items) {
    host::read_ahead<round_items>(a.keys + span.i);
    host::read_ahead<round_items>(b.keys + span.j);
    Out to = out + (span.i + span.j);
    A a_next = a + span.i;
    B b_next = b + span.j;
    span.i += a_items;
    span.j += b_items;
    const turns taken = host::merge_until_end(a_next, a_items, b_next, b_items, to, order);
    span.i -= a_items;
    span.j -= b_items;
    return taken;
  }

  void step(merge_span& span) {
    auto& [i, a_last, j, b_last] = span;
    const index_t front = host::opaque(index_t{second_leads(i, j)});
    host::copy_either<true>(front, a, i, b, j, out, i + j);
    i += 1 - front;
    j += front;
    const index_t back = host::opaque(index_t{!second_leads(a_last, b_last)});
    host::copy_either<true>(back, a, a_last, b, b_last, out, a_last + b_last + 1);
    a_last -= 1 - back;
    b_last -= back;
  }

  void finish(merge_span span, const merge_span& whole) {
    rhythm pace;
    for (index_t steps = 0; (steps = ready(span, pace)) > 0;) {
      for (; steps > 0; --steps) step(span);
    }
    // Both ends took some item, as they may if the ranges are not sorted.
    if (span.a_count() < 0 || span.b_count() < 0) span = whole;
    Out rest = out + (span.i + span.j);
    host::merge_in_order(a + span.i, span.a_count(), b + span.j, span.b_count(), rest, order);
  }
};

// A key that owns memory is slow to compare, so guessing the answer beats waiting for it.
template <class Range>
concept plain_keyed = std::is_trivially_destructible_v<value_t<typename Range::key_iterator>>;

RAMJET_EITHER_SIDE
template <class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE void merge_ranges(const A& a, index_t a_count, const B& b, index_t b_count,
                                     Out out, Order order) {
  if constexpr (plain_keyed<A> && plain_keyed<B> && on_cpu) {
    auto less = host::unbranched(order);
    merger<A, B, Out, decltype(less)>::run(a, a_count, b, b_count, out, less);
  } else {
    host::merge_in_order(a, a_count, b, b_count, out, order);
  }
}

// A part of a merge takes items [from, until) of the first range.
struct merged_part {
  index_t from;
  index_t until;
};

// Writes items [begin, end) of the merge that starts at `out`, and no others.
template <class A, class B, class Out, class Order>
merged_part merge_part(const A& a, index_t a_count, const B& b, index_t b_count, index_t begin,
                       index_t end, const Out& out, Order order) {
  index_t cuts[] = {begin, end};
  for (index_t& cut : cuts) {
    cut = detail::merge_cut(key_reader<A>{a.keys}, a_count, key_reader<B>{b.keys}, b_count, cut,
                            order);
  }
  const index_t i = cuts[0];
  const auto taken = detail::clamp<index_t>(cuts[1] - i, 0, end - begin);
  host::merge_ranges(a + i, taken, b + (begin - i), end - begin - taken, out + begin, order);
  return {i, i + taken};
}

template <class A, class B, class Out, class Order>
void merge_pieces(parallel backend, const A& a, index_t a_count, const B& b, index_t b_count,
                  const Out& out, const Order& order) {
  const index_t n = a_count + b_count;
  host::for_each_piece(backend, n, piece_items(n, most_branched_items, 512),
                       [&](index_t /*piece*/, index_t begin, index_t end) {
                         host::merge_part(a, a_count, b, b_count, begin, end, out, order);
                       });
}

// An output that is not indexed is moved along.
RAMJET_EITHER_SIDE
template <std::derived_from<serial> Call, class A, class B, class Out, class Order>
RAMJET_HOST_DEVICE void run_merge([[maybe_unused]] const Call& call, A a, index_t a_count, B b,
                                  index_t b_count, Out& out, Order order) {
  if constexpr (indexed_keyed<A> && indexed_keyed<B> && indexed_keyed<Out> && on_cpu) {
    // It has no picks to write, so it gains sooner than a set operation does.
    if (a_count + b_count > most_branched_items / 2)
      return host::merge_pieces(host::threads_of(call), a, a_count, b, b_count, out, order);
  }
  host::merge_in_order(a, a_count, b, b_count, out, order);
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
