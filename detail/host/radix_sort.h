// A stable sort by the keys' codes. A long range is dealt into buckets of about equal length, so it
// crosses memory once. One thread then sorts each bucket within its own cache.
#pragma once

#include <ramjet/detail/host/digits.h>
#include <ramjet/detail/host/insertion_sort.h>

#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace ramjet::detail::host {

constexpr int most_buckets = 1024;
constexpr int most_digit_bits = 11;
constexpr index_t least_dealt_items = least_task_items / 4;  // by one thread

// The bytes of a bucket, and of the longest range that is not worth dealing.
constexpr index_t bucket_bytes = 32 << 10;
constexpr index_t cached_bytes = 256 << 10;

// Larger items are no better off in smaller buckets.
template <class Range>
constexpr index_t keyed_bytes = [] {
  index_t bytes = sizeof(value_t<typename Range::key_iterator>);
  if constexpr (Range::has_values) bytes += sizeof(value_t<typename Range::value_iterator>);
  return lesser<index_t>(bytes, 64);
}();

// From a code to its bucket, by way of many equal cells. The top bits of a float are far from
// evenly spread, so a sample of the keys says which cells go together.
class bucket_map {
 public:
  bucket_map(const key_survey& keys, index_t n)
      : least_(keys.least),
        shift_(greater_of(0, keys.bits() - lesser(bits_in(n / 32), most_cell_bits))),
        cells_(static_cast<int>((keys.greatest - least_) >> shift_) + 1) {
    std::memset(table_, 0, cells_ * sizeof(table_[0]));
  }

  void add_sample(std::uint64_t code) { ++table_[(code - least_) >> shift_]; }

  // An eighth of the weight is spread evenly, so every bucket narrows the codes whatever the
  // sample.
  void divide(int samples, int buckets) {
    const std::uint64_t cell_weight = (std::uint64_t{1} << 32) * buckets / 8 / cells_;
    const std::uint64_t sample_weight = (std::uint64_t{7} << 32) * buckets / 8 / samples;
    std::uint64_t before = 0;
    for (int cell = 0; cell < cells_; ++cell) {
      const std::uint64_t weight = cell_weight + table_[cell] * sample_weight;
      // By its middle, so that a heavy cell has a bucket to itself.
      table_[cell] = static_cast<std::uint16_t>((before + weight / 2) >> 32);
      before += weight;
    }
  }

  // It holds all but the table by value, where no store to an item can be taken to change it.
  template <class Code>
  [[nodiscard]] auto reader() const {
    return [table = table_, least = static_cast<Code>(least_), shift = shift_](Code code) {
      return table[(code - least) >> shift];
    };
  }

 private:
  static constexpr int most_cell_bits = 14;

  std::uint64_t least_;
  int shift_;
  int cells_;
  std::uint16_t table_[1 << most_cell_bits];
};

// What is known of the keys in one piece.
struct alignas(line_bytes) radix_tally {
  radix_tally() {}  // NOLINT(modernize-use-equals-default): a vector would clear them on one thread

  key_survey keys;
  index_t places[most_buckets];  // how many go to each bucket, and then where the next one goes
};

// Threads, and a tally for each piece that they may cut a range into.
struct radix_team {
  parallel backend;
  std::span<radix_tally> tallies;

  [[nodiscard]] index_t piece(index_t n) const {
    return greater_of(least_dealt_items, ceil_div<index_t>(n, std::ssize(tallies)));
  }

  [[nodiscard]] std::span<radix_tally> tallies_for(index_t n) const {
    return tallies.first(ceil_div(n, piece(n)));
  }

  // Turns each count into a place within its bucket, and finds where the buckets start.
  void place(index_t n, int buckets, index_t* starts) const {
    const auto used = tallies_for(n);
    std::memset(starts, 0, (buckets + 1) * sizeof(index_t));
    for (radix_tally& tally : used) {
      for (int b = 0; b < buckets; ++b)
        starts[b + 1] += std::exchange(tally.places[b], starts[b + 1]);
    }
    std::partial_sum(starts, starts + buckets + 1, starts);
  }
};

