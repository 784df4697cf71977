// Extrema, and searches that must read everything.
#include "library.h"

#if defined(BENCH_RAMJET)
#include <ramjet/equal.h>
#include <ramjet/extrema.h>
#include <ramjet/find.h>
#include <ramjet/sort.h>
#elif defined(BENCH_THRUST)
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/sort.h>
#endif

namespace bench {
namespace {

template <class T>
job least(index n) {
  const T* in = uniform<T>(n);
  return {bytes_of<T>(n), {}, [=] { return CALL(min_element, in, in + n) - in; }};
}

// Of several greatest items, Thrust gives the first and std the last, so the values are compared.
job extremes(index n) {
  const auto* in = uniform<float>(n);
  return {4 * n, {}, [=] {
            const auto found = CALL(minmax_element, in, in + n);
            return double{*found.second} - *found.first;
          }};
}

job find_nothing(index n) {
  const auto* in = uniform<float>(n);
  return {4 * n, {}, [=] { return CALL(find, in, in + n, 2.F) - in; }};
}

job all_equal(index n) {
  const auto* a = uniform<float>(n);
  const auto* b = uniform<float>(n, 1);
  return {8 * n, {}, [=] { return CALL(equal, a, a + n, b); }};
}

job all_in_order(index n) {
  const int* in = ascending(n, 0);
  return {4 * n, {}, [=] { return CALL(is_sorted, in, in + n); }};
}

const group searches([] {
  row("min_element f32", {kind::headline, 1.7}, least<float>);
  row("min_element i32", variant, least<int>);
  row("min_element f64", variant, least<double>);
  row("minmax_element f32", family, extremes);
  row("find f32 no match", family, find_nothing);
  row("equal f32", family, all_equal);
  row("is_sorted i32", family, all_in_order);
});

}  // namespace
}  // namespace bench
