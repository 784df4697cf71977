#pragma once

#include <ramjet/detail/config.h>
#include <ramjet/mr/memory_resource.h>

#include <bit>

namespace ramjet::mr {

/// A pool rounds a request up to a block, whose size is a power of two, and cuts its blocks from
/// chunks. A request that is too large or too aligned for a block is oversized, and goes upstream.
struct pool_options {
  std::size_t min_blocks_per_chunk = 16;
  std::size_t min_bytes_per_chunk = 1024;
  std::size_t max_blocks_per_chunk = 1 << 20;
  std::size_t max_bytes_per_chunk = 1 << 30;

  std::size_t smallest_block_size = RAMJET_MR_DEFAULT_ALIGNMENT;
  std::size_t largest_block_size = 1 << 20;
  std::size_t alignment = RAMJET_MR_DEFAULT_ALIGNMENT;

  /// Whether oversized memory is kept for reuse. It serves a request only if it is under these
  /// multiples of the size and the alignment asked for.
  bool cache_oversized = true;
  std::size_t cached_size_cutoff_factor = 16;
  std::size_t cached_alignment_cutoff_factor = 16;

  /// Whether blocks of every size are aligned, and can have chunks within the limits.
  [[nodiscard]] bool validate() const {
    const bool sound_blocks =
        std::has_single_bit(alignment) && std::has_single_bit(smallest_block_size) &&
        std::has_single_bit(largest_block_size) && alignment <= smallest_block_size &&
        smallest_block_size <= largest_block_size;
    return sound_blocks && max_blocks_per_chunk > 0 && max_bytes_per_chunk > 0 &&
           min_blocks_per_chunk <= max_blocks_per_chunk &&
           min_bytes_per_chunk <= max_bytes_per_chunk &&
           min_blocks_per_chunk <= max_bytes_per_chunk / largest_block_size &&
           detail::ceil_div(min_bytes_per_chunk, smallest_block_size) <= max_blocks_per_chunk;
  }
};

}  // namespace ramjet::mr
