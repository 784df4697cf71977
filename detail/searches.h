// The kinds of search in a sorted range. Each has:
//   passes(item, needle)                whether the answer lies after that item
//   result(items, n, position, needle)  the answer, from the first position that does not pass
#pragma once

#include <ramjet/detail/item_at.h>
#include <ramjet/detail/search.h>
#include <ramjet/pair.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// One whole search, by one thread.
RAMJET_EITHER_SIDE
template <class Items, class Needle, class Search>
RAMJET_HOST_DEVICE typename Search::answer search_for(const Items& items, index_t n, Needle& needle,
                                                      Search& search) {
  // Stepping from the last item that passed takes a forward iterator n steps in all.
  Items passed = items;
  index_t passed_at = 0;
  const index_t position = detail::first_where(index_t{0}, n, [&](index_t i) {
    const Items probe = detail::advanced(passed, i - passed_at);
    auto&& item = detail::item_of(probe);
    if (!search.passes(item, needle)) return true;
    if constexpr (!indexed_iterator<Items>) {
      passed = probe;
      passed_at = i;
    }
    return false;
  });
  return search.result(items, n, position, needle);
}

template <class Items, class Search>
struct search_in {
  Items items;
  index_t n;
  Search search;

  RAMJET_EITHER_SIDE
  template <class Needle>
  RAMJET_HOST_DEVICE typename Search::answer operator()(Needle needle) {
    return detail::search_for(items, n, needle, search);
  }
};

template <class Order, bool PassesTies>
struct bound_search {
  using answer = index_t;
  Order order;

  RAMJET_EITHER_SIDE
  template <class Item, class Needle>
  RAMJET_HOST_DEVICE bool passes(Item& item, Needle& needle) {
    if constexpr (PassesTies) {
      return !order(needle, item);
    } else {
      return order(item, needle);
    }
  }

  template <class Items, class Needle>
  RAMJET_HOST_DEVICE static answer result(const Items& /*items*/, index_t /*n*/, index_t position,
                                          Needle& /*needle*/) {
    return position;
  }
};

template <class Order>
struct lower_search : bound_search<Order, false> {};

template <class Order>
struct upper_search : bound_search<Order, true> {};

template <class Order>
struct presence_search : bound_search<Order, false> {
  using answer = bool;

  RAMJET_EITHER_SIDE
  template <class Items, class Needle>
  RAMJET_HOST_DEVICE answer result(const Items& items, index_t n, index_t position,
                                   Needle& needle) {
    return position < n && !this->order(needle, detail::item_at(items, position));
  }
};

template <class Order>
struct range_search : bound_search<Order, false> {
  using answer = pair<index_t, index_t>;

  RAMJET_EITHER_SIDE
  template <class Items, class Needle>
  RAMJET_HOST_DEVICE answer result(const Items& items, index_t n, index_t position,
                                   Needle& needle) {
    const Items rest = detail::advanced(items, position);
    const index_t ties = detail::gallop(
        n - position, [&](index_t i) { return !this->order(needle, detail::item_at(rest, i)); });
    return {position, position + ties};
  }
};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
