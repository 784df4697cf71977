// The engine for exact sums. The range may be empty.
#pragma once

#include <ramjet/block/warp_reduce.h>
#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/tile_loader.h>
#include <ramjet/detail/exact_levels.h>
#include <ramjet/detail/reduction.h>

namespace ramjet::detail::cuda {

// The whole warp adds its lanes' terms to a sum of its own, in shared memory.
template <class Sum, class Term, int Count>
class warp_batch {
 public:
  RAMJET_DEVICE warp_batch(Sum& sum, Term (&terms)[Count]) : sum_(sum), terms_(terms) {}

  RAMJET_DEVICE void add() {
    batch_bounds<Term> bounds = find_bounds();
    if (!bounds.is_ordinary()) {
      add_unusual_terms();
      bounds = find_bounds();
    }
    if (bounds.has_only_zeros()) return add_zeros();
    if (hw::lane() == 0) sum_.word[Sum::other_term] = 1;
    RAMJET_UNROLL
    for (int first = 0; first < Count; first += abreast) add_levels(bounds, first);
  }

 private:
  // As doubles, more would not fit in registers.
  static constexpr int abreast = lesser(Count, 16);

  // Only the upper word of each magnitude matters. Doubling it drops the sign.
  RAMJET_DEVICE batch_bounds<Term> find_bounds() const {
    using bits = typename float_format<Term>::bits;
    constexpr int shift = 8 * sizeof(Term) - 32;
    unsigned greatest = 0;
    unsigned least = ~0U;
    RAMJET_UNROLL
    for (const Term term : terms_) {
      const bits doubled = 2 * detail::from_bits<bits>(term);
      greatest = greater_of(greatest, static_cast<unsigned>(doubled >> shift));
      least = lesser(least, static_cast<unsigned>((doubled - 1) >> shift));
    }
    return {static_cast<int>(warp::all_reduce(greatest, maximum<>{}) >> 17),
            static_cast<int>(warp::all_reduce(least, minimum<>{}) >> 17)};
  }

  RAMJET_DEVICE_OUT_OF_LINE static void add_alone(Sum* sum, Term term) {
    Sum::deal(term, [&](int i, std::int64_t amount) {
      hw::fetch_add(reinterpret_cast<std::uint64_t*>(sum->word + i),
                    static_cast<std::uint64_t>(amount));
    });
  }

  RAMJET_DEVICE void add_unusual_terms() {
    hw::sync_warp();
    RAMJET_UNROLL
    for (Term& term : terms_) {
      if (batch_bounds<Term>::of(term).is_ordinary()) continue;
      add_alone(&sum_, term);
      term = 0;
    }
    hw::sync_warp();
  }

  RAMJET_DEVICE void add_zeros() {
    auto sign = float_format<Term>::sign;
    RAMJET_UNROLL
    for (const Term term : terms_) sign &= detail::from_bits<decltype(sign)>(term);
    const bool any_plus = hw::ballot(~0U, sign == 0) != 0;
    if (hw::lane() == 0) sum_.word[any_plus ? Sum::other_term : Sum::minus_zero] = 1;
  }

  RAMJET_DEVICE void add_levels(batch_bounds<Term> bounds, int first) {
    double rests[abreast];
    RAMJET_UNROLL
    for (int i = 0; i < abreast; ++i) rests[i] = terms_[first + i];
    detail::for_each_level<abreast>(bounds, [&](level at, auto is_last) {
      double total = at.start();
      RAMJET_UNROLL
      for (double& rest : rests)
        level::take<is_last>(total, rest, [](double a, double b) { return hw::add_unfused(a, b); });
      const std::int64_t steps = warp::reduce(at.steps(total), plus<>{});
      if (hw::lane() == 0) sum_.add(steps, at.power());
    });
  }

  Sum& sum_;
  Term (&terms_)[Count];
};

// Blocks take tiles by turns. Their sums' words can be added in any order, so they meet by atomic
// additions and not in the carry's tree. `Finish` gets the whole sum, in the last block to end.
template <class In, class Sum, class Term, class Finish>
struct exact_sum_kernel {
  static constexpr int items = chunk_items(leaves_of<In>.widest);
  static constexpr warp_tiling tiling = exact_tiling(items, fetched_bytes<In>, sizeof(Term));
  static constexpr int rounds = tiling.rounds;
  static constexpr int warp_items = tiling.warp_items();
  static constexpr int tile_items = tiling.tile_items();

  static constexpr int max_threads = tiling.threads;
  static constexpr int warps = max_threads / warp_size;
  static constexpr int min_blocks = resident_blocks(max_threads, 0, 0, budget.exact_registers);
  struct shared {
    Sum sums[warps];
    Sum total;
  };

  In in;
  index_t n;
  int blocks;
  scratch<bool> cleared;
  tally ended;
  Finish finish;

