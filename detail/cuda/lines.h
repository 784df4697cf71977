// Reducing lines of equal length, rows or columns, that lie whole in shared memory.
#pragma once

#include <ramjet/block/warp_reduce.h>

#include <bit>

namespace ramjet::detail::cuda {

// How neighbouring lanes share a line, which they read in units of an item or a chunk.
struct line_plan {
  int units;
  int lane_bits;   // 2^lane_bits lanes have a line between them
  int lane_units;  // each takes this many neighbouring units
  int busy_lanes;  // and these have any

  // `lanes` is a power of two. They are set an odd number of units apart, and so in different
  // banks.
  line_plan(int line_units, int lanes)
      : units(line_units),
        lane_bits(std::countr_zero(static_cast<unsigned>(lanes))),
        lane_units(ceil_div(units, lanes) | (lanes > 1 && units > 2 * lanes ? 1 : 0)),
        busy_lanes(ceil_div(units, lane_units)) {}
};

// How many of the `lines` that fit in a tile it should take. Tiles that all start as aligned as the
// first one can be copied 16 bytes at a time.
inline int aligned_lines(int lines, index_t line_bytes) {
  const int group = 16 / word_bytes(static_cast<std::size_t>(line_bytes));
  if (lines >= group) lines -= lines % group;
  // Where there are many results, no two blocks should write to the same sector.
  return lines >= 256 ? lines - lines % 32 : lines;
}

// A block of `Threads` reduces `lines`. fold(line, skipped, units) reduces a part of one, and
// finish(line, total) takes its total.
template <int Threads, class Op, class Fold, class Finish>
RAMJET_DEVICE void reduce_lines(const line_plan& plan, int lines, const Op& op, Fold fold,
                                Finish finish) {
  const int thread = hw::thread_x();
  const int step = Threads >> plan.lane_bits;
  if (plan.lane_bits == 0) {
    for (int line = thread; line < lines; line += step) finish(line, fold(line, 0, plan.units));
    return;
  }

  const int lanes = 1 << plan.lane_bits;
  const int part = thread & (lanes - 1);
  const int skipped = part * plan.lane_units;
  const int own_units = lesser(plan.lane_units, plan.units - skipped);
  const int last_lane = hw::lane() - part + plan.busy_lanes - 1;
  // Shuffles need the whole warp, so it goes on while its first line is a real one.
  const int line_in_warp = hw::lane() >> plan.lane_bits;
  for (int line = thread >> plan.lane_bits; line - line_in_warp < lines; line += step) {
    const bool busy = line < lines && part < plan.busy_lanes;
    auto total = blank<typename Op::accumulator>();
    if (busy) total = fold(line, skipped, own_units);
    total = detail::reduce_within<true, warp_size>(total, op, busy ? last_lane : 0, lanes);
    if (part == 0 && busy) finish(line, total);
  }
}

}  // namespace ramjet::detail::cuda
