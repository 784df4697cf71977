// What the engines for sorted ranges take: keys, and perhaps a value that goes with each.
#pragma once

#include <ramjet/detail/iterator_traits.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// Stands for the values of a call that has only keys.
struct no_values {
  static constexpr unsigned touches = memory::none;

  RAMJET_HOST_DEVICE no_values operator+(index_t /*steps*/) const { return {}; }
};

template <class Keys, class Values = no_values>
struct keyed {
  using key_iterator = Keys;
  using value_iterator = Values;
  static constexpr bool has_values = !std::same_as<Values, no_values>;

  Keys keys;
  Values values;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE keyed operator+(index_t steps) const { return {keys + steps, values + steps}; }
};

RAMJET_EITHER_SIDE
template <class Keys, class Values = no_values>
RAMJET_HOST_DEVICE keyed<Keys, Values> make_keyed(const Keys& keys, const Values& values = {}) {
  return {keys, values};
}

// Stands for the source of a sort whose items are in its range already.
struct in_place {};

// A set operation pairs the k-th copy of a key in its first range with the k-th in its second. This
// says what it writes. A pair is written as its item of the first range.
struct set_rule {
  bool first_alone;
  bool second_alone;
  bool pairs;
};

}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
