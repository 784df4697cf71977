// std::vector's interface, once for host_vector and device_vector.
#pragma once

#include <ramjet/detail/any_vector.h>
#include <ramjet/detail/host_iterator.h>
#include <ramjet/detail/vector_items.h>
#include <ramjet/iterator/reverse_iterator.h>

#include <initializer_list>
#include <stdexcept>
#include <vector>

namespace ramjet {

/// Asks a vector to leave new items unwritten.
struct no_init_t {};
inline constexpr no_init_t no_init{};

}  // namespace ramjet

#if defined(__CUDACC__)
#pragma nv_diagnostic push
#pragma nv_diag_suppress 2648  // nvcc sees a member template's ABI tag twice
#endif

namespace ramjet::detail::exposed {

// Where a call runs out of memory, the vector is as it was.
template <class T, class Allocator>
class basic_vector {
  using items = vector_items<Allocator>;

 public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = typename std::allocator_traits<Allocator>::pointer;
  using const_pointer = typename std::allocator_traits<Allocator>::const_pointer;
  using iterator = std::conditional_t<std::is_pointer_v<pointer>, host_iterator<T>, pointer>;
  using const_iterator =
      std::conditional_t<std::is_pointer_v<pointer>, host_iterator<const T>, const_pointer>;
  using reference = reference_t<iterator>;
  using const_reference = reference_t<const_iterator>;
  using reverse_iterator = ramjet::reverse_iterator<iterator>;
  using const_reverse_iterator = ramjet::reverse_iterator<const_iterator>;

  basic_vector() : basic_vector(Allocator()) {}
  explicit basic_vector(const Allocator& allocator) : memory_(allocator) {}

  template <class = this_build>
  explicit basic_vector(size_type n, const Allocator& allocator = {}) : basic_vector(allocator) {
    resize(n);
  }

  basic_vector(size_type n, no_init_t tag, const Allocator& allocator = {})
      : basic_vector(allocator) {
    resize(n, tag);
  }

  template <class = this_build>
  basic_vector(size_type n, const T& value, const Allocator& allocator = {})
      : basic_vector(allocator) {
    resize(n, value);
  }

  template <readable_iterator In, class = this_build>
  basic_vector(In first, In last, const Allocator& allocator = {}) : basic_vector(allocator) {
    append_range(first, last);
  }

  basic_vector(std::initializer_list<T> values, const Allocator& allocator = {})
      : basic_vector(values.begin(), values.end(), allocator) {}

  // Any vector converts to any other, as in Thrust.
  template <any_vector Other, class = this_build>
    requires std::constructible_from<T, typename Other::value_type>
  // NOLINTNEXTLINE(google-explicit-constructor)
  basic_vector(const Other& other)
      : basic_vector(other.begin(), other.end(), allocator_like(other)) {}

  template <any_vector Other, class = this_build>
    requires std::constructible_from<T, typename Other::value_type>
  basic_vector(const Other& other, const Allocator& allocator)
      : basic_vector(other.begin(), other.end(), allocator) {}

  basic_vector(const basic_vector& other)
      : basic_vector(other.begin(), other.end(), other.get_allocator()) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): an empty buffer allocates nothing
  basic_vector(basic_vector&& other) noexcept : basic_vector(other.get_allocator()) { swap(other); }
  ~basic_vector() { clear(); }

  basic_vector& operator=(const basic_vector& other) {
    if constexpr (std::allocator_traits<Allocator>::propagate_on_container_copy_assignment::value) {
      if (get_allocator() != other.get_allocator()) {
        basic_vector(other).swap(*this);
        return *this;
      }
    }
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }

  basic_vector& operator=(basic_vector&& other) noexcept {
    basic_vector(std::move(other)).swap(*this);
    return *this;
  }

  basic_vector& operator=(std::initializer_list<T> values) {
    assign(values);
    return *this;
  }

  template <any_vector Other>
    requires std::constructible_from<T, typename Other::value_type> &&
             (!std::derived_from<Other, basic_vector>)
  RAMJET_LAUNCHES basic_vector& operator=(const Other& other) {
    assign(other.begin(), other.end());
    return *this;
  }

