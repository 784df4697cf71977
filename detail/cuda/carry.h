// How tiles pass results to later tiles, within a single launch. The radix sort has digit_carry.h.
//
// Tiles are the leaves of a 32-ary tree. Each posts its total, and the last tile under a node posts
// that node's. What precedes a tile is then its left siblings at each level: at most 31 a level,
// and one warp reads each level. The shape is fixed by the tile's number, not by who finished
// first, so a float sum has the same bits on every run, and the small error of a balanced tree.
//
// A node is posted a round trip later than its last leaf. So a tile may read the `Lag` groups of 32
// before its own as leaves, and the nodes only for what precedes those.
//
// A tile waits only for tiles with lower numbers, so a kernel must start its tiles in order.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/scratch.h>

namespace ramjet::detail::cuda {

template <class T, int Lag = 0>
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
      if constexpr (Lag > 0) {
        if (level == 0) {
          read_leaves(found, tile, op, tree);
          continue;
        }
      }
      const int node = lagging(tile) >> (radix_bits * level);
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

  // The whole block calls this for a tile that is not the first. It has a barrier.
  template <class Op>
  RAMJET_DEVICE T await_prefix(storage& found, int tile, Op op) const {
    look_back(found, tile, op);
    hw::sync_block();
    return prefix(found, tile, op);
  }

  // For a job whose only result is the reduction of all tiles. The whole block calls this, with the
  // tile's total in thread 0. It returns true to the one thread whose total is then that result.
  template <class Op>
  RAMJET_DEVICE bool gather(storage& found, int tile, T& total, Op op, int tree = 0) const {
    if (tile < last_) {
      if (hw::thread_x() < warp_size) post(tile, total, op, tree);
      return false;
    }
    if (tile > 0) {
      look_back(found, tile, op, tree);
      hw::sync_block();
    }
    if (hw::thread_x() > 0) return false;
    if (tile > 0) total = op(prefix(found, tile, op), total);
    return true;
  }

  // Waits for one tile's own total.
  [[nodiscard]] RAMJET_DEVICE T total_of(int tile) const { return nodes_[tile].await(stamp_); }

  // The reduction of all tiles before `tile`, which is not the first.
  template <class Op>
  RAMJET_DEVICE static T prefix(storage& found, int tile, Op op) {
    int level = Lag > 0 ? 0 : hw::lowest_one(static_cast<unsigned>(tile)) / radix_bits;
    T total = found[level];
    RAMJET_NO_UNROLL
    for (int node = lagging(tile) >> (radix_bits * level); (node >>= radix_bits) > 0;) {
      ++level;
      if (left_siblings(node) > 0) total = op(found[level], total);
    }
    return total;
  }

 private:
  RAMJET_DEVICE static int lagging(int tile) { return greater_of(tile - Lag * warp_size, 0); }

  template <class Op>
  RAMJET_DEVICE void read_leaves(storage& found, int tile, Op op, int tree) const {
    constexpr int each = Lag + 1;
    const int first = lagging(tile) & -warp_size;
    const int own = first + hw::lane() * each;
    T value = blank<T>();
    if (own < tile) {
      value = letter<T>::template await_all<each>(nodes_ + tree * nodes_per_tree_ + own, tile - own,
                                                  stamp_, op);
    }
    value = warp::reduce(value, op, ceil_div(tile - first, int{each}));
    if (hw::lane() == 0) found[0] = value;
  }

  RAMJET_DEVICE static int left_siblings(int node) { return node & (warp_size - 1); }

  letter<T>* nodes_;  // the leaves, then each level above them
  index_t nodes_per_tree_;
  std::uint32_t stamp_;
  int last_;
};

}  // namespace ramjet::detail::cuda
