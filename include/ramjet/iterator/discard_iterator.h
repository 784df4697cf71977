#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/iterator/iterator_categories.h>

namespace ramjet {

namespace detail::exposed {

struct discarded {
  discarded() = default;

  template <class T>
  RAMJET_HOST_DEVICE discarded(const T& /*value*/) {}  // NOLINT(google-explicit-constructor)
};

}  // namespace detail::exposed

/// An output that drops what is written to it. It still counts, so `end - begin` gives a length.
template <class System = use_default>
class discard_iterator : public detail::iterator_base<discard_iterator<System>, detail::index_t,
                                                      detail::discarded, detail::discarded> {
 public:
  static constexpr unsigned touches = detail::memory_of_system<System>;

  RAMJET_HOST_DEVICE explicit discard_iterator(std::ptrdiff_t index = 0)
      : discard_iterator::iterator_base(index) {}

  RAMJET_HOST_DEVICE detail::discarded operator*() const { return {}; }
};

RAMJET_HOST_DEVICE inline discard_iterator<> make_discard_iterator(std::ptrdiff_t index = 0) {
  return discard_iterator<>(index);
}

}  // namespace ramjet