  template <class OtherAllocator>
  explicit operator std::vector<T, OtherAllocator>() const {
    const auto& here = exposed::items_on_host(*this);
    return {here.begin(), here.end()};
  }

  template <readable_iterator In>
  RAMJET_LAUNCHES void assign(In first, In last) {
    // On the GPU, a source that is not a plain array goes by way of a buffer that may not be had.
    if constexpr (multipass_iterator<In> &&
                  (same_bytes<In, pointer> || memory_of<In> == memory::none)) {
      if (static_cast<size_type>(detail::length("assign", first, last)) <= capacity()) {
        clear();
        return append_range(first, last);
      }
    }
    basic_vector(first, last, get_allocator()).swap(*this);
  }

  RAMJET_LAUNCHES void assign(size_type n, const T& value) {
    const constant_iterator<T> copies(value);
    assign(copies, copies + checked(n));
  }

  void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

  [[nodiscard]] Allocator get_allocator() const { return memory_.allocator(); }

  pointer data() { return memory_.data(); }
  [[nodiscard]] const_pointer data() const { return memory_.data(); }
  reference operator[](size_type i) { return begin()[static_cast<index_t>(i)]; }
  const_reference operator[](size_type i) const { return begin()[static_cast<index_t>(i)]; }
  reference at(size_type i) { return (*this)[in_range(i)]; }
  [[nodiscard]] const_reference at(size_type i) const { return (*this)[in_range(i)]; }
  reference front() { return *begin(); }
  [[nodiscard]] const_reference front() const { return *begin(); }
  reference back() { return end()[-1]; }
  [[nodiscard]] const_reference back() const { return end()[-1]; }

