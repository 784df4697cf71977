// Copying between any two places: host to host, device to device, or across.
#pragma once

#include <ramjet/detail/elementwise.h>
#include <ramjet/device_allocator.h>

#if !defined(RAMJET_DEVICE_IS_HOST)
#include <ramjet/detail/cuda/profile_range.h>
#endif

#include <memory>

namespace ramjet::detail {

// Memory for n items that are never constructed or destroyed here.
template <class Allocator>
class buffer {
 public:
  using pointer = typename std::allocator_traits<Allocator>::pointer;

  explicit buffer(const Allocator& allocator, std::size_t n = 0)
      : allocator_(allocator), size_(n), data_(n == 0 ? pointer() : allocator_.allocate(n)) {}

  buffer(const buffer&) = delete;
  buffer& operator=(const buffer&) = delete;

  ~buffer() {
    if (size_ != 0) allocator_.deallocate(data_, size_);
  }

  void swap(buffer& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(size_, other.size_);
    std::swap(data_, other.data_);
  }

  [[nodiscard]] const Allocator& allocator() const { return allocator_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] pointer data() const { return data_; }

 private:
  [[no_unique_address]] Allocator allocator_;
  std::size_t size_;
  pointer data_;
};

template <class In, class Out>
concept same_bytes = std::is_pointer_v<lowered_t<In>> && std::is_pointer_v<lowered_t<Out>> &&
                     std::same_as<value_t<In>, value_t<Out>>;

inline namespace RAMJET_ABI {

// At least one side is on the device, and `policy` has its stream. A copy across waits in any case,
// since the caller's host memory may not outlive the call. Returns the end of the output.
template <class In, class Out>
Out transfer(device_policy policy, const char* algorithm, In first, index_t n, Out result) {
  if (n <= 0) return result;
  const auto size = static_cast<std::size_t>(n);
  constexpr bool within_device = suits_device<In> && suits_device<Out>;
  if constexpr (device_is_host) {
    using backend =
        std::conditional_t<(memory_of<Out> & memory::packed) != 0, host::serial, host::parallel>;
    auto end = run_copy(backend{}, detail::raw(first), n, detail::raw(result));
    return detail::end_of(result, end, n);
  } else if constexpr (same_bytes<In, Out>) {
#if !defined(RAMJET_DEVICE_IS_HOST)
    const cuda::profile_range range(algorithm);
    cuda::copy_bytes({policy.stream, policy.waits || !within_device}, detail::raw(result),
                     detail::raw(first), size * sizeof(value_t<In>), algorithm);
#endif
    return result + n;
  } else if constexpr (within_device || (touches_device<In> && touches_device<Out>)) {
    return detail::elementwise(policy, algorithm, first, n, result);
  } else if constexpr (std::is_pointer_v<
                           lowered_t<std::conditional_t<touches_device<In>, In, Out>>>) {
    // The device's side is a plain array. The host gathers into, or scatters from, a copy of it.
    using T = value_t<std::conditional_t<touches_device<In>, In, Out>>;
    const buffer<std::allocator<T>> staged({}, size);
    if constexpr (touches_device<In>) {
      detail::transfer(policy, algorithm, first, n, staged.data());
      return detail::elementwise(seq, algorithm, staged.data(), n, result);
    } else {
      detail::elementwise(seq, algorithm, first, n, staged.data());
      return detail::transfer(policy, algorithm, staged.data(), n, result);
    }
  } else {
    // The device's side is a fancy iterator, which a kernel reads or writes by way of a plain
    // array.
    const buffer<device_allocator<value_t<In>>> staged(policy, size);
    if constexpr (touches_device<In>) {
      detail::elementwise(policy, algorithm, first, n, staged.data());
    } else {
      detail::transfer(policy, algorithm, first, n, staged.data());
    }
    return detail::transfer(policy, algorithm, staged.data(), n, result);
  }
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail
