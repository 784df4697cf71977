// A checked call or two of every engine, on stored items of any number. Inputs and answers are
// formulas, so billions of items need no copy on the host.
#pragma once

#include <ramjet/ramjet.h>

#include <array>

#include "samples.h"

namespace test {

using word = std::uint32_t;

// Item i is (start + step * i) / run * scale + shift, modulo 2^32.
struct stairs {
  index run = 1;
  index scale = 1;
  index shift = 0;
  index start = 0;
  index step = 1;

  RAMJET_HOST_DEVICE word operator()(index i) const {
    return static_cast<word>((start + step * i) / run * scale + shift);
  }
};

// 0, then `second`, and on from there by `step`.
struct even_offsets {
  index second;
  index step;

  RAMJET_HOST_DEVICE index operator()(index i) const {
    return i == 0 ? 0 : second + (i - 1) * step;
  }
};

struct is_odd {
  RAMJET_HOST_DEVICE bool operator()(word x) const { return x % 2 == 1; }
};

// A comparison that the radix sort cannot see through.
struct comes_first {
  RAMJET_HOST_DEVICE bool operator()(word x, word y) const { return x < y; }
};

// Two vectors of n items, where 6 divides n and n > 6. Each trial starts with 0 0 0 1 1 1 2 ... in
// `a`, and makes the calls that it is about through `guard(call)`.
template <class Vector, class Policy, class Guard>
class trials {
 public:
  trials(Vector& first, Vector& second, Policy policy, Guard guard)
      : a_(first.begin()), b_(second.begin()), n_(std::ssize(first)), on_(policy), guard_(guard) {}

  struct trial {
    const char* name;
    bool (trials::*is_right)();
  };

  static constexpr std::array<trial, 19> all() {
    return {{{"copy", &trials::copy},
             {"reduce", &trials::reduce},
             {"exact sum", &trials::exact_sum},
             {"rows", &trials::rows},
             {"columns", &trials::columns},
             {"offsets", &trials::offsets},
             {"by key", &trials::by_key},
             {"differences and scan", &trials::scan},
             {"segmented scans", &trials::segmented_scans},
             {"long runs", &trials::long_runs},
             {"leaders", &trials::leaders},
             {"select", &trials::select},
             {"partition", &trials::partition},
             {"radix sort", &trials::radix_sort},
             {"merge sort", &trials::merge_sort},
             {"merge", &trials::merge},
             {"sets", &trials::sets},
             {"bounds", &trials::bounds},
             {"groups", &trials::groups}}};
  }

  bool run(const trial& one) {
    write(a_, n_, threes);
    write(b_, n_, {.scale = 0, .shift = 0xdead});
    return (this->*one.is_right)();
  }

 private:
  using iterator = typename Vector::iterator;

  static constexpr stairs threes{.run = 3};

  static auto items(stairs formula) {
    return ramjet::make_transform_iterator(ramjet::counting_iterator<index>(0), formula);
  }

  // The first `count` of `threes` add up to this, if 3 divides `count`.
  static index total(index count) { return count / 3 * (count / 3 - 1) / 2 * 3; }

  static auto offsets_from(index second, index third) {
    return ramjet::make_transform_iterator(ramjet::counting_iterator<index>(0),
                                           even_offsets{second, third - second});
  }

  [[nodiscard]] stairs falling() const { return {.run = 3, .start = n_ - 1, .step = -1}; }

  void write(iterator to, index count, stairs formula) {
    ramjet::copy_n(on_, items(formula), count, to);
  }

  bool holds(iterator first, index count, stairs formula) {
    return ramjet::equal(on_, first, first + count, items(formula));
  }

  bool copy() {
    guard_([&](auto on) { ramjet::reverse_copy(on, a_, a_ + n_, b_); });
    return holds(b_, n_, falling());
  }

  bool reduce() {
    return guard_([&](auto on) { return ramjet::reduce(on, a_, a_ + n_, index{0}); }) == total(n_);
  }

  bool exact_sum() {
    return guard_([&](auto on) { return ramjet::reduce(on.reproducible(), a_, a_ + n_, 0.0); }) ==
           static_cast<double>(total(n_));
  }

  bool rows() {
    guard_([&](auto on) { ramjet::reduce_rows(on, a_, n_ / 3, 3, b_); });
    guard_([&](auto on) { ramjet::reduce_rows(on, a_, 2, n_ / 2, b_ + n_ / 3); });
    const index half = total(n_ / 2);
    return holds(b_, n_ / 3, {.scale = 3}) &&
           holds(b_ + n_ / 3, 2, {.scale = total(n_) - 2 * half, .shift = half});
  }

  bool columns() {
    guard_([&](auto on) { ramjet::reduce_columns(on, a_, 2, n_ / 2, b_); });
    guard_([&](auto on) { ramjet::reduce_columns(on, a_, n_ / 3, 3, b_ + n_ / 2); });
    return holds(b_, n_ / 2, {.run = 3, .scale = 2, .shift = n_ / 6}) &&
           holds(b_ + n_ / 2, 3, {.scale = 0, .shift = total(n_) / 3});
  }

  bool offsets() {
    const auto cuts = offsets_from(3, 6);
    guard_([&](auto on) { ramjet::segmented_reduce(on, a_, cuts, cuts + n_ / 3 + 1, b_); });
    return holds(b_, n_ / 3, {.scale = 3});
  }

  bool by_key() {
    const auto ends = guard_(
        [&](auto on) { return ramjet::reduce_by_key(on, a_, a_ + n_, a_, b_, b_ + n_ / 2); });
    return ends.first == b_ + n_ / 3 && holds(b_, n_ / 3, {}) &&
           holds(b_ + n_ / 2, n_ / 3, {.scale = 3});
  }

  bool scan() {
    guard_([&](auto on) { ramjet::adjacent_difference(on, a_, a_ + n_, a_); });
    guard_([&](auto on) { ramjet::inclusive_scan(on, a_, a_ + n_, b_); });
    return holds(b_, n_, threes);
  }

  // k k k becomes k 2k 3k, and then k 3k 6k.
  bool segmented_scans() {
    const auto cuts = offsets_from(3, 6);
    guard_([&](auto on) { ramjet::inclusive_scan_by_key(on, a_, a_ + n_, a_, b_); });
    guard_([&](auto on) {
      ramjet::segmented_inclusive_scan(on, b_, b_ + n_, cuts, cuts + n_ / 3 + 1, b_);
    });
    ramjet::reduce_rows(on_, b_, n_ / 3, 3, a_);
    return holds(a_, n_ / 3, {.scale = 10});
  }

  // Two zeros, and then a run of ones that many threads or blocks must share.
  bool long_runs() {
    const stairs keys{.run = n_, .start = n_ - 2};
    const auto cuts = offsets_from(2, n_);
    write(a_, n_, keys);
    guard_([&](auto on) { ramjet::reduce_by_key(on, a_, a_ + n_, a_, b_, b_ + 2); });
    guard_([&](auto on) { ramjet::segmented_reduce(on, a_, cuts, cuts + 3, b_ + 4); });
    const stairs sums{.scale = n_ - 2};
    const bool right = holds(b_, 2, {}) && holds(b_ + 2, 2, sums) && holds(b_ + 4, 2, sums);
    guard_([&](auto on) { ramjet::inclusive_scan_by_key(on, a_, a_ + n_, a_, b_); });
    guard_([&](auto on) { ramjet::segmented_inclusive_scan(on, a_, a_ + n_, cuts, cuts + 3, a_); });
    return right && holds(a_ + 1, n_ - 1, {}) && holds(b_ + 1, n_ - 1, {});
  }

  bool leaders() {
    const word last = threes(n_ - 1);
    return guard_([&](auto on) { return ramjet::max_element(on, a_, a_ + n_); }) == a_ + n_ - 3 &&
           guard_([&](auto on) { return ramjet::find(on, a_, a_ + n_, last); }) == a_ + n_ - 3;
  }

  bool select() {
    const auto end = guard_([&](auto on) { return ramjet::unique(on, a_, a_ + n_); });
    return end == a_ + n_ / 3 && holds(a_, n_ / 3, {});
  }

  bool partition() {
    const auto middle =
        guard_([&](auto on) { return ramjet::stable_partition(on, a_, a_ + n_, is_odd{}); });
    return middle == a_ + n_ / 2 && holds(a_, n_ / 2, {.run = 3, .scale = 2, .shift = 1}) &&
           holds(middle, n_ / 2, {.run = 3, .scale = 2});
  }

  bool radix_sort() {
    write(a_, n_, falling());
    write(b_, n_, threes);
    guard_([&](auto on) { ramjet::sort_by_key(on, a_, a_ + n_, b_); });
    const bool with_values = holds(a_, n_, threes) && holds(b_, n_, falling());
    guard_([&](auto on) { ramjet::sort(on, b_, b_ + n_); });
    return with_values && holds(b_, n_, threes);
  }

  bool merge_sort() {
    write_even_then_odd();
    guard_([&](auto on) { ramjet::sort(on, a_, a_ + n_, comes_first{}); });
    return holds(a_, n_, threes);
  }

  bool merge() {
    const iterator middle = write_even_then_odd();
    guard_([&](auto on) { ramjet::merge(on, a_, middle, middle, a_ + n_, b_); });
    return holds(b_, n_, threes);
  }

  bool sets() {
    const iterator middle = write_even_then_odd();
    const auto end =
        guard_([&](auto on) { return ramjet::set_union(on, a_, middle, middle, a_ + n_, b_); });
    return end == b_ + n_ && holds(b_, n_, threes);
  }

  bool bounds() {
    guard_([&](auto on) { ramjet::lower_bound(on, a_, a_ + n_, a_, a_ + n_, b_); });
    return holds(b_, n_, {.run = 3, .scale = 3});
  }

  // Two keys, and the answer goes after the items.
  bool groups() {
    const index count = n_ - 6;
    write(b_, count, {.run = count / 2, .scale = -1, .shift = 1});
    const auto ends = guard_([&](auto on) {
      return ramjet::reduce_by_unsorted_key(on, b_, b_ + count, a_, b_ + count, a_ + count);
    });
    const index half = total(count / 2);
    const index rest = total(count) - half;
    return ends.first == b_ + count + 2 && holds(b_ + count, 2, {}) &&
           holds(a_ + count, 2, {.scale = half - rest, .shift = rest});
  }

  // Returns where the odd ones start.
  iterator write_even_then_odd() {
    write(a_, n_ / 2, {.run = 3, .scale = 2});
    write(a_ + n_ / 2, n_ / 2, {.run = 3, .scale = 2, .shift = 1});
    return a_ + n_ / 2;
  }

  iterator a_;
  iterator b_;
  index n_;
  Policy on_;
  Guard guard_;
};

}  // namespace test
