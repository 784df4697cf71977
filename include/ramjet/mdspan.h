// Seeing any iterator's items as a cuda::std::mdspan.
#pragma once

#include <ramjet/detail/iterator_traits.h>

#include <cuda/std/mdspan>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// An mdspan's accessor whose data handle is an iterator.
template <indexed_iterator It>
struct iterator_accessor {
  using offset_policy = iterator_accessor;
  using element_type = detail::value_t<It>;
  using reference = detail::reference_t<It>;
  using data_handle_type = It;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE It offset(const It& it, std::size_t i) const {
    return it + static_cast<std::ptrdiff_t>(i);
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE reference access(const It& it, std::size_t i) const { return *offset(it, i); }
};

/// The items from `first`, laid out by a mapping such as `layout_stride`'s.
RAMJET_EITHER_SIDE
template <indexed_iterator It, class Mapping>
  requires requires { typename Mapping::layout_type; }
RAMJET_HOST_DEVICE auto make_mdspan(It first, const Mapping& mapping) {
  return ::cuda::std::mdspan(first, mapping, iterator_accessor<It>{});
}

/// The items from `first` as a row-major array, or with `layout_left` as a column-major one.
RAMJET_EITHER_SIDE
template <class Layout = ::cuda::std::layout_right, indexed_iterator It, std::integral... Extents>
RAMJET_HOST_DEVICE auto make_mdspan(It first, Extents... extents) {
  using shape = ::cuda::std::dextents<std::int64_t, sizeof...(Extents)>;
  return ramjet::make_mdspan(first, typename Layout::template mapping<shape>(shape(extents...)));
}

}  // namespace ramjet

RAMJET_END_EITHER_SIDE
