// Keys and their values, in registers or in shared memory.
#pragma once

#include <ramjet/detail/cuda/stage.h>
#include <ramjet/detail/keyed.h>

namespace ramjet::detail::cuda {

template <class Range>
using key_of = value_t<typename Range::key_iterator>;
template <class Range>
using value_of =
    value_t<std::conditional_t<Range::has_values, typename Range::value_iterator, no_values*>>;

template <class Value>
inline constexpr int value_bytes = std::same_as<Value, no_values> ? 0 : sizeof(Value);

// Not const, since a comparison may take references that are not.
template <class Key>
RAMJET_DEVICE Key& as_key(held_t<Key>& held) {
  return const_cast<Key&>(cuda::unheld(held));
}

// By value, since a choice between two addresses would keep both items out of registers.
template <class T>
RAMJET_DEVICE T either(bool first, T a, T b) {
  if (first) return a;
  return b;
}

template <class T>
RAMJET_DEVICE void swap_if(bool swaps, T& a, T& b) {
  const T first = a;
  const T second = b;
  ::new (&a) T(cuda::either(swaps, second, first));
  ::new (&b) T(cuda::either(swaps, first, second));
}

// The same item, worked out here. The compiler would put off a choice until its use, and keep all
// that it depends on in registers.
template <class T>
RAMJET_DEVICE T settled(const T& item) {
  if constexpr (sizeof(T) > 16) {
    return item;
  } else {
    return detail::shuffle_words(item, [](unsigned word) { return hw::in_one_register(word); });
  }
}

template <class Key, class Value, int Count, std::size_t Alignment = 1>
struct keyed_items {
  static constexpr bool has_values = value_bytes<Value> > 0;
  using key_type = held_t<Key>;

  uninitialized<key_type, Count, greater_of(Alignment, alignof(Key))> keys;
  uninitialized<held_t<Value>, has_values ? Count : 1, greater_of(Alignment, alignof(Value))>
      values;

  RAMJET_DEVICE Key& key(int i) { return cuda::as_key<Key>(keys[i]); }

  template <class Other>
  RAMJET_DEVICE void take(int to, Other& other, int from) {
    keys.set(to, other.keys[from]);
    take_value(to, other, from);
  }

  template <class Other>
  RAMJET_DEVICE void take_value(int to, Other& other, int from) {
    if constexpr (has_values) values.set(to, other.values[from]);
  }

  RAMJET_DEVICE void swap_if(bool swaps, int i, int j) {
    cuda::swap_if(swaps, keys[i], keys[j]);
    if constexpr (has_values) cuda::swap_if(swaps, values[i], values[j]);
  }

  // A block of `Threads` starts to bring `count` items to any `place`. They are there after
  // await_stage().
  template <int Threads, class Range>
  RAMJET_DEVICE void stage(int place, const Range& from, int count) {
    cuda::stage<Threads>(from.keys, count, keys, place);
    if constexpr (Range::has_values) cuda::stage<Threads>(from.values, count, values, place);
  }

  // The calling warp writes out items from `place`, a multiple of 16.
  template <class Range>
  RAMJET_DEVICE void unstage(int place, int count, const Range& to) {
    cuda::unstage(&keys[place], count, to.keys);
    if constexpr (has_values) cuda::unstage(&values[place], count, to.values);
  }

  template <class Range>
  RAMJET_DEVICE void write(int i, const Range& to, index_t place) {
    cuda::write_item(to.keys + place, key(i));
    if constexpr (has_values) cuda::write_item(to.values + place, cuda::unheld(values[i]));
  }
};

template <class Keys, class Values>
RAMJET_DEVICE void prefetch(const keyed<Keys, Values>& range, int count) {
  cuda::prefetch(range.keys, count);
  cuda::prefetch(range.values, count);
}

}  // namespace ramjet::detail::cuda
