// Anything that is done to each item is a copy to this iterator.
#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/detail/predicates.h>
#include <ramjet/iterator/constant_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

// It refers to its iterator's functor, whose state therefore lasts from one item to the next.
template <class It, class F>
struct call_on_write {
  It place;
  F& f;

  RAMJET_EITHER_SIDE
  template <class T>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): a proxy writes through, even when const
  RAMJET_HOST_DEVICE void operator=(const T& value) const {
    f(place, value);
  }
};

// Writing a value here calls f(it, value).
template <class It, class F>
class write_through : public iterator_base<write_through<It, F>, It, void, call_on_write<It, F>> {
 public:
  static constexpr unsigned touches = memory_of<It>;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE write_through(const It& it, const F& f)
      : write_through::iterator_base(it), box_{f} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE call_on_write<It, F> operator*() const { return {base(), box_.f}; }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto it = detail::lower(base(), visitor);
    return write_through<decltype(it), F>(it, box_.f);
  }

 private:
  functor_box<F> box_;
};

// For a zip of a source and an output. Neither is touched unless the item is chosen.
struct assign_if_chosen {
  RAMJET_EITHER_SIDE
  template <class Zip>
  RAMJET_HOST_DEVICE void operator()(const Zip& places, bool chosen) const {
    if (!chosen) return;
    auto [from, to] = places.get_iterator_tuple();
    *to = static_cast<value_t<decltype(from)>>(*from);
  }
};

inline namespace RAMJET_ABI {

// Calls f(result + i, first[i]) for n items, and returns `result + n`.
RAMJET_EITHER_SIDE
template <class Policy, class In, class Out, class F>
RAMJET_HOST_DEVICE Out visit(Policy policy, const char* algorithm, const In& first, index_t n,
                             const Out& result, const F& f, const char* result_name = "result") {
  return detail::elementwise(policy, algorithm, first, n, write_through<Out, F>(result, f),
                             result_name)
      .base();
}

// Assigns source[i] to result[i] where `predicate` holds of stencil[i], and returns `result + n`.
RAMJET_EITHER_SIDE
template <class Policy, class Source, class Stencil, class Out, class Predicate>
RAMJET_HOST_DEVICE Out assign_if(Policy policy, const char* algorithm, const Source& source,
                                 index_t n, const Stencil& stencil, const Out& result,
                                 const Predicate& predicate) {
  const auto end = detail::visit(policy, algorithm, detail::tested<Policy>(stencil, predicate), n,
                                 ramjet::make_zip_iterator(source, result), assign_if_chosen{});
  return cstd::get<1>(end.get_iterator_tuple());
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
