#pragma once

#include <ramjet/detail/write_through.h>
#include <ramjet/iterator/iterator_categories.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// Writing `x` to item `i` calls f(i, x).
template <std::copy_constructible F, class System = use_default, class Index = std::ptrdiff_t>
class tabulate_output_iterator
    : public detail::iterator_base<tabulate_output_iterator<F, System, Index>, detail::index_t,
                                   void, detail::call_on_write<Index, F>> {
 public:
  static constexpr unsigned touches = detail::memory_of_system<System>;

  tabulate_output_iterator() = default;

  RAMJET_EITHER_SIDE
  // NOLINTNEXTLINE(google-explicit-constructor): implicit in Thrust
  RAMJET_HOST_DEVICE tabulate_output_iterator(F f)
      : tabulate_output_iterator::iterator_base(0), box_{f} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE detail::call_on_write<Index, F> operator*() const {
    return {static_cast<Index>(this->position_), box_.f};
  }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto f = visitor.functor(detail::with_visible_result<void, false>(box_.f));
    return tabulate_output_iterator<decltype(f), System, Index>(f) + this->position_;
  }

 private:
  detail::functor_box<F> box_;
};

RAMJET_EITHER_SIDE
template <std::copy_constructible F>
RAMJET_HOST_DEVICE tabulate_output_iterator<F> make_tabulate_output_iterator(F f) {
  return f;
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
