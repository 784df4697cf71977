#include "inputs.h"

#include <list>
#include <map>
#include <memory>
#include <typeinfo>

#include "../offsets.h"

namespace bench {
namespace {

// A page costs nothing until it is touched.
struct array {
  explicit array(index n) : words(std::make_unique_for_overwrite<std::uint64_t[]>(n)) {}

  std::unique_ptr<std::uint64_t[]> words;
  std::string holds;
};

// More than any one row reads.
constexpr std::size_t inputs_kept = 6;

// Failing that, the one that was used longest ago, since new pages cost more than new items.
array& array_that_holds(const std::string& name, index n) {
  static std::map<index, std::list<array>> by_size;
  std::list<array>& kept = by_size[n];
  auto found = std::ranges::find(kept, name, &array::holds);
  if (found == kept.end()) {
    if (kept.size() < inputs_kept) kept.emplace_back(n);
    found = std::prev(kept.end());
  }
  kept.splice(kept.begin(), kept, found);
  return kept.front();
}

template <class T, class Make>
const T* shared(const std::string& what, index n, Make make) {
  const std::string name = what + ' ' + typeid(T).name();
  array& input = array_that_holds(name, n);
  T* const items = reinterpret_cast<T*>(input.words.get());
  if (input.holds == name) return items;
#pragma omp parallel for schedule(static)
  for (index i = 0; i < n; ++i) items[i] = static_cast<T>(make(i));
  input.holds = name;
  return items;
}

}  // namespace

template <class T>
const T* addends(index n, int seed) {
  return shared<T>("addends " + std::to_string(seed), n, [=](index i) {
    return static_cast<int>(scramble(seed * n + i) % 7) - (std::is_signed_v<T> ? 3 : 0);
  });
}

template const float* addends(index, int);
template const double* addends(index, int);
template const int* addends(index, int);
template const std::uint8_t* addends(index, int);

template <class T>
const T* uniform(index n, int copy) {
  const std::string what = "uniform " + std::to_string(copy);
  if constexpr (std::integral<T>) {
    return shared<T>(what, n, [](index i) { return scramble(i); });
  } else {
    return shared<T>(what, n, random_item<T>{});
  }
}

template const float* uniform(index, int);
template const double* uniform(index, int);
template const int* uniform(index, int);
template const unsigned* uniform(index, int);

const int* below(index n, index limit) {
  return shared<int>("below " + std::to_string(limit), n,
                     [=](index i) { return scramble(~i) * limit >> 32; });
}

const int* runs(index n, index mean) {
  return shared<int>("runs " + std::to_string(mean), n, run_of<int>{mean});
}

const int* nearly_distinct(index n) {
  return shared<int>("nearly distinct", n,
                     [](index i) { return i - (scramble(i) % 50 == 0 ? 1 : 0); });
}

const int* ascending(index n, int seed, index gap) {
  return shared<int>("ascending " + std::to_string(seed) + " by " + std::to_string(gap), n,
                     [=](index i) { return gap * i + scramble(seed * n + i) % gap; });
}

const std::vector<int>& offsets_up_to(index n, index longest) {
  static std::map<std::pair<index, index>, std::vector<int>> made;
  std::vector<int>& offsets = made[{n, longest}];
  if (offsets.empty()) offsets = make_offsets(lengths_up_to(longest), n);
  return offsets;
}

void* room_for(index n, int slot) {
  static std::map<std::pair<index, int>, array> made;
  return made.try_emplace({n, slot}, n).first->second.words.get();
}

}  // namespace bench
