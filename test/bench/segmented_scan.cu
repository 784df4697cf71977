// Scans by key, of rows, and between offsets. The peers do all three by key.
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <cub/device/device_scan.cuh>

#include "inputs.h"
#include "offsets.h"
#include "peers.h"

namespace bench {
namespace {

// `ours` takes the items and the output, and must read `extra_bytes` beside the items.
template <class T, bool Inclusive = true, class Keys, class Ours>
void compare(const std::string& name, index n, target goal, double extra_bytes, Keys keys,
             Ours ours) {
  const auto items = random_items<T>(n);
  ramjet::device_vector<T> sums(n);
  ramjet::device_vector<T> expected(n);

  job work{1.0 * n * sizeof(T) + extra_bytes, 1.0 * n * sizeof(T), goal};
  work.ramjet = [&] { ours(items.begin(), sums.begin()); };
  work.agree = [&] { return all_close(sums, expected); };
  if constexpr (Inclusive) {
    work.thrust = [&] {
      thrust::inclusive_scan_by_key(thrust::device, keys, keys + n, raw(items), raw(expected));
    };
    work.cub = with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys, raw(items), raw(expected),
                                                static_cast<int>(n));
    });
  } else {
    work.thrust = [&] {
      thrust::exclusive_scan_by_key(thrust::device, keys, keys + n, raw(items), raw(expected));
    };
    work.cub = with_scratch([&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::ExclusiveSumByKey(scratch, bytes, keys, raw(items), raw(expected),
                                                static_cast<int>(n));
    });
  }
  measure(name, work);
}

std::string scan_name(bool inclusive) { return inclusive ? "inclusive_scan" : "exclusive_scan"; }

template <class T, bool Inclusive = true>
void by_key(const std::string& type, index n, index mean, target goal) {
  const std::string name = scan_name(Inclusive) + "_by_key i32 " + type + " " + size_name(n) +
                           " runs of " + size_name(mean);
  if (!wanted(name)) return;
  auto keys = tabulate<int>(n, run_of<int>{mean});
  compare<T, Inclusive>(name, n, goal, 4.0 * n, raw(keys), [&](auto first, auto out) {
    if constexpr (Inclusive) {
      ramjet::inclusive_scan_by_key(keys.begin(), keys.end(), first, out);
    } else {
      ramjet::exclusive_scan_by_key(keys.begin(), keys.end(), first, out);
    }
  });
}

void of_rows(index items, index cols, target goal) {
  const index rows = items / cols;
  const index n = rows * cols;
  const std::string shape = " f32 " + size_name(rows) + " x " + size_name(cols);
  if (const std::string name = "inclusive_scan_rows" + shape; wanted(name)) {
    compare<float>(name, n, goal, 0, row_keys(cols), [&](auto first, auto out) {
      ramjet::inclusive_scan_rows(first, rows, cols, out);
    });
  }
  if (const std::string name = "inclusive_scan_by_key user's i/cols" + shape; wanted(name)) {
    const auto keys = ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0),
                                                      row_of<int>{static_cast<int>(cols)});
    compare<float>(name, n, goal, 0, row_keys(cols), [&](auto first, auto out) {
      ramjet::inclusive_scan_by_key(keys, keys + n, first, out);
    });
  }
}

void exclusive_rows(index rows, index cols, target goal) {
  const std::string name = "exclusive_scan_rows f32 " + size_name(rows) + " x " + size_name(cols);
  if (!wanted(name)) return;
  compare<float, false>(name, rows * cols, goal, 0, row_keys(cols), [&](auto first, auto out) {
    ramjet::exclusive_scan_rows(first, rows, cols, out);
  });
}

// The peers get their keys beforehand.
template <bool Inclusive = true>
void between_offsets(index n, const segment_lengths& kind, target goal) {
  const std::string name =
      "segmented_" + scan_name(Inclusive) + " f32 " + size_name(n) + " " + kind.name;
  if (!wanted(name)) return;
  const ramjet::device_vector<int> offsets = make_offsets(kind, n);
  ramjet::device_vector<int> keys(n);
  const thrust::counting_iterator<int> places(0);
  thrust::upper_bound(thrust::device, raw(offsets), raw(offsets) + offsets.size(), places,
                      places + n, raw(keys));
  compare<float, Inclusive>(
      name, n, goal, 4.0 * offsets.size(), raw(keys), [&](auto first, auto out) {
        if constexpr (Inclusive) {
          ramjet::segmented_inclusive_scan(first, first + n, offsets.begin(), offsets.end(), out);
        } else {
          ramjet::segmented_exclusive_scan(first, first + n, offsets.begin(), offsets.end(), out);
        }
      });
}

const group rows([] {
  const target level{0, 1, 1};
  for (const int power : {10, 20}) by_key<float>("f32", 1 << power, 100, {0, 2});
  by_key<float>("f32", 1 << 24, 100, level);
  for (const index mean : {1, 4, 100, 10'000, 1 << 28}) by_key<float>("f32", large, mean, {0.85});
  by_key<std::uint8_t>("u8", large, 100, level);
  by_key<std::uint16_t>("u16", large, 100, level);
  by_key<double>("f64", large / 2, 100, level);
  by_key<two_doubles>("16-byte", large / 4, 100, level);

  for (const index cols : {3, 100, 4097, 1 << 20}) of_rows(large, cols, {0.85});
  of_rows(1 << 24, 100, level);
  for (const segment_lengths& kind : every_kind_of_length()) between_offsets(large, kind, {0.85});
  between_offsets(1 << 24, lengths_up_to(255), level);

  for (const index n : {index{1} << 10, large}) {
    by_key<float, false>("f32", n, 100, {0, 1});
    exclusive_rows(n / 100, 100, {0, 1});
    between_offsets<false>(n, lengths_up_to(255), {0, 1});
  }
});

}  // namespace
}  // namespace bench
