// How tiles pass results to later tiles, within a single launch.
//
// Tiles are the leaves of a wide tree. Each posts its total, and the last tile under a node posts
// that node's. What precedes a tile is then its left siblings at each level, and one team of
// threads reads each level. The shape is fixed by the tile's number, not by who finished first, so
// a float sum has the same bits on every run, and the small error of a balanced tree.
//
// Where a tree is too low for all the tiles, its top level is a chain. The last node of each group
// there takes in all that precedes it, and the next group starts from that.
//
// A tile waits only for tiles with lower numbers, so a kernel must start its tiles in order.
#pragma once

#include <ramjet/detail/cuda/carry_teams.h>
#include <ramjet/detail/cuda/scratch.h>

namespace ramjet::detail::cuda {

template <class T, class Team = warp_team<>>
class carry {
  static constexpr int radix_bits = Team::radix_bits;
  static constexpr int most_siblings = (1 << radix_bits) - 1;
  static constexpr int columns = Team::columns;
  static constexpr bool is_chained = radix_bits * Team::levels < 31;

 public:
  using storage = uninitialized<T, Team::levels * columns>;

  // The last tile posts nothing, since none follows it.
  static index_t letters_needed(int tiles) {
    index_t count = 0;
    for (int level = 0; level < Team::levels; ++level) count += (tiles - 1) >> (radix_bits * level);
    return count * columns;
  }

  // `nodes` may have room for several trees, one after another.
  carry(const scratch<T>& nodes, int tiles) : carry(nodes.letters, nodes.stamp, tiles) {}

  // None of `nodes` may bear the stamp yet.
  carry(letter<T>* nodes, std::uint32_t stamp, int tiles)
      : nodes_(nodes), nodes_per_tree_(letters_needed(tiles)), stamp_(stamp), last_(tiles - 1) {}

  // The block's first team calls this, with the tile's total where that team has its results. The
  // last tile under a node has to wait for the others.
  template <class Op>
  RAMJET_DEVICE void post(int tile, T total, Op op, int tree = 0) const {
    climb(true, tile, total, op, tree);
  }

  // The two halves of post(), for a tile that has other work to do between them.
  RAMJET_DEVICE void post_leaf(int tile, const T& total) const {
    if (tile < last_ && Team::has_result()) leaves(0)[tile * columns].post(total, stamp_);
  }

  template <class Op>
  RAMJET_DEVICE void post_nodes(int tile, T total, Op op) const {
    climb(false, tile, total, op, 0);
  }

  // The whole block calls this, and after a barrier any thread can take the prefix. Levels go to
  // the teams from the last one down, since the first may be held up in post().
  template <class Op>
  RAMJET_DEVICE void look_back(storage& found, int tile, Op op, int tree = 0) const {
    const bool keeps = Team::has_result();
    const int teams = hw::block_threads() >> Team::thread_bits;
    RAMJET_NO_UNROLL
    for (int level = teams - 1 - (hw::thread_x() >> Team::thread_bits); level < Team::levels;
         level += teams) {
      if constexpr (Team::lag > 0) {
        if (level == 0) {
          const T value =
              Team::read_leaves(leaves(tree), lagging(tile) & ~most_siblings, tile, stamp_, op);
          if (keeps) found_at(found, 0) = value;
          continue;
        }
      }
      const int node = lagging(tile) >> (radix_bits * level);
      if (node == 0) return;
      const letter<T>* nodes = leaves(tree);
      RAMJET_NO_UNROLL
      for (int below = 0; below < level; ++below)
        nodes += (last_ >> (radix_bits * below)) * columns;
      const T value = read_level(nodes, node, level, op);
      if (keeps) found_at(found, level) = value;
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
      if (hw::thread_x() < 1 << Team::thread_bits) post(tile, total, op, tree);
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

  [[nodiscard]] RAMJET_DEVICE bool is_last(int tile) const { return tile == last_; }

  // Waits for one tile's own total.
  [[nodiscard]] RAMJET_DEVICE T total_of(int tile) const {
    return leaves(0)[tile * columns].await(stamp_);
  }

  // The reduction of all tiles before `tile`, which is not the first.
  template <class Op>
  RAMJET_DEVICE static T prefix(storage& found, int tile, Op op) {
    int level = Team::lag > 0 ? 0 : hw::lowest_one(static_cast<unsigned>(tile)) / radix_bits;
    if (is_chained) level = lesser(level, Team::levels - 1);
    T total = found_at(found, level);
    RAMJET_NO_UNROLL
    for (int node = lagging(tile) >> (radix_bits * level);
         !is_chain(level) && (node >>= radix_bits) > 0;) {
      ++level;
      if (to_read(node, level) > 0) total = op(found_at(found, level), total);
    }
    return total;
  }

 private:
  template <class Op>
  RAMJET_DEVICE void climb(bool with_leaf, int tile, T total, Op op, int tree) const {
    if (tile == last_) return;
    const bool posts = Team::has_result();
    letter<T>* nodes = leaves(tree);
    RAMJET_NO_UNROLL
    for (int level = 0, node = tile, width = last_;;
         ++level, node >>= radix_bits, width >>= radix_bits) {
      if (is_chain(level) && left_siblings(node) == most_siblings)
        total = op(read_level(nodes, node, level, op), total);
      if (posts && (with_leaf || level > 0)) nodes[node * columns].post(total, stamp_);
      if (is_chain(level) || left_siblings(node) != most_siblings) return;
      total = Team::close(nodes, node - most_siblings, total, stamp_, op);
      nodes += width * columns;
    }
  }

  RAMJET_DEVICE static int lagging(int tile) { return greater_of(tile - Team::lag, 0); }

  RAMJET_DEVICE static int left_siblings(int node) { return node & most_siblings; }

  RAMJET_DEVICE static bool is_chain(int level) { return is_chained && level == Team::levels - 1; }

  // How many of the nodes before `node` a tile under it reads.
  RAMJET_DEVICE static int to_read(int node, int level) {
    return left_siblings(node) + (is_chain(level) && node > most_siblings ? 1 : 0);
  }

  template <class Op>
  RAMJET_DEVICE T read_level(const letter<T>* nodes, int node, int level, Op op) const {
    const int count = to_read(node, level);
    return Team::read(nodes, node - count, count, stamp_, op);
  }

  // These two are in this thread's column.
  [[nodiscard]] RAMJET_DEVICE letter<T>* leaves(int tree) const {
    return nodes_ + tree * nodes_per_tree_ + Team::column();
  }

  RAMJET_DEVICE static T& found_at(storage& found, int level) {
    return found[level * columns + Team::column()];
  }

  letter<T>* nodes_;  // the leaves, then each level above them
  index_t nodes_per_tree_;
  std::uint32_t stamp_;
  int last_;
};

}  // namespace ramjet::detail::cuda
