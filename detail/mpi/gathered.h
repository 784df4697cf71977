// One small record from each rank, on every rank, by one collective.
#pragma once

#include <ramjet/detail/mpi/ranks.h>

#include <vector>

namespace ramjet::detail::mpi {

// What each rank's work() gives, an optional Part, on every rank. Ranks with none are left out.
template <class Part>
class gathered {
 public:
  template <class Work>
  gathered(ranks& team, const Work& work) {
    if (team.size() > few) {
      team.together([&] { on_heap_.resize(static_cast<std::size_t>(team.size())); });
      slots_ = on_heap_.data();
    }
    slot& own = slots_[team.own()];
    std::memset(&own, 0, sizeof own);
    own.rank = absent;
    const bool worked = team.attempt([&] {
      if (const std::optional<Part> part = work()) {
        ::new (own.part.data()) Part(*part);
        own.rank = team.own();
      }
    });
    if (!worked) own.rank = failed;
    team.share(slots_, 1);

    for (int rank = 0; rank < team.size(); ++rank) {
      if (slots_[rank].rank == failed) team.throw_together();
      if (rank == team.own()) earlier_ = size_;
      if (slots_[rank].rank != absent) slots_[size_++] = slots_[rank];
    }
  }

  gathered(const gathered&) = delete;
  gathered& operator=(const gathered&) = delete;
  ~gathered() = default;

  [[nodiscard]] index_t size() const { return size_; }
  // How many are from lower ranks, which is the place of this rank's, if it has one.
  [[nodiscard]] index_t earlier() const { return earlier_; }
  [[nodiscard]] int rank_of(index_t i) const { return slots_[i].rank; }
  const Part& operator[](index_t i) const { return *slots_[i].part; }

 private:
  static constexpr int absent = -1;
  static constexpr int failed = -2;

  struct slot {
    uninitialized<Part> part;
    int rank;
  };

  // An allocation may fail, and so costs a collective of its own.
  static constexpr int few = greater_of<int>(1, (16 << 10) / sizeof(slot));

  slot on_stack_[few];
  std::vector<slot> on_heap_;
  slot* slots_ = on_stack_;
  index_t size_ = 0;
  index_t earlier_ = 0;
};

}  // namespace ramjet::detail::mpi
