// Marking where runs of equal items start and end. See shape.h for the rules. `equal` sees only
// valid neighbours, in order, and items past `valid` are not flagged.
#pragma once

#include <ramjet/block/shape.h>

namespace ramjet::block {

template <bitwise_value T, shape Shape>
struct flag_storage {
  detail::uninitialized<T, layout<Shape>::threads> edges;
};

template <class Equal, class T>
concept comparison = requires(Equal equal, const T& a) { static_cast<bool>(equal(a, a)); };

/// Flags each item that differs from the one before it. The first item is compared with `*before`,
/// the last item of the previous tile, and is a head if there is none.
template <class T, shape Shape, int N, comparison<T> Equal, valid_count Count = all_valid>
RAMJET_DEVICE void flag_heads(flag_storage<T, Shape>& storage, const T (&items)[N],
                              bool (&heads)[N], Equal equal, Count valid = {},
                              const std::type_identity_t<T>* before = nullptr) {
  const int rank = layout<Shape>::rank();
  const int own = layout<Shape>::template own_items<N>(valid);
  storage.edges[rank] = items[N - 1];
  detail::hw::sync_block();
  if (rank > 0) {
    heads[0] = own > 0 && !equal(storage.edges[rank - 1], items[0]);
  } else {
    heads[0] = own > 0 && (before == nullptr || !equal(*before, items[0]));
  }
  RAMJET_UNROLL
  for (int i = 1; i < N; ++i) heads[i] = i < own && !equal(items[i - 1], items[i]);
}

/// Flags each item that differs from the one after it. The last valid item is compared with
/// `*after`, the first item of the next tile, and is a tail if there is none.
template <class T, shape Shape, int N, comparison<T> Equal, valid_count Count = all_valid>
RAMJET_DEVICE void flag_tails(flag_storage<T, Shape>& storage, const T (&items)[N],
                              bool (&tails)[N], Equal equal, Count valid = {},
                              const std::type_identity_t<T>* after = nullptr) {
  const int rank = layout<Shape>::rank();
  const int left = detail::valid_among<layout<Shape>::threads * N>(valid) - rank * N;
  storage.edges[rank] = items[0];
  detail::hw::sync_block();
  RAMJET_UNROLL
  for (int i = 0; i < N; ++i) {
    if ((!detail::counted<Count> && i + 1 < N) || i + 1 < left) {
      tails[i] = !equal(items[i], i + 1 < N ? items[(i + 1) % N] : storage.edges[rank + 1]);
    } else {
      tails[i] =
          (!detail::counted<Count> || i < left) && (after == nullptr || !equal(items[i], *after));
    }
  }
}

}  // namespace ramjet::block
