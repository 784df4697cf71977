// The one pool. std::pmr's keep their lists inside the memory, which the host may be unable to
// touch, and do not keep large blocks, which cost a GPU the most.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/mr/allocator.h>
#include <ramjet/mr/pool_options.h>

#include <algorithm>
#include <vector>

namespace ramjet::mr {

/// Keeps Upstream's memory for reuse, and its own records in Bookkeeper's, which must be on the
/// host. It is for one thread at a time.
template <resource Upstream, resource Bookkeeper>
class disjoint_unsynchronized_pool_resource : public memory_resource<typename Upstream::pointer> {
 public:
  using pointer = typename Upstream::pointer;

  static pool_options get_default_options() { return {}; }

  disjoint_unsynchronized_pool_resource(Upstream* upstream, Bookkeeper* bookkeeper,
                                        pool_options options = {})
      : upstream_(upstream), bookkeeper_(bookkeeper), options_(options) {
    detail::require(upstream != nullptr && bookkeeper != nullptr, "pool_resource",
                    "a resource is null");
    detail::require(options.validate(), "pool_resource", "`options` do not pass validate()");
    shelves_.assign(shelf_for(options.largest_block_size) + 1, {list<void*>(&bookkeeper_)});
  }

  /// A pool over the global resources.
  // NOLINTNEXTLINE(google-explicit-constructor): as in Thrust
  disjoint_unsynchronized_pool_resource(pool_options options = {})
      : disjoint_unsynchronized_pool_resource(mr::get_global_resource<Upstream>(),
                                              mr::get_global_resource<Bookkeeper>(), options) {}

  disjoint_unsynchronized_pool_resource(const disjoint_unsynchronized_pool_resource&) = delete;
  disjoint_unsynchronized_pool_resource& operator=(const disjoint_unsynchronized_pool_resource&) =
      delete;

  ~disjoint_unsynchronized_pool_resource() override { release(); }

  /// Gives all its memory back, whether or not it is in use.
  void release() {
    give_back_if([](const piece& /*any*/) { return true; });
    for (shelf& each : shelves_) {
      each.spare.clear();
      each.blocks = 0;
    }
  }

  pointer do_allocate(std::size_t bytes,
                      std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    detail::require(std::has_single_bit(alignment), "pool_resource",
                    "`alignment` is not a power of two");
    return pointer(is_oversized(bytes, alignment)
                       ? take_oversized(std::max(bytes, options_.smallest_block_size), alignment)
                       : take_block(shelf_for(bytes)));
  }

  void do_deallocate(pointer memory, std::size_t bytes,
                     std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT) override {
    void* const raw = ramjet::raw_pointer_cast(memory);
    if (!is_oversized(bytes, alignment)) return shelves_[shelf_for(bytes)].spare.push_back(raw);
    for (piece& each : pieces_) each.spare = each.spare || each.memory == raw;
    if (!options_.cache_oversized) give_back_spares();
  }

 private:
  using raw_bookkeeper = fancy_pointer_resource<Bookkeeper, void*>;
  template <class T>
  using list = std::vector<T, allocator<T, raw_bookkeeper>>;

  // What upstream gave: a chunk, or something oversized. Only the second can be spare.
  struct piece {
    void* memory;
    std::size_t bytes;
    std::size_t alignment;
    bool spare;
  };

  // The blocks of one size. `spare` has room for them all, so freeing one cannot fail.
  struct shelf {
    list<void*> spare;
    std::size_t blocks = 0;
  };

  [[nodiscard]] bool is_oversized(std::size_t bytes, std::size_t alignment) const {
    return bytes > options_.largest_block_size || alignment > options_.alignment;
  }

  [[nodiscard]] std::size_t shelf_for(std::size_t bytes) const {
    return std::bit_width((std::max<std::size_t>(bytes, 1) - 1) / options_.smallest_block_size);
  }

  void* take_block(std::size_t number) {
    auto& [spare, blocks] = shelves_[number];
    if (spare.empty()) {
      const std::size_t size = options_.smallest_block_size << number;
      const std::size_t wanted = std::max({blocks / 2, options_.min_blocks_per_chunk,
                                           detail::ceil_div(options_.min_bytes_per_chunk, size)});
      const std::size_t count = std::max<std::size_t>(
          1,
          std::min({wanted, options_.max_blocks_per_chunk, options_.max_bytes_per_chunk / size}));
      spare.reserve(blocks + count);
      auto* const chunk = static_cast<char*>(take_piece(count * size, options_.alignment));
      for (std::size_t i = count; i > 0; --i) spare.push_back(chunk + (i - 1) * size);
      blocks += count;
    }
    void* const block = spare.back();
    spare.pop_back();
    return block;
  }

  void* take_oversized(std::size_t bytes, std::size_t alignment) {
    const auto within = [](std::size_t has, std::size_t needs, std::size_t factor) {
      return has >= needs && has / needs < factor;
    };
    piece* best = nullptr;
    for (piece& each : pieces_) {
      if (each.spare && within(each.bytes, bytes, options_.cached_size_cutoff_factor) &&
          within(each.alignment, alignment, options_.cached_alignment_cutoff_factor) &&
          (best == nullptr || each.bytes < best->bytes))
        best = &each;
    }
    if (best == nullptr) return take_piece(bytes, alignment);
    best->spare = false;
    return best->memory;
  }

  void* take_piece(std::size_t bytes, std::size_t alignment) {
    pieces_.reserve(std::bit_ceil(pieces_.size() + 1));  // first, or its failure would lose memory
    void* memory = nullptr;
    try {
      memory = upstream_.allocate(bytes, alignment);
    } catch (const std::bad_alloc&) {
      give_back_spares();
      memory = upstream_.allocate(bytes, alignment);
    }
    pieces_.push_back({memory, bytes, alignment, false});
    return memory;
  }

  void give_back_spares() {
    give_back_if([](const piece& each) { return each.spare; });
  }

  template <class Chosen>
  void give_back_if(Chosen chosen) {
    for (const piece& each : pieces_) {
      if (chosen(each)) upstream_.deallocate(each.memory, each.bytes, each.alignment);
    }
    std::erase_if(pieces_, chosen);
  }

  fancy_pointer_resource<Upstream, void*> upstream_;
  raw_bookkeeper bookkeeper_;
  pool_options options_;
  list<piece> pieces_ = list<piece>(&bookkeeper_);
  list<shelf> shelves_ = list<shelf>(&bookkeeper_);
};

}  // namespace ramjet::mr