  iterator begin() { return iterator(data()); }
  iterator end() { return begin() + size_; }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  [[nodiscard]] const_iterator begin() const { return const_iterator(data()); }
  [[nodiscard]] const_iterator end() const { return begin() + size_; }
  [[nodiscard]] const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  [[nodiscard]] const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  [[nodiscard]] const_iterator cbegin() const { return begin(); }
  [[nodiscard]] const_iterator cend() const { return end(); }
  [[nodiscard]] const_reverse_iterator crbegin() const { return rbegin(); }
  [[nodiscard]] const_reverse_iterator crend() const { return rend(); }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] size_type size() const { return static_cast<size_type>(size_); }
  [[nodiscard]] size_type capacity() const { return memory_.size(); }
  [[nodiscard]] size_type max_size() const { return PTRDIFF_MAX / sizeof(T); }

  void reserve(size_type n) {
    if (n > capacity()) reallocate(checked(n), 0, [](pointer /*to*/) {});
  }

  void shrink_to_fit() {
    if (capacity() > size()) reallocate(size_, 0, [](pointer /*to*/) {});
  }

  void clear() noexcept { truncate(0); }

  RAMJET_LAUNCHES void resize(size_type n) {
    resize_with(n, [&](pointer to, index_t count) {
      items::construct_default(get_allocator(), to, count);
    });
  }

  RAMJET_LAUNCHES void resize(size_type n, const T& value) {
    resize_with(n, [&](pointer to, index_t count) {
      items::construct(get_allocator(), to, constant_iterator<T>(value), count);
    });
  }

  void resize(size_type n, no_init_t /*tag*/) {
    static_assert(std::is_trivially_destructible_v<T>, "ramjet: these items must be constructed");
    resize_with(n, [](pointer /*to*/, index_t /*count*/) {});
  }

  template <class... Arguments>
  reference emplace_back(Arguments&&... arguments) {
    append(1, [&](pointer to) { items::emplace(to, std::forward<Arguments>(arguments)...); });
    return back();
  }

  void push_back(const T& value) { emplace_back(value); }
  void push_back(T&& value) { emplace_back(std::move(value)); }
  void pop_back() { truncate(size_ - 1); }

  template <class... Arguments>
  iterator emplace(const_iterator position, Arguments&&... arguments) {
    return insert_with(position, [&] { emplace_back(std::forward<Arguments>(arguments)...); });
  }

  iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
  iterator insert(const_iterator position, T&& value) {
    return emplace(position, std::move(value));
  }

  template <readable_iterator In>
  RAMJET_LAUNCHES iterator insert(const_iterator position, In first, In last) {
    return insert_with(position, [&] { append_range(first, last); });
  }

  RAMJET_LAUNCHES iterator insert(const_iterator position, size_type n, const T& value) {
    const constant_iterator<T> copies(value);
    return insert(position, copies, copies + checked(n));
  }

  iterator insert(const_iterator position, std::initializer_list<T> values) {
    return insert(position, values.begin(), values.end());
  }

  iterator erase(const_iterator first, const_iterator last) {
    const index_t at = first - cbegin();
    const index_t count = detail::length("erase", first, last);
    items::rotate(get_allocator(), data() + at, data() + at + count, data() + size_);
    truncate(size_ - count);
    return begin() + at;
  }

  iterator erase(const_iterator position) { return erase(position, position + 1); }

  void swap(basic_vector& other) noexcept {
    memory_.swap(other.memory_);
    std::swap(size_, other.size_);
  }

 private:
  // A copy of a vector with a stream has that stream too.
  template <class Other>
  static Allocator allocator_like(const Other& other) {
    if constexpr (std::constructible_from<Allocator, typename Other::allocator_type>) {
      return Allocator(other.get_allocator());
    } else {
      return Allocator();
    }
  }

  [[nodiscard]] index_t checked(size_type n) const {
    if (n > max_size()) fail<std::length_error>("vector", "the size is over max_size()");
    return static_cast<index_t>(n);
  }

  [[nodiscard]] size_type in_range(size_type i) const {
    if (i >= size()) fail<std::out_of_range>("vector::at", "the index is not under size()");
    return i;
  }

  void truncate(index_t n) noexcept {
    items::destroy(data() + n, size_ - n);
    size_ = n;
  }

  // The new items are made first, since they may be copies of old ones.
  template <class Construct>
  void reallocate(index_t capacity, index_t added, Construct construct) {
    buffer<Allocator> fresh(get_allocator(), static_cast<size_type>(capacity));
    construct(fresh.data() + size_);
    try {
      items::relocate(get_allocator(), fresh.data(), data(), size_);
    } catch (...) {
      items::destroy(fresh.data() + size_, added);
      throw;
    }
    memory_.swap(fresh);
  }

  template <class Construct>
  void append(index_t count, Construct construct) {
    const size_type needed = size() + static_cast<size_type>(count);
    if (needed <= capacity()) {
      construct(data() + size_);
    } else {
      reallocate(checked(greater_of(needed, lesser(2 * size(), max_size()))), count, construct);
    }
    size_ += count;
  }

  template <class In>
  RAMJET_LAUNCHES void append_range(In first, In last) {
    if constexpr (multipass_iterator<In>) {
      const index_t count = detail::length("vector", first, last);
      append(count, [&](pointer to) { items::construct(get_allocator(), to, first, count); });
    } else {
      const std::vector<T> values(first, last);
      append_range(values.begin(), values.end());
    }
  }

  template <class Construct>
  void resize_with(size_type n, Construct construct) {
    const index_t count = checked(n) - size_;
    if (count <= 0) return truncate(size_ + count);
    append(count, [&](pointer to) { construct(to, count); });
  }

  template <class Append>
  iterator insert_with(const_iterator position, Append append_items) {
    const index_t at = position - cbegin();
    const index_t old_size = size_;
    append_items();
    try {
      items::rotate(get_allocator(), data() + at, data() + old_size, data() + size_);
    } catch (...) {
      truncate(old_size);
      throw;
    }
    return begin() + at;
  }

  buffer<Allocator> memory_;
  index_t size_ = 0;
};

}  // namespace ramjet::detail::exposed

#if defined(__CUDACC__)
#pragma nv_diagnostic pop
#endif
