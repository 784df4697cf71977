// `less` and `greater` on numbers, and on tuples of them. NaN comes last, so the order is total.
#pragma once

#include <ramjet/detail/operators.h>
#include <ramjet/detail/predicates.h>
#include <ramjet/detail/words.h>

#include <cuda/std/limits>
#include <cuda/std/tuple>

namespace ramjet::detail {

template <std::size_t Bytes>
using unsigned_of = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes <= 4, std::uint32_t, std::uint64_t>>>;

template <class T>
inline constexpr bool has_natural_order = real_number<T>;
template <class... T>
// NOLINTNEXTLINE(misc-redundant-expression): two members may have one type
inline constexpr bool has_natural_order<cstd::tuple<T...>> = (has_natural_order<T> && ...);
template <class A, class B>
inline constexpr bool has_natural_order<cstd::pair<A, B>> =
    has_natural_order<A> && has_natural_order<B>;

// It compares keys. If it has at most 8 `digits`, of a byte each, it also has:
//   code(key)      an unsigned number. Codes are in the order of their keys, and equal for ties
//   last()         a key whose digits are all 255
//   is_exact(key)  false for -0 and NaN, which tie with keys that have other bits
template <class Key, bool Descending>
struct natural_order {
  static constexpr int digits = sizeof(Key);
  static constexpr bool floats = !std::integral<Key>;
  using code_type = std::conditional_t<digits <= 4, std::uint32_t, std::uint64_t>;

  RAMJET_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    if constexpr (short_float<Key>) {
      return code(a) < code(b);
    } else if constexpr (floats) {
      // NOLINTNEXTLINE(misc-redundant-expression): false of NaN alone
      return !(Descending ? a <= b : a >= b) && a == a;
    } else {
      return Descending ? b < a : a < b;
    }
  }

  RAMJET_HOST_DEVICE static code_type code(const Key& key) {
    const code_type bits = bits_of(key);
    if constexpr (floats) {
      // Subtracting, unlike inverting, leaves low digits that are 0 in every key as they are.
      const code_type size = bits & (sign() - 1);
      const bool low = (bits >= sign()) != Descending;
      return size > infinity() ? ones() : low ? sign() - size : sign() + size;
    } else {
      return bits ^ flipped();
    }
  }

  RAMJET_HOST_DEVICE static Key last() {
    if constexpr (std::same_as<Key, bool>) {
      return !Descending;
    } else {
      return detail::from_bits<Key>(
          static_cast<unsigned_of<digits>>(floats ? ones() : ones() ^ flipped()));
    }
  }

  RAMJET_HOST_DEVICE static bool is_exact(const Key& key) {
    if constexpr (floats) {
      return bits_of(key) != sign() && (bits_of(key) & (sign() - 1)) <= infinity();
    } else {
      return true;
    }
  }

 private:
  // By value, since nvcc copies the bytes of a reference one at a time.
  RAMJET_HOST_DEVICE static code_type bits_of(Key key) {
    if constexpr (std::same_as<Key, bool>) {
      return key ? ones() : 0;
    } else {
      return detail::to_bits<unsigned_of<digits>>(key);
    }
  }

  RAMJET_HOST_DEVICE static constexpr code_type sign() { return code_type{1} << (8 * digits - 1); }
  RAMJET_HOST_DEVICE static constexpr code_type ones() { return sign() - 1 + sign(); }

  RAMJET_HOST_DEVICE static constexpr code_type flipped() {
    return (std::is_signed_v<Key> ? sign() : 0) ^ (Descending ? ones() : 0);
  }

  RAMJET_HOST_DEVICE static constexpr code_type infinity() {
    constexpr int exponent_bits = digits == 8 ? 11 : std::same_as<Key, __half> ? 5 : 8;
    return sign() - (sign() >> exponent_bits);
  }
};

template <class Key, bool Descending, class Indices>
struct order_of_members;

template <class Key, bool Descending, std::size_t... I>
struct order_of_members<Key, Descending, std::index_sequence<I...>> {
  template <std::size_t K>
  using member = natural_order<cstd::tuple_element_t<K, Key>, Descending>;

  static constexpr int digits = (member<I>::digits + ...);
  using code_type = std::conditional_t<digits <= 4, std::uint32_t, std::uint64_t>;

  RAMJET_HOST_DEVICE bool operator()(const Key& a, const Key& b) const {
    bool before = false;
    static_cast<void>((((before = member<I>{}(cstd::get<I>(a), cstd::get<I>(b))) ||
                        member<I>{}(cstd::get<I>(b), cstd::get<I>(a))) ||
                       ...));
    return before;
  }

  RAMJET_HOST_DEVICE static code_type code(const Key& key) {
    code_type all = 0;
    // In two steps, since a lone member may be as wide as the code.
    ((all = all << 4 * member<I>::digits << 4 * member<I>::digits |
            member<I>::code(cstd::get<I>(key))),
     ...);
    return all;
  }

  RAMJET_HOST_DEVICE static Key last() { return Key(member<I>::last()...); }

  RAMJET_HOST_DEVICE static bool is_exact(const Key& key) {
    return (member<I>::is_exact(cstd::get<I>(key)) && ...);
  }
};

template <instance_of<cstd::tuple, cstd::pair> Key, bool Descending>
struct natural_order<Key, Descending>
    : order_of_members<Key, Descending, std::make_index_sequence<cstd::tuple_size_v<Key>>> {};

template <class Order>
concept radix_order = requires { typename Order::code_type; } && Order::digits <= 8;

template <class Less, class Key>
concept orders_naturally =
    has_natural_order<Key> &&
    instance_of<Less, cstd::less, std::less, cstd::greater, std::greater> && operates_on<Less, Key>;

// The type in which `<` compares the two, if they are the same or both numbers.
template <class A, class B>
using compared_t = typename std::conditional_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>,
                                               std::common_type<A, B>,
                                               std::conditional<std::same_as<A, B>, A, void>>::type;

// The comparison that an engine gets, for keys of these types.
RAMJET_EITHER_SIDE
template <class Policy, class Key, class Other = Key, class Less>
RAMJET_HOST_DEVICE auto order_under([[maybe_unused]] const Less& comparison) {
  if constexpr (orders_naturally<Less, compared_t<Key, Other>>) {
    return natural_order<compared_t<Key, Other>, instance_of<Less, cstd::greater, std::greater>>{};
  } else {
    return detail::test_under<Policy>(comparison);
  }
}

}  // namespace ramjet::detail
