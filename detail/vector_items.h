// Constructing, moving and destroying a vector's items, wherever they are.
#pragma once

#include <ramjet/detail/transfer.h>
#include <ramjet/iterator/constant_iterator.h>

#include <algorithm>
#include <memory>

namespace ramjet::detail {

// Items on the GPU are bytes, and need no constructor or destructor. Items on the host are objects.
template <class Pointer>
concept on_gpu = touches_device<Pointer> && !device_is_host;

template <class Allocator>
device_policy policy_of(const Allocator& allocator) {
  if constexpr (requires { allocator.policy(); }) {
    return allocator.policy();
  } else {
    return {};
  }
}

inline namespace RAMJET_ABI {

template <class Allocator, class Pointer = typename std::allocator_traits<Allocator>::pointer>
struct vector_items {
  using T = value_t<Pointer>;

  template <class In>
  static void construct(const Allocator& allocator, Pointer to, In first, index_t n) {
    if constexpr (on_gpu<Pointer>) {
      device_policy policy = policy_of(allocator);
      if constexpr (touches_device<In>) {
        // A source with a stream of its own may have work pending there, and may be freed there
        // next.
        const device_policy source = detail::policy_for(first);
        if (source.stream != policy.stream) {
          if (source.stream != nullptr) synchronize(source);
          policy.waits = true;
        }
      }
      detail::transfer(policy, "device_vector", first, n, to);
    } else if constexpr (!on_gpu<In>) {
      std::uninitialized_copy_n(detail::raw(first), n, detail::raw(to));
    } else if constexpr (std::is_trivially_destructible_v<T>) {
      detail::transfer(detail::policy_for(first), "host_vector", first, n, to);
    } else {
      const buffer<std::allocator<value_t<In>>> staged({}, static_cast<std::size_t>(n));
      detail::transfer(detail::policy_for(first), "host_vector", first, n, staged.data());
      std::uninitialized_copy_n(staged.data(), n, to);
    }
  }

  static void construct_default(const Allocator& allocator, Pointer to, index_t n) {
    if constexpr (on_gpu<Pointer>) {
      construct(allocator, to, constant_iterator<T>(T()), n);
    } else {
      std::uninitialized_value_construct_n(detail::raw(to), n);
    }
  }

  template <class... Arguments>
  static void emplace(Pointer to, Arguments&&... arguments) {
    if constexpr (on_gpu<Pointer>) {
      *to = T(std::forward<Arguments>(arguments)...);
    } else {
      std::construct_at(detail::raw(to), std::forward<Arguments>(arguments)...);
    }
  }

  // If it throws, `from` is as it was.
  static void relocate(const Allocator& allocator, Pointer to, Pointer from, index_t n) {
    if constexpr (on_gpu<Pointer> ||
                  (!std::is_nothrow_move_constructible_v<T> && std::is_copy_constructible_v<T>)) {
      construct(allocator, to, from, n);
    } else {
      std::uninitialized_move_n(detail::raw(from), n, detail::raw(to));
    }
    destroy(from, n);
  }

  // Brings `middle` to the front.
  static void rotate(const Allocator& allocator, Pointer first, Pointer middle, Pointer last) {
    if (first == middle || middle == last) return;
    if constexpr (on_gpu<Pointer>) {
      const buffer<Allocator> rotated(allocator, static_cast<std::size_t>(last - first));
      construct(allocator, rotated.data(), middle, last - middle);
      construct(allocator, rotated.data() + (last - middle), first, middle - first);
      construct(allocator, first, rotated.data(), last - first);
    } else {
      std::rotate(detail::raw(first), detail::raw(middle), detail::raw(last));
    }
  }

  static void destroy(Pointer first, index_t n) noexcept {
    if constexpr (!on_gpu<Pointer>) std::destroy_n(detail::raw(first), n);
  }

 private:
  static void synchronize([[maybe_unused]] device_policy policy) {
#if !defined(RAMJET_DEVICE_IS_HOST)
    cuda::check(cudaStreamSynchronize(policy.stream), "device_vector");
#endif
  }
};

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
