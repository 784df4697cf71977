// host_vector, device_vector and std::vector as one family, any two of which can be compared.
#pragma once

#include <ramjet/detail/dispatch.h>

#include <algorithm>
#include <compare>
#include <memory>
#include <vector>

namespace ramjet::detail::exposed {

template <class T, class Allocator>
class basic_vector;

template <class Vector>
concept our_vector =
    std::derived_from<Vector,
                      basic_vector<typename Vector::value_type, typename Vector::allocator_type>>;

template <class Vector>
concept any_vector = our_vector<Vector> || instance_of<Vector, std::vector>;

// The vector itself, or a copy of it if it is on the device.
template <any_vector Vector>
decltype(auto) items_on_host(const Vector& vector) {
  using T = typename Vector::value_type;
  if constexpr (touches_device<typename Vector::iterator>) {
    return basic_vector<T, std::allocator<T>>(vector);
  } else {
    // NOLINTNEXTLINE(readability-redundant-parentheses): they make it a reference
    return (vector);
  }
}

template <any_vector A, any_vector B>
  requires our_vector<A> || our_vector<B>
bool operator==(const A& a, const B& b) {
  if (a.size() != b.size()) return false;
  const auto& left = exposed::items_on_host(a);
  const auto& right = exposed::items_on_host(b);
  return std::equal(left.begin(), left.end(), right.begin());
}

// Items need only operator<, as for std::vector.
template <any_vector A, any_vector B>
  requires our_vector<A> || our_vector<B>
std::partial_ordering operator<=>(const A& a, const B& b) {
  const auto& left = exposed::items_on_host(a);
  const auto& right = exposed::items_on_host(b);
  const auto [x, y] =
      std::mismatch(left.begin(), left.end(), right.begin(), right.end(),
                    [](const auto& p, const auto& q) { return !(p < q) && !(q < p); });
  if (x == left.end() || y == right.end()) return a.size() <=> b.size();
  return *x < *y ? std::partial_ordering::less : std::partial_ordering::greater;
}

}  // namespace ramjet::detail::exposed

namespace ramjet::qualified {

// libcu++'s would do, but that it is for kernels too.
template <template <class, class> class Vector, class T, class Allocator>
  requires detail::our_vector<Vector<T, Allocator>>
void swap(Vector<T, Allocator>& a, Vector<T, Allocator>& b) noexcept {
  a.swap(b);
}

}  // namespace ramjet::qualified
