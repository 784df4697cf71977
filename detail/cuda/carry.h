// The one way that tiles pass results to later tiles, within a single launch.
//
// Tiles are the leaves of a 32-ary tree. Each posts its total, and the last tile under a node posts
// that node's. What precedes a tile is then its left siblings at each level: at most 31 a level,
// and one warp reads each level. The shape is fixed by the tile's number, not by who finished
// first, so a float sum has the same bits on every run, and the small error of a balanced tree.
//
// A tile waits only for tiles with lower numbers, so a kernel must start its tiles in order.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/scratch.h>

namespace ramjet::detail::cuda {

template <class T>
class carry {
  static constexpr int radix_bits = 5;
  static constexpr int max_levels = 7;  // for 2^31 tiles

 public:
  using storage = uninitialized<T, max_levels>;

  // The last tile posts nothing, since none follows it.
  static index_t letters_needed(int tiles) {
    index_t count = 0;
    for (int nodes = tiles - 1; nodes > 0; nodes >>= radix_bits) count += nodes;
    return count;
  }

  // `nodes` may have room for several trees, one after another.
  carry(const scratch<T>& nodes, int tiles)
      : nodes_(nodes.letters),
        nodes_per_tree_(letters_needed(tiles)),
        stamp_(nodes.stamp),
        last_(tiles - 1) {}

  // One whole warp calls this, with the tile's total in lane 0. One tile in 32 has to wait.
  template <class Op>
  RAMJET_DEVICE void post(int tile, T total, Op op, int tree = 0) const {
    if (tile == last_) return;
    const int lane = hw::lane();
    letter<T>* nodes = nodes_ + tree * nodes_per_tree_;
    RAMJET_NO_UNROLL
    for (int node = tile, width = last_;; node >>= radix_bits, width >>= radix_bits) {
      if (lane == 0) nodes[node].post(total, stamp_);
      if (left_siblings(node) != warp_size - 1) return;
      total = warp::shuffle_index(total, 0);
      if (lane < warp_size - 1) total = nodes[node - (warp_size - 1) + lane].await(stamp_);
      total = warp::reduce(total, op);
      nodes += width;
    }
  }

  // The whole block calls this, and after a barrier any thread can take the prefix. Levels go to
  // the warps from the last one down, since the first may be held up in post().
  template <class Op>
  RAMJET_DEVICE void look_back(storage& found, int tile, Op op, int tree = 0) const {
    const int lane = hw::lane();
    const int warps = hw::block_threads() >> 5;
    RAMJET_NO_UNROLL
    for (int level = warps - 1 - (hw::thread_x() >> 5); level < max_levels; level += warps) {
      const int node = tile >> (radix_bits * level);
      if (node == 0) return;
      const letter<T>* nodes = nodes_ + tree * nodes_per_tree_;
      RAMJET_NO_UNROLL
      for (int below = 0; below < level; ++below) nodes += last_ >> (radix_bits * below);

      const int siblings = left_siblings(node);
      T value = blank<T>();
      if (lane < siblings) value = nodes[node - siblings + lane].await(stamp_);
      value = warp::reduce(value, op, siblings);
      if (lane == 0) found[level] = value;
    }
  }

  // The reduction of all tiles before `tile`, which is not the first.
  template <class Op>
  RAMJET_DEVICE static T prefix(storage& found, int tile, Op op) {
    int level = hw::lowest_one(static_cast<unsigned>(tile)) / radix_bits;
    T total = found[level];
    RAMJET_NO_UNROLL
    for (int node = tile >> (radix_bits * level); (node >>= radix_bits) > 0;) {
      ++level;
      if (left_siblings(node) > 0) total = op(found[level], total);
    }
    return total;
  }

 private:
  RAMJET_DEVICE static int left_siblings(int node) { return node & (warp_size - 1); }

  letter<T>* nodes_;  // the leaves, then each level above them
  index_t nodes_per_tree_;
  std::uint32_t stamp_;
  int last_;
};

}  // namespace ramjet::detail::cuda