// Bucket b goes to [starts[b], starts[b + 1]). Out of line, to keep the map off a recursion's
// stack.
template <class Order, class From, class To>
[[gnu::noinline]] void deal(const radix_team& team, const From& from, index_t n, const To& to,
                            const key_survey& keys, int buckets, index_t* starts) {
  bucket_map map(keys, n);
  const int samples = 8 * buckets;
  const index_t stride = n / samples;
  // Equal steps might keep time with a pattern in the keys.
  for (index_t i = 0; i < samples; ++i)
    map.add_sample(Order::code(*(from.keys + (i * stride + i * i * 40'503 % stride))));
  map.divide(samples, buckets);
  const auto bucket_of = map.reader<typename Order::code_type>();

  host::for_each_piece(team.backend, n, team.piece(n), [&](index_t p, index_t begin, index_t end) {
    index_t* const counts = team.tallies[p].places;
    std::memset(counts, 0, buckets * sizeof(index_t));
    host::for_each_code<Order>(from.keys + begin, end - begin,
                               [=](index_t /*i*/, auto code) { ++counts[bucket_of(code)]; });
    // Left to the scatter, each fresh page would be faulted in by every thread at once.
    for (; begin < end; begin += 1024) host::copy_item(from, begin, to, begin);
  });
  team.place(n, buckets, starts);
  host::for_each_piece(team.backend, n, team.piece(n), [&](index_t p, index_t begin, index_t end) {
    index_t* const places = team.tallies[p].places;
    for (int b = 0; b < buckets; ++b) places[b] += starts[b];
    host::scatter<Order, true>(from + begin, end - begin, to, bucket_of, places);
  });
}

template <class Code>
struct digit_of {
  Code least;
  int shift;
  Code mask;

  Code operator()(Code code) const { return (code - least) >> shift & mask; }
};

// Sorts by the 2 * width bits above `shift`, there and back. If `width` bits are all that the keys
// have, it leaves them in `to`.
template <class Order, class From, class To>
[[gnu::noinline]] void sort_two_digits(const From& from, index_t n, const To& to,
                                       const key_survey& keys, int shift, int width) {
  using code_type = typename Order::code_type;
  const auto least = static_cast<code_type>(keys.least);
  const code_type mask = (code_type{1} << width) - 1;
  const digit_of<code_type> low{least, shift, mask};
  const digit_of<code_type> high{least, shift + width, mask};
  std::uint32_t places[2][1 << most_digit_bits];
  for (auto& counts : places) std::memset(counts, 0, sizeof(counts[0]) << width);
  host::for_each_code<Order>(from.keys, n, [&places, low, high](index_t /*i*/, auto code) {
    ++places[0][low(code)];
    ++places[1][high(code)];
  });
  std::uint32_t before[2] = {};
  for (code_type digit = 0; digit <= mask; ++digit) {
    before[0] += std::exchange(places[0][digit], before[0]);
    before[1] += std::exchange(places[1][digit], before[1]);
  }
  host::scatter<Order, false>(from, n, to, low, places[0]);
  if (keys.bits() > width) host::scatter<Order, false>(to, n, from, high, places[1]);
}

// Sorts the items of `from`, and leaves them in `to` if it `moves` them. It may write over both.
template <class Order, class From, class To>
void sort_part(const radix_team& team, const From& from, index_t n, const To& to, bool moves);

template <class Order, class From, class To>
[[gnu::noinline]] void sort_buckets(const radix_team& team, const From& from, index_t n,
                                    const To& to, bool moves, const key_survey& keys) {
  const index_t threads = team_size(team.backend);
  const index_t enough = greater_of(n * keyed_bytes<From> / bucket_bytes, 8 * threads);
  const auto buckets =
      static_cast<int>(detail::clamp<index_t>(enough, 64, lesser<index_t>(n / 64, most_buckets)));
  index_t starts[most_buckets + 1];
  host::deal<Order>(team, from, n, to, keys, buckets, starts);

  const auto sort_bucket = [&](const radix_team& by, index_t b) {
    host::sort_part<Order>(by, to + starts[b], starts[b + 1] - starts[b], from + starts[b], !moves);
  };
  // A bucket that would hold up the team is left for all of it.
  const index_t longest_alone = threads == 1 ? n : greater_of(n / (2 * threads), least_task_items);
  host::for_each_piece(team.backend, buckets, 1,
                       [&](index_t b, index_t /*begin*/, index_t /*end*/) {
                         radix_tally own;
                         if (starts[b + 1] - starts[b] <= longest_alone)
                           sort_bucket({one_thread(), {&own, 1}}, b);
                       });
  for (int b = 0; b < buckets; ++b) {
    if (starts[b + 1] - starts[b] > longest_alone) sort_bucket(team, b);
  }
}

// Two digits tell nearly all the keys of a short range apart. The few runs that are still out of
// order are then sorted by their lower bits. Returns whether the items are in `to`.
template <class Order, class From, class To>
bool sort_in_cache(const radix_team& team, const From& from, index_t n, const To& to,
                   const key_survey& keys) {
  const int bits = keys.bits();
  const int widest = lesser(bits_in(n) - 1, most_digit_bits);
  const int width = bits <= widest ? bits : lesser(widest, (bits + 1) / 2);
  const int shift = greater_of(0, bits - 2 * width);
  host::sort_two_digits<Order>(from, n, to, keys, shift, width);
  if (shift == 0) return bits == width;

  const auto top = [&](index_t i) { return (Order::code(*(from.keys + i)) - keys.least) >> shift; };
  for (index_t end = 1; (end = host::first_fall<Order>(from.keys, end, n)) < n;) {
    const auto shared = top(end);
    index_t begin = end - 1;
    while (begin > 0 && top(begin - 1) == shared) --begin;
    for (++end; end < n && top(end) == shared;) ++end;
    host::sort_part<Order>(team, from + begin, end - begin, to + begin, false);
  }
  return false;
}

template <class Order, class From, class To>
void sort_part(const radix_team& team, const From& from, index_t n, const To& to, bool moves) {
  if (n <= 32) {
    host::insertion_sort(from, n, Order{});
    if (moves) host::copy_keyed(from, n, to);
    return;
  }
  host::for_each_piece(team.backend, n, team.piece(n), [&](index_t p, index_t begin, index_t end) {
    team.tallies[p].keys = host::survey<Order>(from.keys + begin, end - begin);
  });
  key_survey keys = team.tallies[0].keys;
  for (const radix_tally& next : team.tallies_for(n).subspan(1)) keys.extend(next.keys);

  bool moved = false;
  if (!keys.sorted) {
    if (team.tallies.size() > 1 || n * keyed_bytes<From> > cached_bytes)
      return host::sort_buckets<Order>(team, from, n, to, moves, keys);
    moved = host::sort_in_cache<Order>(team, from, n, to, keys);
  }
  if (moves && !moved) host::copy_keyed(team.backend, from, n, to);
  if (moved && !moves) host::copy_keyed(team.backend, to, n, from);
}

template <class Order, class Range, class Spare>
void radix_sort(parallel backend, const Range& range, index_t n, const Spare& spare) {
  const index_t threads = n > least_task_items ? team_size(backend) : 1;
  if (threads == 1) {
    radix_tally own;
    return host::sort_part<Order>({one_thread(), {&own, 1}}, range, n, spare, false);
  }
  std::vector<radix_tally> tallies(
      lesser(lesser<index_t>(2 * threads, 128), n / least_dealt_items));
  host::sort_part<Order>({backend, tallies}, range, n, spare, false);
}

}  // namespace ramjet::detail::host
