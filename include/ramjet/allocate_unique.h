#pragma once

#include <ramjet/detail/vector_items.h>

#include <memory>
#include <utility>

namespace ramjet {

template <class Allocator>
concept any_allocator = requires(std::remove_cvref_t<Allocator> allocator) {
  allocator.deallocate(allocator.allocate(1), 1);
};

namespace detail {

// An allocator that has the type already stays as it is, since the `rebind` that it inherits would
// give its base.
template <class Allocator, class T>
struct allocator_for
    : std::type_identity<typename std::allocator_traits<Allocator>::template rebind_alloc<T>> {};
template <class Allocator>
struct allocator_for<Allocator, typename Allocator::value_type> : std::type_identity<Allocator> {};

template <class Allocator, class T>
using allocator_for_t = typename allocator_for<std::remove_cvref_t<Allocator>, T>::type;

}  // namespace detail

/// Destroys n items, unless they are Uninitialized, and gives them back to their allocator.
template <class T, any_allocator Allocator, bool Uninitialized = false>
class array_allocator_delete {
 public:
  using allocator_type = detail::allocator_for_t<Allocator, T>;
  using pointer = typename std::allocator_traits<allocator_type>::pointer;

  array_allocator_delete(const std::remove_cvref_t<Allocator>& allocator, std::size_t n) noexcept
      : allocator_(allocator), n_(n) {}

  void operator()(pointer first) {
    if (ramjet::raw_pointer_cast(first) == nullptr) return;
    if constexpr (!Uninitialized)
      detail::vector_items<allocator_type>::destroy(first, static_cast<detail::index_t>(n_));
    allocator_.deallocate(first, n_);
  }

  allocator_type& get_allocator() noexcept { return allocator_; }
  [[nodiscard]] const allocator_type& get_allocator() const noexcept { return allocator_; }

  void swap(array_allocator_delete& other) noexcept { std::swap(*this, other); }

 private:
  allocator_type allocator_;
  std::size_t n_;
};

/// The same for one item.
template <class T, any_allocator Allocator, bool Uninitialized = false>
class allocator_delete : public array_allocator_delete<T, Allocator, Uninitialized> {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): as in Thrust
  allocator_delete(const std::remove_cvref_t<Allocator>& allocator) noexcept
      : allocator_delete::array_allocator_delete(allocator, 1) {}
};

template <class T, any_allocator Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;

template <class T, any_allocator Allocator>
using uninitialized_array_allocator_delete = array_allocator_delete<T, Allocator, true>;

inline namespace RAMJET_ABI {

/// A std::unique_ptr to room for one item. Its get() is one of the allocator's pointers.
template <class T, any_allocator Allocator>
auto uninitialized_allocate_unique(const Allocator& allocator) {
  using deleter = uninitialized_allocator_delete<T, detail::allocator_for_t<Allocator, T>>;
  deleter owner{typename deleter::allocator_type(allocator)};
  const auto item = owner.get_allocator().allocate(1);
  return std::unique_ptr<T, deleter>(item, std::move(owner));
}

/// The same for n items.
template <class T, any_allocator Allocator>
auto uninitialized_allocate_unique_n(const Allocator& allocator, std::size_t n) {
  using deleter = uninitialized_array_allocator_delete<T, detail::allocator_for_t<Allocator, T>>;
  deleter owner(typename deleter::allocator_type(allocator), n);
  const auto first = owner.get_allocator().allocate(n);
  return std::unique_ptr<T[], deleter>(first, std::move(owner));
}

/// A std::unique_ptr to T(arguments...). An item for the device is made on the host, and copied.
template <class T, any_allocator Allocator, class... Arguments>
  requires std::constructible_from<T, Arguments...>
auto allocate_unique(const Allocator& allocator, Arguments&&... arguments) {
  using own = detail::allocator_for_t<Allocator, T>;
  auto room = ramjet::uninitialized_allocate_unique<T>(allocator);
  detail::vector_items<own>::emplace(room.get(), std::forward<Arguments>(arguments)...);
  return std::unique_ptr<T, allocator_delete<T, own>>(room.release(),
                                                      {room.get_deleter().get_allocator()});
}

/// The same for n such items.
template <class T, any_allocator Allocator, class... Arguments>
  requires std::constructible_from<T, Arguments&...>
auto allocate_unique_n(const Allocator& allocator, std::size_t n, Arguments&&... arguments) {
  using own = detail::allocator_for_t<Allocator, T>;
  using items = detail::vector_items<own>;
  auto room = ramjet::uninitialized_allocate_unique_n<T>(allocator, n);
  const own& source = room.get_deleter().get_allocator();
  const auto count = static_cast<detail::index_t>(n);
  if constexpr (detail::on_gpu<decltype(room.get())>) {
    items::construct(source, room.get(), constant_iterator<T>(T(arguments...)), count);
  } else {
    detail::index_t made = 0;
    try {
      for (; made < count; ++made) items::emplace(room.get() + made, arguments...);
    } catch (...) {
      items::destroy(room.get(), made);
      throw;
    }
  }
  return std::unique_ptr<T[], array_allocator_delete<T, own>>(room.release(), {source, n});
}

}  // namespace RAMJET_ABI
}  // namespace ramjet
