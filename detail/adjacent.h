// An iterator over what a functor makes of each item and the one before it.
#pragma once

#include <ramjet/detail/iterator_base.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// An iterator that remembers where it was, since not every one can go back.
template <class It>
struct trailed {
  It it;
  It before;
  index_t steps;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void operator++() {
    before = it;
    ++it;
    ++steps;
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void operator+=(index_t n) {
    it += n;
    steps += n;
    before = it + (steps > 0 ? -1 : 0);
  }

  RAMJET_HOST_DEVICE index_t operator-(const trailed& other) const { return steps - other.steps; }
  RAMJET_HOST_DEVICE bool operator==(const trailed& other) const { return steps == other.steps; }
};

// Item i is f(it[i - 1], it[i]), and item 0 is f.first(it[0]).
template <class It, class F>
class adjacent_iterator
    : public iterator_base<adjacent_iterator<It, F>, trailed<It>, typename F::result,
                           typename F::result, typename position_category<It>::type> {
 public:
  static constexpr unsigned touches = memory_of<It>;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE adjacent_iterator(const It& first, const F& f)
      : adjacent_iterator::iterator_base({first, first, 0}), box_{f} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE typename F::result operator*() const {
    value_t<It> item = *base();
    if (steps() == 0) return box_.f.first(item);
    value_t<It> previous = *before();
    return box_.f(previous, item);
  }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_.it; }
  RAMJET_HOST_DEVICE const It& before() const { return this->position_.before; }
  RAMJET_HOST_DEVICE index_t steps() const { return this->position_.steps; }
  RAMJET_HOST_DEVICE F& functor() const { return box_.f; }

  // Only the start of a range is ever lowered.
  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto it = detail::lower(base(), visitor);
    return adjacent_iterator<decltype(it), F>(it, box_.f);
  }

 private:
  functor_box<F> box_;
};

// test(before, item), or test(item, before) if `Backwards`. For the first item it is `First`.
template <bool First, bool Backwards, class Test>
struct neighbour_test {
  using result = bool;
  Test test;

  template <class T>
  RAMJET_HOST_DEVICE static bool first(const T& /*item*/) {
    return First;
  }

  RAMJET_EITHER_SIDE
  template <class T>
  RAMJET_HOST_DEVICE bool operator()(T& before, T& item) {
    return Backwards ? test(item, before) : test(before, item);
  }
};

RAMJET_EITHER_SIDE
template <bool First, bool Backwards = false, class It, class Test>
RAMJET_HOST_DEVICE auto neighbours_tested(const It& first, const Test& test) {
  return adjacent_iterator<It, neighbour_test<First, Backwards, Test>>(first, {test});
}

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
