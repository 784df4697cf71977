// Recognising keys that only number the rows of a matrix, so that they need not be compared.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/detail/reduction.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>

#include <cuda/std/limits>

namespace ramjet::detail {

template <class Keys>
inline constexpr bool is_row_keys = false;
template <class T, std::integral Index>
inline constexpr bool
    is_row_keys<transform_iterator<linear_index_to_row_index<T>, counting_iterator<Index>>> = true;

// Plain equality: an equal_to<T> for some narrower T could join neighbouring rows.
template <class Keys, class Equal>
concept numbers_rows = is_row_keys<Keys> && equality<Equal> && operates_on<Equal, value_t<Keys>>;

// The width of the rows if these n keys number whole ones and no index wraps around, else 0.
template <class Keys>
RAMJET_HOST_DEVICE index_t whole_row_width(const char* /*algorithm*/, const Keys& /*keys*/,
                                           index_t /*n*/) {
  return 0;
}

template <class T, std::integral Index>
RAMJET_HOST_DEVICE index_t whole_row_width(
    const char* algorithm,
    const transform_iterator<linear_index_to_row_index<T>, counting_iterator<Index>>& keys,
    index_t n) {
  require(keys.functor().columns != 0, algorithm, "the rows have 0 columns");
  constexpr auto highest = detail::lesser<std::uint64_t>(
      INT64_MAX, detail::lesser<std::uint64_t>(cstd::numeric_limits<T>::max(),
                                               cstd::numeric_limits<Index>::max()));
  const auto cols = static_cast<index_t>(keys.functor().columns);
  const auto start = static_cast<index_t>(*keys.base());
  const bool fits = start >= 0 && n - 1 <= static_cast<index_t>(highest) - start;
  return cols > 0 && fits && start % cols == 0 && n % cols == 0 ? cols : 0;
}

template <class Key, class KeysOut, class ValuesOut>
struct store_with_key {
  Key first_key;
  store_at<KeysOut> keys;
  store_at<ValuesOut> values;

  RAMJET_EITHER_SIDE
  template <class Acc>
  RAMJET_HOST_DEVICE void operator()(index_t row, const Acc& result) const {
    keys(row, static_cast<Key>(first_key + row));
    values(row, result);
  }
};

}  // namespace ramjet::detail
