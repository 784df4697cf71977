// The one way that tiles pass results to later tiles, within a single launch.
//
// Tiles are the leaves of a 32-ary tree. Each posts its total, and the last tile under a node posts
// that node's. What precedes a tile is then its left siblings at each level: at most 31 a level, and
// one warp reads each level. The shape is fixed by the tile's number, not by who finished first, so
// a float sum has the same bits on every run, and the small error of a balanced tree.
//
// A tile waits only for tiles with lower numbers, which the GPU has already started.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/backend.h>

namespace ramjet::detail::cuda {

template <class T>
class carry {
  static constexpr int radix_bits = 5;
  static constexpr int max_levels = 7;  // for 2^31 tiles

 public:
  using storage = uninitialized<T, max_levels>;

  // Room for `trees` separate sequences of `tiles` tiles.
  carry(gpu& call, int tiles, index_t trees = 1) : last_(tiles - 1) {
    for (int nodes = last_; nodes > 0; nodes >>= radix_bits) nodes_per_tree_ += nodes;
    nodes_ = call.scratch<T>(trees * nodes_per_tree_);
  }

  // The thread that has a tile's total calls this first.
  RAMJET_DEVICE void post(int tile, const T& total, int tree = 0) const {
    if (tile != last_) root(tree)[tile].post(total, nodes_.stamp);
  }

  // Then the whole block calls this, even if it does not want its prefix, since other tiles may need
  // it to post a node. After a barrier, a block that wanted its prefix can take it.
  template <class Op>
  RAMJET_DEVICE void look_back(storage& found, int tile, bool wanted, Op op, int tree = 0) const {
    const int lane = hw::lane();
    const int warps = hw::block_threads() >> 5;
    int turn = hw::thread_x() >> 5;
    letter<T>* nodes = root(tree);
    bool closes = tile != last_;
    RAMJET_NO_UNROLL
    for (int level = 0, node = tile, width = last_; node > 0; ++level) {
      const int siblings = node & (warp_size - 1);
      closes = closes && siblings == warp_size - 1;
      if (!wanted && !closes) break;
      if (turn-- == 0) {
        turn = warps - 1;
        T value = blank<T>();
        if (lane < siblings || closes) value = nodes[node - siblings + lane].await(nodes_.stamp);
        T left = warp::reduce(value, op, siblings);
        if (wanted && lane == 0) found[level] = left;
        if (closes) {
          T own = warp::shuffle_index(value, warp_size - 1);
          if (lane == 0) nodes[width + (node >> radix_bits)].post(op(left, own), nodes_.stamp);
        }
      }
      nodes += width;
      node >>= radix_bits;
      width >>= radix_bits;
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
      if ((node & (warp_size - 1)) != 0) total = op(found[level], total);
    }
    return total;
  }

 private:
  RAMJET_DEVICE letter<T>* root(int tree) const { return nodes_.first + tree * nodes_per_tree_; }

  letters<T> nodes_;  // the leaves, then each level above them
  index_t nodes_per_tree_ = 0;
  int last_;  // no tile follows it, so it posts nothing
};

}  // namespace ramjet::detail::cuda
