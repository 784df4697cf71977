// Where a thread keeps a tile's items between reading and writing them.
#pragma once

#include <ramjet/detail/host/flags.h>

#include <memory>

namespace ramjet::detail::host {

// Room for a tile, with nothing constructed.
template <class T>
using tile_room = uninitialized<T, tile_items<T>, line_bytes>;

// The items that have been put in such room, which it destroys.
template <class T>
class shelf {
 public:
  explicit shelf(T* room) : items_(room) {}
  shelf(const shelf&) = delete;
  shelf& operator=(const shelf&) = delete;
  ~shelf() { std::destroy_n(items_, size_); }

  [[nodiscard]] T* data() const { return items_; }
  [[nodiscard]] index_t size() const { return size_; }

  using value_type = T;
  void push_back(const T& item) {
    ::new (static_cast<void*>(items_ + size_)) T(item);
    ++size_;
  }

  void append(const T* items, index_t count) {
    std::uninitialized_copy_n(items, count, items_ + size_);
    size_ += count;
  }

  // `wanted` is 0 or 1. A branch on it would often be mispredicted, so a light item is written
  // either way.
  void push_back_if(const T& item, int wanted) {
    if constexpr (light_item<T>) {
      ::new (static_cast<void*>(items_ + size_)) T(item);
      size_ += wanted;
    } else if (wanted != 0) {
      push_back(item);
    }
  }

  // Returns write(out), which assigns `count` items to an empty shelf.
  template <class Write>
  auto fill([[maybe_unused]] index_t count, const Write& write) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      size_ = count;
      return write(items_);
    } else {
      return write(std::back_inserter(*this));
    }
  }

 private:
  T* items_;
  index_t size_ = 0;
};

}  // namespace ramjet::detail::host
