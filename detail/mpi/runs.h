// Runs of keys that may cross from one rank's part to the next.
#pragma once

#include <ramjet/detail/find.h>
#include <ramjet/detail/mpi/partials.h>

namespace ramjet::detail::mpi {

// What the others must know of a part that is not empty.
template <class Key, class Acc>
struct edges {
  Key first_key;
  Key last_key;
  Acc total;  // of the run at one end
  bool is_one_run;
};

inline namespace RAMJET_ABI {

// One rank's keys, of which there are n > 0.
template <class Local, class Keys, class Equal>
struct keyed_part {
  using Key = value_t<Keys>;

  const Local& local;
  const char* algorithm;
  Keys keys;
  index_t n;
  Equal equal;

  [[nodiscard]] index_t end_of_first_run() const {
    return 1 + detail::first_unequal(local, algorithm, keys, keys + 1, n - 1, equal);
  }

  [[nodiscard]] index_t start_of_last_run() const {
    const auto back = detail::back_from(keys + n);
    return n - 1 - detail::first_unequal(local, algorithm, back + 1, back, n - 1, equal);
  }

  // With the total of the values from `begin` to `end`, a run at one end.
  template <class Values, class Reduction, class Acc = typename Reduction::accumulator>
  edges<Key, Acc> edges_with(const Values& values, index_t begin, index_t end,
                             const Reduction& reduction) const {
    return {mpi::fetch(local, algorithm, keys, "keys_first"),
            mpi::fetch(local, algorithm, keys + (n - 1), "keys_first"),
            mpi::total_of(local, algorithm, values + begin, end - begin, reduction, "values_first"),
            end - begin == n};
  }

  // How many other parts the run at one end of this one reaches into, looking at up to `most`.
  // `Step` is 1 for the last run, and -1 for the first.
  template <int Step, class Parts>
  [[nodiscard]] index_t reach(const Parts& parts, index_t most = INT_MAX) const {
    const index_t own = parts.earlier();
    most = lesser(most, Step > 0 ? parts.size() - 1 - own : own);
    if (most == 0) return 0;
    index_t borders = 1;
    while (borders < most && parts[own + Step * borders].is_one_run) ++borders;

    const auto across = [&](index_t border) {
      const index_t left = Step > 0 ? own + border : own - border - 1;
      return cstd::pair<Key, Key>(parts[left].last_key, parts[left + 1].first_key);
    };
    constexpr bool plain = equality<Equal> && number<Key>;
    return mpi::use_partials<plain>(
        local, algorithm, mpi::listed(across), borders, [&](auto policy, auto pairs) {
          const auto differ = detail::test_under<decltype(policy), false>(equal);
          const spread_pair<std::remove_const_t<decltype(differ)>> test{differ};
          return detail::first_set(policy, algorithm, ramjet::make_transform_iterator(pairs, test),
                                   borders);
        });
  }
};

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::mpi
