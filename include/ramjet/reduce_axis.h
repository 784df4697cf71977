// reduce_axis. The rules are those of reduce.h.
#pragma once

#include <ramjet/detail/reduce_axis.h>
#include <ramjet/detail/usage.h>
#include <ramjet/iterator/counting_iterator.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/mdspan.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet {

/// An mdspan with at least one axis, and a stride for each.
template <class View>
concept strided_mdspan = detail::instance_of<View, ::cuda::std::mdspan> && (View::rank() > 0) &&
                         View::is_always_strided();

namespace detail {

template <class View>
struct access_through {
  typename View::accessor_type accessor;
  typename View::data_handle_type handle;

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE typename View::value_type operator()(std::size_t i) const {
    return accessor.access(handle, i);
  }
};

// An iterator over the offsets that a view's mapping gives.
RAMJET_EITHER_SIDE
template <class View>
RAMJET_HOST_DEVICE auto items_beneath(const View& view) {
  if constexpr (instance_of<typename View::accessor_type, cstd::default_accessor,
                            iterator_accessor>) {
    return view.data_handle();
  } else {
    return ramjet::make_transform_iterator(
        counting_iterator<std::size_t>(0),
        access_through<View>{view.accessor(), view.data_handle()});
  }
}

// A layout need not put the first item at offset 0.
RAMJET_EITHER_SIDE
template <class View, std::size_t... Axes>
RAMJET_HOST_DEVICE index_t first_offset(const View& view, std::index_sequence<Axes...> /*axes*/) {
  return view.empty() ? 0 : static_cast<index_t>(view.mapping()((Axes * 0)...));
}

// The results are in row-major order.
RAMJET_EITHER_SIDE
template <class View, int Rank = View::rank()>
RAMJET_HOST_DEVICE auto axes_but(const View& view, int axis) {
  kept_axes<greater_of(Rank - 1, 1)> kept;
  index_t results = 1;
  for (int other = Rank - 1; other >= 0; --other) {
    const auto extent = static_cast<index_t>(view.extent(other));
    require(extent >= 0 && (extent == 0 || results <= INT64_MAX / extent), "reduce_axis",
            "an extent is negative, or their product overflows");
    if (other == axis) continue;
    kept.add({extent, {static_cast<index_t>(view.stride(other)), results}});
    results *= extent;
  }
  return kept;
}

}  // namespace detail

inline namespace RAMJET_ABI {

/// Reduces along one axis. Whatever the view's layout, the results are in the row-major order of
/// the other axes. Returns their end.
RAMJET_EITHER_SIDE
template <execution_policy Policy, strided_mdspan View, indexed_output_iterator Out,
          class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, typename View::value_type> Op = plus<>>
RAMJET_HOST_DEVICE Out reduce_axis(Policy policy, const View& view, int axis, Out out,
                                   Init init = {}, Op op = {}) {
  detail::require(axis >= 0 && axis < int{View::rank()}, "reduce_axis",
                  "the view has no such `axis`");
  const auto kept = detail::axes_but(view, axis);
  const auto first = detail::items_beneath(view) +
                     detail::first_offset(view, std::make_index_sequence<View::rank()>{});
  return detail::reduce_along<true>(
      policy, "reduce_axis", "view", first, static_cast<detail::index_t>(view.extent(axis)),
      static_cast<detail::index_t>(view.stride(axis)), kept, out, init, op);
}

template <strided_mdspan View, indexed_output_iterator Out, class Init = detail::no_seed,
          reduction_operator<detail::plain_t<Init>, typename View::value_type> Op = plus<>>
Out reduce_axis(const View& view, int axis, Out out, Init init = {}, Op op = {}) {
  return ramjet::reduce_axis(detail::policy_for(view.data_handle(), out), view, axis, out, init,
                             op);
}

RAMJET_OTHERWISE(reduce_axis, RAMJET_SUM_ADVICE)

}  // namespace RAMJET_ABI
}  // namespace ramjet

RAMJET_END_EITHER_SIDE
