// The sorts.
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <cub/device/device_radix_sort.cuh>

#include "both.h"

namespace bench {
namespace {

enum class spread { uniform, normal, sorted, reversed, equal, few, zipf };

std::string name_of(spread kind) {
  constexpr const char* names[] = {"uniform",   "normal",      "sorted", "reversed",
                                   "all equal", "16 distinct", "Zipf"};
  return names[static_cast<int>(kind)];
}

template <class T>
struct key_from {
  spread kind;
  index n;

  __host__ __device__ T operator()(index i) const {
    const double chance = (scramble(i) + 0.5) / 0x1p32;
    switch (kind) {
      case spread::normal:
        return static_cast<T>(sqrt(-2 * log(chance)) * cospi(scramble(n + i) / 0x1p31));
      case spread::sorted:
        return static_cast<T>(i * ((index{1} << 32) / n));
      case spread::reversed:
        return static_cast<T>((n - 1 - i) * ((index{1} << 32) / n));
      case spread::equal:
        return static_cast<T>(scramble(0));
      case spread::few:
        return static_cast<T>(scramble(scramble(i) % 16));
      case spread::zipf:
        // The k-th commonest of n keys comes about 1 / k as often as the commonest.
        return static_cast<T>(scramble(static_cast<index>(pow(static_cast<double>(n), chance))));
      default:
        if constexpr (std::integral<T>) {
          return static_cast<T>(std::uint64_t{scramble(n + i)} << 32 | scramble(i));
        } else {
          return static_cast<T>(chance);
        }
    }
  }
};

// No library can tell that this is `less`.
struct opaque_less {
  template <class T>
  __host__ __device__ bool operator()(T a, T b) const {
    return a < b;
  }
};

// CUB sorts from one array to another, which it then need not copy back.
contender cub_sort(const ramjet::device_vector<unsigned>& items) {
  const auto out = std::make_shared<ramjet::device_vector<unsigned>>(items.size());
  return with_scratch([&items, out](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, raw(items), raw(*out),
                                          static_cast<int>(items.size()));
  });
}

enum class with { keys_alone, keys_and_cub, values };

// A call takes the first and last of the keys, and the first of the values. It gets fresh ones each
// time. The floor is one pass.
template <class T, class Ours, class Theirs>
void row(const std::string& what, index n, spread kind, with extra, target goal, Ours ours,
         Theirs theirs) {
  const std::string name = what + " " + size_name(n) + " " + name_of(kind);
  if (!wanted(name)) return;
  const auto items = tabulate<T>(n, key_from<T>{kind, n});
  const ramjet::counting_iterator<unsigned> zero(0);
  const ramjet::device_vector<unsigned> places(zero, zero + (extra == with::values ? n : 0));
  ramjet::device_vector<T> keys[] = {items, items};
  ramjet::device_vector<unsigned> values[] = {places, places};

  const double bytes = 1.0 * n * sizeof(T) + 1.0 * places.size() * sizeof(unsigned);
  job work{bytes, bytes, goal};
  work.ramjet = [&] { ours(keys[0].begin(), keys[0].end(), values[0].begin()); };
  work.thrust = [&] { theirs(raw(keys[1]), raw(keys[1]) + n, raw(values[1])); };
  if constexpr (std::same_as<T, unsigned>) {
    if (extra == with::keys_and_cub) work.cub = cub_sort(items);
  }
  work.before = [&](int contender) {
    if (contender > 1) return;
    keys[contender] = items;
    values[contender] = places;
  };
  work.agree = [&] { return keys[0] == keys[1] && values[0] == values[1]; };
  measure(name, work);
}

#define SORT(call) BOTH((auto first, auto last, [[maybe_unused]] auto values), call)

template <class T>
void sort_row(const std::string& type, index n, spread kind, target goal) {
  row<T>("sort " + type, n, kind, with::keys_and_cub, goal, SORT(sort(policy, first, last)));
}

constexpr spread far_from_uniform[] = {spread::sorted, spread::reversed, spread::equal, spread::few,
                                       spread::zipf};

void key_rows() {
  for (const int power : {10, 12, 14, 16, 18, 20, 24, 28}) {
    const index n = index{1} << power;
    sort_row<unsigned>("u32", n, spread::uniform, goal_for(n, {0, 1.5}));
  }
  for (const spread kind : far_from_uniform) sort_row<unsigned>("u32", large, kind, target{0, 1});
  for (const index n : usual_sizes) {
    sort_row<std::uint64_t>("u64", n, spread::uniform, target{0, 1});
    sort_row<float>("f32", n, spread::uniform, target{0, 1});
  }
  sort_row<float>("f32", large, spread::normal, target{0, 1});
  sort_row<std::uint8_t>("u8", large, spread::uniform, target{0, 1});
  sort_row<std::uint16_t>("u16", large, spread::uniform, target{0, 1});
  row<unsigned>("stable_sort u32", large, spread::uniform, with::keys_and_cub, {0, 1.5},
                SORT(stable_sort(policy, first, last)));
}

// Rows at each usual size, and then for each kind of input.
template <class Ours, class Theirs>
void rows_of(const std::string& what, with extra, target if_large, Ours ours, Theirs theirs) {
  for (const index n : usual_sizes)
    row<unsigned>(what, n, spread::uniform, extra, n < large ? target{0, 1} : if_large, ours,
                  theirs);
  for (const spread kind : far_from_uniform)
    row<unsigned>(what, large, kind, extra, target{0, 1}, ours, theirs);
}

const group rows([] {
  key_rows();
  rows_of("sort_by_key u32 u32", with::values, {0, 1.1},
          SORT(sort_by_key(policy, first, last, values)));
  rows_of("sort u32 by a comparator", with::keys_alone, {0, 1.3},
          SORT(sort(policy, first, last, opaque_less{})));
  row<unsigned>("stable_sort_by_key u32 u32", large, spread::uniform, with::values, {0, 1.1},
                SORT(stable_sort_by_key(policy, first, last, values)));
});

}  // namespace
}  // namespace bench
