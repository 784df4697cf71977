// The ways in which a range can be divided into segments. checked_by(call) passes any iterator
// through call.argument().
#pragma once

#include <ramjet/detail/dispatch.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

struct one_segment {
  template <class Call>
  RAMJET_HOST_DEVICE one_segment checked_by(Call& /*call*/) const {
    return *this;
  }
};

// A segment goes on while `equal` holds of neighbouring keys.
template <class Keys, class Equal>
struct equal_keys {
  Keys keys;
  Equal equal;

  RAMJET_EITHER_SIDE
  template <class Call>
  RAMJET_HOST_DEVICE auto checked_by(Call& call) const {
    auto lowered = call.argument("keys_first", keys);
    return equal_keys<decltype(lowered), Equal>{lowered, equal};
  }
};

// In the next two, segment i has the items from (*this)[i] up to (*this)[i + 1].

struct equal_rows {
  index_t count;
  index_t cols;

  RAMJET_HOST_DEVICE index_t operator[](index_t row) const { return row * cols; }

  template <class Call>
  RAMJET_HOST_DEVICE equal_rows checked_by(Call& /*call*/) const {
    return *this;
  }
};

// An engine checks these before it writes anything.
template <class Offsets>
struct between_offsets {
  Offsets offsets;
  index_t count;
  index_t limit;  // the highest that an offset may be

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE index_t operator[](index_t i) const {
    const value_t<Offsets> offset = *(offsets + i);
    return static_cast<index_t>(offset);
  }

  RAMJET_HOST_DEVICE bool ends_are_sound() const {
    const index_t first = (*this)[0];
    const index_t last = (*this)[count];
    return 0 <= first && first <= last && last <= limit;
  }

  RAMJET_EITHER_SIDE
  template <class Call>
  RAMJET_HOST_DEVICE auto checked_by(Call& call) const {
    auto lowered = call.argument("offsets_first", offsets);
    return between_offsets<decltype(lowered)>{lowered, count, limit};
  }
};

// With no offsets at all, the count is -1.
RAMJET_EITHER_SIDE
template <class Offsets>
RAMJET_HOST_DEVICE between_offsets<Offsets> segments_between(const char* algorithm,
                                                             const Offsets& first,
                                                             const Offsets& last, index_t limit) {
  return {first, detail::length(algorithm, first, last) - 1, limit};
}

// The limit where the number of items is not given. It leaves room to add the number of segments.
constexpr index_t any_offset = index_t{1} << 62;

RAMJET_HOST_DEVICE inline void require_sound_offsets(bool sound, const char* algorithm) {
  require(sound, algorithm, "the offsets decrease, are negative, or pass the end of the items");
}

}  // namespace ramjet::detail

namespace ramjet {

/// Says whether two neighbouring keys belong to one run.
template <class Equal, class Keys>
concept key_comparison =
    detail::callable_with<Equal, detail::value_t<Keys>&, detail::value_t<Keys>&>;

/// An iterator over the integers that say where segments start and end.
template <class It>
concept iterator_over_offsets = indexed_iterator<It> && std::integral<detail::value_t<It>>;

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