  RAMJET_DEVICE void operator()(shared& memory) {
    const int warp = hw::thread_x() >> 5;
    Sum& sum = memory.sums[warp];
    for (int i = hw::lane(); i < Sum::words; i += warp_size) sum.word[i] = 0;
    hw::sync_warp();
    if (blocks > 1 && hw::block_index() == 0) clear_common_sum();

    index_t start = index_t{hw::block_index()} * tile_items + warp * warp_items;
    for (; start < n; start += index_t{blocks} * tile_items) {
      const auto count = static_cast<int>(lesser<index_t>(n - start, warp_items));
      add<items, rounds>(sum, start, count / items);
      if (items > 1 && count % items != 0)
        add<1, 1>(sum, start + count / items * items, count % items);
    }

    hw::sync_block();
    for_own_words([&](int i) {
      std::int64_t word = 0;
      for (const Sum& each : memory.sums) word += each.carried(i);
      memory.total.word[i] = word;
    });
    if (blocks > 1 && !meet(memory.total)) return;
    hw::sync_block();
    finish(memory.total);
  }

  template <int Items, int Rounds>
  RAMJET_DEVICE void add(Sum& sum, index_t start, int chunks) {
    Term terms[Items * Rounds];
    RAMJET_UNROLL
    for (Term& term : terms) term = detail::no_addend<Term>();
    cuda::load_chunks<Items, Rounds>(in + start, chunks, [&](int round, auto item) {
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) terms[round * Items + k] = detail::convert<Term>(item(k));
    });
    warp_batch(sum, terms).add();
  }

  template <class F>
  RAMJET_DEVICE static void for_own_words(F f) {
    for (int i = hw::thread_x(); i < Sum::words; i += max_threads) f(i);
  }

  [[nodiscard]] RAMJET_DEVICE std::uint64_t* common_sum() const { return cleared.bare_words(1); }

  RAMJET_DEVICE void clear_common_sum() const {
    for_own_words([&](int i) { hw::store_relaxed(common_sum() + i, std::uint64_t{0}); });
    hw::fence();
    hw::sync_block();
    if (hw::thread_x() == 0) cleared.letters->post(true, cleared.stamp);
  }

  // Adds the block's total to the common sum. The last block to do so takes that, and gets true.
  RAMJET_DEVICE bool meet(Sum& total) const {
    for_own_words([&](int i) {
      if (total.word[i] == 0) return;
      cleared.letters->await(cleared.stamp);
      hw::fence();
      hw::fetch_add(common_sum() + i, static_cast<std::uint64_t>(total.word[i]));
      hw::fence();
    });
    hw::sync_block();
    if (!hw::sync_block_any(hw::thread_x() == 0 && ended.start_and_take() == blocks - 1))
      return false;
    for_own_words([&](int i) {
      hw::fence();
      std::uint64_t word = 0;
      hw::load_relaxed(common_sum() + i, word);
      total.word[i] = static_cast<std::int64_t>(word);
      hw::store_relaxed(common_sum() + i, std::uint64_t{0});
      hw::fence();
    });
    return true;
  }
};

struct post_words_to_host {
  letter<std::int64_t>* mailbox;

  template <class Sum>
  RAMJET_DEVICE void operator()(const Sum& sum) const {
    for (int i = hw::thread_x(); i < Sum::words; i += hw::block_threads())
      mailbox[i].post_to_host(sum.word[i]);
  }
};

// One thread of the block hands the sum to `f`.
template <class F>
struct in_one_thread {
  F f;

  template <class Sum>
  RAMJET_DEVICE void operator()(Sum& sum) const {
    if (hw::thread_x() == 0) f(sum);
  }
};

inline namespace RAMJET_ABI {

template <class Sum, class Term, class In, class Finish>
void launch_exact_sum(gpu& call, In in, index_t n, Finish finish) {
  using kernel = exact_sum_kernel<In, Sum, Term, Finish>;
  // A warp's sum takes under 2^30 terms, and the common one under 2^29 warps' sums.
  const auto most = greater_of<index_t>(budget.exact_blocks, n >> 29);
  require(most < (1 << 29) / kernel::warps, call.algorithm(),
          "the range is too long for one launch");
  const auto blocks =
      static_cast<int>(clamp<index_t>(ceil_div<index_t>(n, kernel::tile_items), 1, most));
  const auto memory = call.scratch_for<bool>(blocks > 1 ? 1 + Sum::words : 0);
  call.launch(kernel{in, n, blocks, memory, memory.counter(0), finish}, blocks);
}

template <class In, class Sum, class Term>
Sum run_exact_sum(gpu& call, In in, index_t n, exact_terms<Sum, Term> /*kind*/) {
  auto* const words = call.mailbox<std::int64_t>(Sum::words);
  cuda::launch_exact_sum<Sum, Term>(call, in, n, post_words_to_host{words});
  Sum sum;
  for (int i = 1; i < Sum::words; ++i) sum.word[i] = call.watch(words[i]);
  sum.word[0] = call.await(words[0]);
  return sum;
}

template <class In, class Sum, class Term, class Sink>
void run_exact_sum_into(gpu& call, In in, index_t n, exact_terms<Sum, Term> /*kind*/, Sink sink) {
  cuda::launch_exact_sum<Sum, Term>(call, in, n, in_one_thread<Sink>{sink});
  call.wait_unless_async();
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::cuda
