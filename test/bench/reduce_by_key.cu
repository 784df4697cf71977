#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <cub/device/device_reduce.cuh>

#include "inputs.h"

namespace bench {
namespace {

// Thrust has no form that leaves the count on the device, so `Into` meets its reduce_by_key too.
template <class Key, class T, bool Into = false>
void stored_keys(const std::string& types, index n, index mean, target goal) {
  const std::string name = (Into ? "reduce_by_key_into " : "reduce_by_key ") + types + " " +
                           size_name(n) + " runs of " + size_name(mean);
  if (!wanted(name)) return;
  const auto keys = tabulate<Key>(n, run_of<Key>{mean});
  const auto values = random_items<T>(n);
  const index most_runs = n / mean + 2;
  ramjet::device_vector<Key> keys_out(most_runs);
  ramjet::device_vector<T> sums(most_runs);
  auto expected_keys = keys_out;
  auto expected = sums;
  ramjet::device_vector<int> run_count(1);
  ramjet::device_vector<index> our_count(1);

  index runs = 0;
  const auto ours = [&] {
    if constexpr (Into) {
      ramjet::reduce_by_key_into(keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                                 sums.begin(), our_count.begin());
    } else {
      runs = ramjet::reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(),
                                   sums.begin())
                 .first -
             keys_out.begin();
    }
  };
  ours();
  if constexpr (Into) runs = our_count[0];
  constexpr double item_bytes = sizeof(Key) + sizeof(T);
  measure(name, {item_bytes * n, item_bytes * runs, goal, ours,
                 [&] {
                   thrust::reduce_by_key(thrust::device, raw(keys), raw(keys) + n, raw(values),
                                         raw(expected_keys), raw(expected));
                 },
                 with_scratch([&](void* scratch, std::size_t& bytes) {
                   return cub::DeviceReduce::ReduceByKey(
                       scratch, bytes, raw(keys), raw(expected_keys), raw(values), raw(expected),
                       raw(run_count), cuda::std::plus<>{}, static_cast<int>(n));
                 }),
                 [&] { return all_close(keys_out, expected_keys) && all_close(sums, expected); }});
}

const group rows([] {
  for (const int power : {10, 14, 17, 20})
    stored_keys<int, float>("i32 f32", 1 << power, 100, {0, 2.5});
  stored_keys<int, float>("i32 f32", 1 << 20, 1, {0, 2.5});
  stored_keys<int, float>("i32 f32", 1 << 24, 100, {});
  for (const index mean : {1, 2, 4, 10, 100, 10'000, 1 << 28})
    stored_keys<int, float>("i32 f32", large, mean, {0.85});
  for (const index mean : {3, 100}) {
    stored_keys<std::int64_t, double>("i64 f64", large / 2, mean, {});
    stored_keys<std::int64_t, float>("i64 f32", large / 2, mean, {});
    stored_keys<std::uint8_t, int>("u8 i32", large, mean, {});
  }
  for (const index n : {index{1} << 10, large})
    stored_keys<int, float, true>("i32 f32", n, 100, {0, 1});
});

}  // namespace
}  // namespace bench
