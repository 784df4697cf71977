// The second copy of a range that a sort needs, in one allocation.
#pragma once

#include <ramjet/detail/keyed.h>
#include <ramjet/iterator/zip_iterator.h>

namespace ramjet::detail::cuda {

// Deals out arrays, one after another. With no memory, it only adds up their sizes.
class arena {
 public:
  explicit arena(unsigned char* memory = nullptr) : memory_(memory) {}

  [[nodiscard]] index_t bytes() const { return bytes_; }

  template <class T>
  T* array(index_t n) {
    auto* const first = reinterpret_cast<T*>(memory_ == nullptr ? nullptr : memory_ + bytes_);
    bytes_ += ceil_div<index_t>(n * index_t{sizeof(T)}, 256) * 256;
    return first;
  }

  // A zip gets an array for each member. That has no padding, and has the zip's own type if its
  // members are pointers, so that one kernel serves both ways.
  template <class It>
  auto like(const It& first, index_t n) {
    if constexpr (std::same_as<It, no_values>) {
      return first;
    } else if constexpr (instance_of<It, keyed>) {
      auto keys = like(first.keys, n);
      auto values = like(first.values, n);
      return keyed<decltype(keys), decltype(values)>{keys, values};
    } else if constexpr (instance_of<It, zip_iterator>) {
      return cstd::apply(
          [&](const auto&... its) { return ramjet::make_zip_iterator(like(its, n)...); },
          first.get_iterator_tuple());
    } else {
      return array<value_t<It>>(n);
    }
  }

 private:
  unsigned char* memory_;
  index_t bytes_ = 0;
};

// Returns deal(arena), for an arena that the call has borrowed.
template <class Call, class Deal>
auto borrow_all(Call& call, Deal deal) {
  arena sizes;
  deal(sizes);
  arena memory(call.template borrow<unsigned char>(sizes.bytes()));
  return deal(memory);
}

// A range and its spare, between which a sort moves the items to and fro.
template <class Range, class Spare = decltype(arena().like(std::declval<Range>(), 0))>
struct double_buffer {
  Range range;
  Spare spare;

  // Calls f(from, to).
  template <class F>
  RAMJET_DEVICE void use(bool from_spare, F f) const {
    if constexpr (std::same_as<Range, Spare>) {
      f(from_spare ? Range(spare) : Range(range), from_spare ? Range(range) : Range(spare));
    } else if (from_spare) {
      f(spare, range);
    } else {
      f(range, spare);
    }
  }
};

}  // namespace ramjet::detail::cuda
