#pragma once

#include <ramjet/detail/iterator_base.h>
#include <ramjet/iterator/iterator_categories.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

namespace detail {

template <class F, class It>
struct transform_result {
  static_assert(!hides_result<F>,
                "ramjet: the host cannot see what this __device__ lambda returns. Give it a "
                "trailing return type, as in [] __device__ (int i) -> float { ... }");

  using returned = std::invoke_result_t<F&, argument_t<It>>;
  using value = std::remove_cvref_t<returned>;
  // A reference into an item that is itself a temporary would dangle.
  using reference = std::conditional_t<std::is_reference_v<reference_t<It>>, returned, value>;
};

// A Reference that is given is the result type, even of such a lambda.
template <class F, class It, class Reference, class Value>
struct transform_types {
  using reference = Reference;
  using value = given_or_t<Value, std::remove_cvref_t<Reference>>;
};

template <class F, class It, class Value>
struct transform_types<F, It, use_default, Value> {
  using reference = typename transform_result<F, It>::reference;
  using value = given_or_t<Value, typename transform_result<F, It>::value>;
};

}  // namespace detail

/// Reads `f(*it)`.
template <class F, readable_iterator It, class Reference = use_default, class Value = use_default>
  requires detail::callable_with<F, detail::argument_t<It>>
class transform_iterator
    : public detail::iterator_base<
          transform_iterator<F, It, Reference, Value>, It,
          typename detail::transform_types<F, It, Reference, Value>::value,
          typename detail::transform_types<F, It, Reference, Value>::reference> {
 public:
  static constexpr unsigned touches = detail::memory_of<It>;

  transform_iterator() = default;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE explicit transform_iterator(It it) : transform_iterator(it, F()) {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE transform_iterator(It it, F f)
      : transform_iterator::iterator_base(it), box_{f} {}

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE typename transform_iterator::reference operator*() const {
    if constexpr (std::is_reference_v<detail::reference_t<It>>) {
      return box_.f(*base());
    } else {
      detail::value_t<It> item = *base();
      return box_.f(item);
    }
  }

  RAMJET_HOST_DEVICE const It& base() const { return this->position_; }
  RAMJET_HOST_DEVICE F& functor() const { return box_.f; }

  RAMJET_EITHER_SIDE
  template <class Visitor>
  RAMJET_HOST_DEVICE auto lowered(Visitor& visitor) const {
    auto it = detail::lower(base(), visitor);
    auto f = visitor.functor(
        detail::with_visible_result<typename transform_iterator::value_type, false>(functor()));
    return transform_iterator<decltype(f), decltype(it), Reference, Value>(it, f);
  }

 private:
  detail::functor_box<F> box_;
};

RAMJET_EITHER_SIDE
template <readable_iterator It, detail::callable_with<detail::argument_t<It>> F>
RAMJET_HOST_DEVICE transform_iterator<F, It> make_transform_iterator(It it, F f) {
  return {it, f};
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
