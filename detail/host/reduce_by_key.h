// The engine for runs of equal keys. It takes n > 0 items and returns the number of runs, or hands
// that to `count`.
#pragma once

#include <ramjet/detail/dispatch.h>
#include <ramjet/detail/host/copy.h>
#include <ramjet/detail/host/reduce.h>
#include <ramjet/detail/host/runs.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

template <class To, class From>
struct take_as {
  To operator()(const From& item) const { return detail::convert<To>(item); }
};

template <class Keys, class Values, class KeysOut, class ValuesOut, class Reduction>
struct run_reducer {
  static constexpr bool indexed =
      indexed_iterator<Values> && indexed_iterator<KeysOut> && indexed_iterator<ValuesOut>;

  Keys keys;
  Values values;
  KeysOut keys_out;
  ValuesOut values_out;
  Reduction reduction;
  index_t items_left;

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void operator()(serial /*backend*/, index_t length) {
    write(host::fold_segment<false>(values, length, items_left, reduction), length);
  }

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void short_run(index_t length)
    requires sums_array<Reduction, Values>
  {
    write(host::fold_segment<true>(values, length, items_left, reduction), length);
  }

  RAMJET_EITHER_SIDE
  RAMJET_INLINE RAMJET_HOST_DEVICE void lone_items(int count) {
    for (; count > 0; --count) write(host::fold_few(values, 1, reduction), 1);
  }

  void lone_tile(index_t count, bool streams) {
    using Acc = typename Reduction::accumulator;
    host::write_part(ramjet::make_transform_iterator(keys, take_as<value_t<Keys>, value_t<Keys>>{}),
                     count, keys_out, streams);
    host::write_part(ramjet::make_transform_iterator(values, take_as<Acc, value_t<Values>>{}),
                     count, values_out, streams);
  }

  void operator()(parallel backend, index_t length) {
    if (length <= least_task_items) return (*this)(serial{}, length);
    write(run_reduce(backend, values, length, reduction), length);
  }

  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE void write(const typename Reduction::accumulator& total, index_t length) {
    const value_t<Keys> key = *keys;
    *keys_out = key;
    *values_out = total;
    ++keys_out;
    ++values_out;
    keys = detail::advanced(keys, length);
    items_left -= length;
  }

  RAMJET_HOST_DEVICE void read_ahead(index_t skip) const {
    if constexpr (indexed) {
      host::read_ahead<block_items>(values + skip);
      host::read_ahead<block_items>(keys_out);
      host::read_ahead<block_items>(values_out);
    }
  }

  run_reducer from(index_t item, index_t run) const {
    return {keys + item,      values + item, keys_out + run,
            values_out + run, reduction,     items_left - item};
  }
};

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Backend, class Keys, class Values, class KeysOut,
          class ValuesOut, class Equal, class Reduction, class... Sink>
RAMJET_HOST_DEVICE index_t run_reduce_by_key(const Backend& backend, Keys keys, index_t n,
                                             Values values, KeysOut keys_out, ValuesOut values_out,
                                             Equal equal, Reduction reduction, Sink... count) {
  run_reducer<Keys, Values, KeysOut, ValuesOut, Reduction> worker{keys,       values,    keys_out,
                                                                  values_out, reduction, n};
  const index_t runs = host::for_each_run(backend, keys, n, equal, worker);
  (count(0, runs), ...);
  return runs;
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
