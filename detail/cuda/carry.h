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

  // The block's first team calls this, with the tile's total where that team has its results.
  template <class Op>
  RAMJET_DEVICE void post(int tile, T total, Op op, int tree = 0) const {
    post_leaf(tile, total, tree);
    post_nodes(tile, total, op, tree);
  }

  // The two halves of post(), for a tile that has other work to do between them.
  RAMJET_DEVICE void post_leaf(int tile, const T& total, int tree = 0) const {
    if (tile < last_ && Team::has_result()) node_at(tile, tree)->post(total, stamp_);
  }

  // The last tile under a node has to wait for the others.
  template <class Op>
  RAMJET_DEVICE void post_nodes(int tile, T total, Op op, int tree = 0) const {
    if (tile == last_) return;
    index_t start = 0;  // of the level
    RAMJET_NO_UNROLL
    for (int level = 1, node = tile; left_siblings(node) == most_siblings; ++level) {
      total = Team::close(node_at(start + (node - most_siblings), tree), total, stamp_, op);
      start += last_ >> (radix_bits * (level - 1));
      node >>= radix_bits;
      if (is_chain(level) && left_siblings(node) == most_siblings) {
        const int first = first_read(node, level);
        total = op(Team::read(node_at(start + first, tree), node - first, stamp_, op), total);
      }
      if (Team::has_result()) node_at(start + node, tree)->post(total, stamp_);
      if (is_chain(level)) return;
    }
  }

  // The whole block calls this, and after a barrier any thread can take the prefix. Levels go to
  // the teams from the last one down, since the first may be held up in post().
  template <class Op>
  RAMJET_DEVICE void look_back(storage& found, int tile, Op op, int tree = 0) const {
    const auto teams_in = [](int threads) {
      return static_cast<int>(static_cast<unsigned>(threads) / Team::threads);
    };
    const int teams = teams_in(hw::block_threads());
    const auto keep = [&](int level, const T& value) {
      if (Team::has_result()) found[level * columns + Team::column()] = value;
    };
    RAMJET_NO_UNROLL
    for (int level = teams - 1 - teams_in(hw::thread_x()); level < Team::levels; level += teams) {
      const int node = lagging(tile) >> (radix_bits * level);
      const int first = first_read(node, level);
      if constexpr (Team::lag > 0) {
        if (level == 0) {
          keep(0, Team::read_leaves(node_at(first, tree), tile - first, stamp_, op));
          continue;
        }
      }
      if (node == 0) return;
      auto place = static_cast<unsigned>(first);
      RAMJET_NO_UNROLL
      for (int below = 0; below < level; ++below) place += last_ >> (radix_bits * below);
      keep(level, Team::read(node_at(place, tree), node - first, stamp_, op));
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
      if (hw::thread_x() < Team::threads) post(tile, total, op, tree);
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
  [[nodiscard]] RAMJET_DEVICE T total_of(int tile) const { return node_at(tile, 0)->await(stamp_); }

  // The reduction of all tiles before `tile`, which is not the first.
  template <class Op>
  RAMJET_DEVICE static T prefix(storage& found, int tile, Op op) {
    int level = Team::lag > 0 ? 0 : hw::lowest_one(static_cast<unsigned>(tile)) / radix_bits;
    if (is_chained) level = lesser(level, Team::levels - 1);
    T total = found[level * columns + Team::column()];
    RAMJET_NO_UNROLL
    for (int node = lagging(tile) >> (radix_bits * level);
         !is_chain(level) && (node >>= radix_bits) > 0;) {
      ++level;
      if (first_read(node, level) < node)
        total = op(found[level * columns + Team::column()], total);
    }
    return total;
  }

 private:
  RAMJET_DEVICE static int lagging(int tile) { return greater_of(tile - Team::lag, 0); }

  RAMJET_DEVICE static int left_siblings(int node) { return node & most_siblings; }

  RAMJET_DEVICE static bool is_chain(int level) { return is_chained && level == Team::levels - 1; }

  // A tile under `node` reads the nodes from this one up to that.
  RAMJET_DEVICE static int first_read(int node, int level) {
    const int first = node - left_siblings(node);
    return is_chain(level) && first > 0 ? first - 1 : first;
  }

  // This thread's letter of a node.
  [[nodiscard]] RAMJET_DEVICE letter<T>* node_at(index_t place, int tree) const {
    return nodes_ + (tree * nodes_per_tree_ + place * columns + Team::column());
  }

  letter<T>* nodes_;  // the leaves, then each level above them
  index_t nodes_per_tree_;
  std::uint32_t stamp_;
  int last_;
};

}  // namespace ramjet::detail::cuda
