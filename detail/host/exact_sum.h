// The engine for exact sums. The range may be empty.
#pragma once

#include <ramjet/detail/exact_levels.h>
#include <ramjet/detail/host/exact_bins.h>
#include <ramjet/detail/host/pack.h>
#include <ramjet/detail/host/team.h>

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail::host {

#if !defined(__CUDA_ARCH__)

// Up to `most` terms, which stay in the nearest cache while they are bounded and then added.
template <class Term>
class exact_batch {
 public:
  static constexpr int lanes = 8;
  static constexpr int most = 512;

  // Adds n items, a multiple of `lanes`, and no more than the bins take.
  template <class Sum, class In>
  void add_all(Sum& sum, In& in, int n) {
    exact_bins<Term> bins;
    // Bins take time to clear and to read. A term takes as long as two levels there, and as eight
    // on its own.
    const bool has_bins = n >= 2 * bins.size;
    const int most_binades = has_bins ? 70 : 300;
    for (; n > 0; n -= count_) {
      count_ = lesser(n, int{most});
      const batch_bounds<Term> bounds = read(in);
      if (bounds.is_ordinary() && bounds.binades() <= most_binades) {
        add_by_levels(sum, bounds);
      } else if (has_bins) {
        bins.add(terms_, count_);
      } else {
        for (int i = 0; i < count_; ++i) sum.add(terms_[i]);
      }
    }
    bins.add_to(sum);
  }

 private:
  using format = float_format<Term>;
  using doubles = packs<double>;

  template <class Sum>
  void add_by_levels(Sum& sum, batch_bounds<Term> bounds) {
    if (bounds.has_only_zeros()) {
      auto sign = format::sign;
      for (int i = 0; i < count_; ++i) sign &= detail::from_bits<decltype(sign)>(terms_[i]);
      return sum.add(detail::from_bits<Term>(sign));
    }

    sum.word[Sum::other_term] = 1;
    bool is_first = true;
    detail::for_each_level<most / lanes>(bounds, [&](level at, auto is_last) {
      sum.add(is_first ? pass<is_last>(at, terms_) : pass<is_last>(at, rests_), at.power());
      is_first = false;
    });
  }

  // Every processor can compare 16-bit lanes. Only each term's top one matters.
  template <class In>
  batch_bounds<Term> read(In& source) {
    using halves = std::int16_t __attribute__((vector_size(16)));
    using bits = typename pack_of<typename format::bits>::type;
    constexpr int width = packs<Term>::width;
    halves greatest{};
    halves least = halves{} + INT16_MAX;
    const auto read_lanes = [&](In& in, int first) {
      RAMJET_UNROLL_ON_CPU(4)
      for (int i = first; i < first + lanes; i += width) {
        const auto terms = packs<Term>::read(in);
        memcpy(terms_ + i, &terms, sizeof terms);
        const bits magnitudes = detail::from_bits<bits>(terms) & ~format::sign;
        const auto high = detail::from_bits<halves>(magnitudes);
        // Less 1, and with the top bit turned over for a signed comparison.
        const auto low = detail::from_bits<halves>(magnitudes + ~format::sign);
        greatest = greatest < high ? high : greatest;
        least = low < least ? low : least;
      }
    };
    host::in_registers(
        [&](In& in) {
          const int count = count_;
          for (int i = 0; i < count; i += lanes) {
            if (i % 64 == 0) host::read_far_ahead<64>(in);
            read_lanes(in, i);
          }
        },
        source);

    batch_bounds<Term> bounds;
    constexpr int step = sizeof(Term) / 2;
    for (int i = std::endian::native == std::endian::little ? step - 1 : 0; i < 8; i += step) {
      bounds.greatest = greater_of<int>(bounds.greatest, greatest[i]);
      bounds.least = lesser(bounds.least, least[i] - INT16_MIN);
    }
    return bounds;
  }

  // Returns the steps that one level takes from the terms, and leaves their rests.
  template <bool Last, class From>
  std::int64_t pass(level at, const From* from) {
    constexpr int ways = lanes / doubles::width;
    const auto add = [](doubles::pack a, doubles::pack b) {
      return host::opaque_pack(a + host::opaque_pack(b));
    };
    doubles::pack totals[ways];
    for (auto& total : totals) total = doubles::all(at.start());
    double* rest = rests_;
    for (const From* const end = from + count_; from < end;) {
      RAMJET_UNROLL_ON_CPU(4)
      for (auto& total : totals) {
        auto terms = doubles::read(from);
        level::take<Last>(total, terms, add);
        if constexpr (!Last) doubles::write(terms, rest);
      }
    }
    std::int64_t steps = 0;
    for (const auto& total : totals) steps += at.steps(total[0]) + at.steps(total[1]);
    return steps;
  }

  int count_;
  alignas(16) Term terms_[most];
  alignas(16) double rests_[most];
};

#endif

RAMJET_EITHER_SIDE
template <class Sum, class Term, class In>
RAMJET_HOST_DEVICE Sum sum_exactly(In& in, int n) {
  Sum sum{};
#if !defined(__CUDA_ARCH__)
  exact_batch<Term> batch;
  batch.add_all(sum, in, n & -batch.lanes);
  n %= batch.lanes;
#endif
  for (; n > 0; --n) sum.add(host::take<Term>(in));
  return sum;
}

RAMJET_EITHER_SIDE
template <class In, class Sum, class Term>
RAMJET_HOST_DEVICE Sum run_exact_sum(serial /*backend*/, In in, index_t n,
                                     exact_terms<Sum, Term> /*kind*/) {
  Sum sum{};
  constexpr index_t most = exact_bins<Term>::most_terms;
  for (; n > 0; n -= most)
    sum.add_sum(host::sum_exactly<Sum, Term>(in, static_cast<int>(lesser(n, most))));
  return sum;
}

template <indexed_iterator In, class Sum, class Term>
Sum run_exact_sum(parallel backend, In in, index_t n, exact_terms<Sum, Term> kind) {
  if (n <= least_task_items) return host::run_exact_sum(serial{}, in, n, kind);
  Sum sum{};
  for_each_task(backend, n, task_items(n), [&](index_t /*task*/, index_t begin, index_t end) {
    const Sum part = host::run_exact_sum(serial{}, in + begin, end - begin, kind);
    for (int i = 0; i < Sum::words; ++i) {
      if (const std::int64_t word = part.carried(i); word != 0)
        std::atomic_ref(sum.word[i]).fetch_add(word, std::memory_order_relaxed);
    }
  });
  return sum;
}

RAMJET_EITHER_SIDE
template <std::derived_from<serial> Backend, class In, class Kind, class Sink>
RAMJET_HOST_DEVICE void run_exact_sum_into(const Backend& backend, In in, index_t n, Kind kind,
                                           Sink sink) {
  auto sum = run_exact_sum(backend, in, n, kind);
  sink(sum);
}

}  // namespace ramjet::detail::host

RAMJET_END_EITHER_SIDE
