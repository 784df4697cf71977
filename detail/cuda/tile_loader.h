// The one way that kernels read their input.
//
// A warp reads its span in rounds. In each round every lane takes one chunk of neighbouring items,
// so the warp's access is coalesced. Which lane gets which item depends on the index alone: the
// address only decides how wide the loads can be, so results do not change with alignment.
#pragma once

#include <ramjet/block/shuffle.h>
#include <ramjet/detail/adjacent.h>
#include <ramjet/detail/cuda/held.h>
#include <ramjet/detail/operators.h>
#include <ramjet/iterator/transform_iterator.h>
#include <ramjet/iterator/zip_iterator.h>

namespace ramjet::detail::cuda {

// The bytes of an item in the arrays that the loader can find beneath an iterator.
struct leaf_bytes {
  int widest = 0;
  int total = 0;

  friend constexpr leaf_bytes operator+(leaf_bytes a, leaf_bytes b) {
    return {greater_of(a.widest, b.widest), a.total + b.total};
  }
};

template <class It>
inline constexpr leaf_bytes leaves_of{};
template <class T>
  requires(!bulky<T>)
inline constexpr leaf_bytes leaves_of<T*>{sizeof(T), sizeof(T)};
template <class F, class It, class Reference, class Value>
inline constexpr leaf_bytes leaves_of<transform_iterator<F, It, Reference, Value>> = leaves_of<It>;
template <class It, class F>
inline constexpr leaf_bytes leaves_of<adjacent_iterator<It, F>> = leaves_of<It>;
template <class... Its>
inline constexpr leaf_bytes leaves_of<zip_iterator<tuple<Its...>>> = (leaves_of<Its> + ...);

template <class It>
concept has_leaves = leaves_of<It>.total > 0;

// The bytes that reading an item keeps in registers.
template <class It>
inline constexpr int fetched_bytes = has_leaves<It> ? leaves_of<It>.total : sizeof(value_t<It>);

// Calls f(round) for the first `rounds` of Rounds, unrolled so that arrays indexed by the round
// stay in registers. A full set gets straight-line code, which the compiler can schedule as a
// whole.
template <int Rounds, class F>
RAMJET_DEVICE void for_rounds(int rounds, F f) {
  if (rounds >= Rounds) {
    RAMJET_UNROLL
    for (int round = 0; round < Rounds; ++round) f(round);
  } else {
    RAMJET_UNROLL
    for (int round = 0; round < Rounds - 1; ++round) {
      if (round < rounds) f(round);
    }
  }
}

// Reads a lane's chunks when they start between two 4-byte words, as 1- and 2-byte items may: it
// loads the words around each, and shifts. Before its first chunk and after its last there may be
// no memory, so those two words are read `Grain` bytes at a time, and share a register.
template <int Grain, class Chunk, int Rounds>
RAMJET_DEVICE void read_between_words(const unsigned char* first, int rounds,
                                      Chunk (&chunks)[Rounds]) {
  constexpr int count = word32_count<Chunk>;
  constexpr int stride = warp_size * sizeof(Chunk);
  const auto skew = static_cast<int>(reinterpret_cast<std::uintptr_t>(first) % 4);
  const unsigned char* const base = first - skew;
  const int last = lesser(rounds, Rounds) - 1;

  unsigned words[Rounds][count + 1] = {};
  RAMJET_UNROLL
  for (int round = 0; round < Rounds; ++round) {
    RAMJET_UNROLL
    for (int i = round == 0 ? 1 : 0; i <= count; ++i) {
      if (round + i / count <= last)
        words[round][i] = detail::read_words<unsigned>(base + round * stride + 4 * i);
    }
  }
  unsigned ends = 0;
  RAMJET_UNROLL
  for (int byte = 0; byte < 4; byte += Grain) {
    const int at = byte < skew ? last * stride + 4 * count + byte : byte;
    ends |= unsigned{detail::read_words<word<Grain>>(base + at).parts[0]} << (8 * byte);
  }

  words[0][0] = ends;
  RAMJET_UNROLL
  for (int round = 0; round < Rounds; ++round) {
    if (round == last) words[round][count] = ends;
    RAMJET_UNROLL
    for (int i = 0; i < count; ++i) {
      chunks[round].item[i].parts[0] =
          hw::funnel_shift(words[round][i], words[round][i + 1], 8U * static_cast<unsigned>(skew));
    }
  }
}

// The items from a lane's chunk in one round to its chunk in the next, unless an index_t says. With
// this stride, the lane must have at least one round.
template <int Items>
using warp_stride = cstd::integral_constant<int, warp_size * Items>;

// One lane's chunks. The constructor starts every load, so that all are in flight together, and
// item(round, k) gives the items out. This form is for an iterator that we cannot see into.
template <class It, int Items, int Rounds>
class lane_chunks {
  uninitialized<value_t<It>, Items * Rounds> items_{};

 public:
  template <class Stride>
  RAMJET_DEVICE lane_chunks(const It& it, int rounds, Stride stride) {
    cuda::for_rounds<Rounds>(rounds, [&](int round) {
      RAMJET_UNROLL
      for (int k = 0; k < Items; ++k) {
        ::new (&items_[round * Items + k]) value_t<It>(*(it + (round * stride + k)));
      }
    });
  }

  RAMJET_DEVICE value_t<It>& item(int round, int k) { return items_[round * Items + k]; }
};

// Large items are not fetched ahead, but read where they lie.
template <bulky T, int Items, int Rounds>
class lane_chunks<T*, Items, Rounds> {
  T* first_;
  index_t stride_;

 public:
  RAMJET_DEVICE lane_chunks(T* first, int /*rounds*/, index_t stride)
      : first_(first), stride_(stride) {}
  RAMJET_DEVICE T& item(int round, int k) { return first_[round * stride_ + k]; }
};

template <class T, int Items, int Rounds>
  requires(!bulky<T>)
class lane_chunks<T*, Items, Rounds> {
  using value = std::remove_cv_t<T>;
  static constexpr int bytes = Items * sizeof(T);
  static constexpr int widest = word_bytes(bytes);
  // Small items stay packed until they are used.
  using bits = chunk<word<lesser(widest, 4)>, bytes / lesser(widest, 4)>;

  // Were these unset, a load that may be skipped would keep their registers live all round a loop.
  bits chunks_[Rounds] = {};

 public:
  template <class Stride>
  RAMJET_DEVICE lane_chunks(const T* it, int rounds, Stride stride) {
    const auto read_with = [&](auto read) {
      RAMJET_UNROLL
      for (int round = 0; round < Rounds; ++round) {
        const T* const from = it + round * stride;
        if (round < rounds) chunks_[round] = read(reinterpret_cast<const unsigned char*>(from));
      }
    };
    constexpr int certain = lesser<int>(alignof(T), widest);
    constexpr int narrow = greater_of(certain, lesser(widest, 4));
    const auto all_aligned = [&]<int Bytes>(word<Bytes> /*access*/) {
      return is_aligned<Bytes>(it) && stride * sizeof(T) % Bytes == 0;
    };
    if (certain == widest || all_aligned(word<widest>{})) {
      read_with([](auto* from) { return detail::read_words<bits, widest>(from); });
    } else if constexpr (certain >= 4 || widest < 4) {
      read_with([](auto* from) { return detail::read_words<bits, certain>(from); });
    } else if (all_aligned(word<narrow>{})) {
      read_with([](auto* from) { return detail::read_words<bits, narrow>(from); });
    } else if constexpr (std::same_as<Stride, warp_stride<Items>>) {
      cuda::read_between_words<certain>(reinterpret_cast<const unsigned char*>(it), rounds,
                                        chunks_);
    } else {
      read_with([](auto* from) {
        bits alone[1];
        cuda::read_between_words<certain>(from, 1, alone);
        return alone[0];
      });
    }
  }

  RAMJET_DEVICE value item(int round, int k) {
    if constexpr (sizeof(T) < 4 && 4 % sizeof(T) == 0 && widest >= 4) {
      constexpr int per_word = 4 / sizeof(T);
      unsigned packed = chunks_[round].item[k / per_word].parts[0];
      if constexpr (sizeof(T) == 2) packed = hw::in_one_register(packed);
      return detail::from_bits<value>(packed >> (k % per_word * 32 / per_word));
    } else {
      return detail::from_bits<chunk<value, Items>>(chunks_[round]).item[k];
    }
  }
};

template <class F, has_leaves It, class Reference, class Value, int Items, int Rounds>
class lane_chunks<transform_iterator<F, It, Reference, Value>, Items, Rounds> {
  using iterator = transform_iterator<F, It, Reference, Value>;
  F f_;
  lane_chunks<It, Items, Rounds> base_;

 public:
  template <class Stride>
  RAMJET_DEVICE lane_chunks(const iterator& it, int rounds, Stride stride)
      : f_(it.functor()), base_(it.base(), rounds, stride) {}

  RAMJET_DEVICE value_t<iterator> item(int round, int k) {
    value_t<It> argument = base_.item(round, k);
    if constexpr (std::is_invocable_v<F&, value_t<It>&>) {
      return f_(argument);
    } else {
      return f_(static_cast<value_t<It>&&>(argument));
    }
  }
};

// Only the first item of a chunk needs a neighbour from outside it.
template <has_leaves It, class F, int Items, int Rounds>
class lane_chunks<adjacent_iterator<It, F>, Items, Rounds> {
  F f_;
  bool opens_;  // the lane has the range's first item
  lane_chunks<It, Items, Rounds> base_;
  uninitialized<value_t<It>, Rounds> before_{};

 public:
  template <class Stride>
  RAMJET_DEVICE lane_chunks(const adjacent_iterator<It, F>& it, int rounds, Stride stride)
      : f_(it.functor()), opens_(it.steps() == 0), base_(it.base(), rounds, stride) {
    cuda::for_rounds<Rounds>(rounds, [&](int round) {
      if (round > 0 || !opens_)
        ::new (&before_[round]) value_t<It>(*(it.base() + (round * stride - 1)));
    });
  }

  RAMJET_DEVICE typename F::result item(int round, int k) {
    value_t<It> own = base_.item(round, k);
    if (round == 0 && k == 0 && opens_) return f_.first(own);
    value_t<It> before = k == 0 ? before_[round] : base_.item(round, k - 1);
    return f_(before, own);
  }
};

template <std::size_t I, class Chunks>
struct zipped_chunks : Chunks {
  using Chunks::Chunks;
};

template <int Items, int Rounds, class Indices, class... Its>
struct zip_chunks;

template <int Items, int Rounds, std::size_t... I, class... Its>
struct zip_chunks<Items, Rounds, std::index_sequence<I...>, Its...>
    : zipped_chunks<I, lane_chunks<Its, Items, Rounds>>... {
  template <class Stride>
  RAMJET_DEVICE zip_chunks(const zip_iterator<tuple<Its...>>& it, int rounds, Stride stride)
      : zipped_chunks<I, lane_chunks<Its, Items, Rounds>>(cstd::get<I>(it.get_iterator_tuple()),
                                                          rounds, stride)... {}

  RAMJET_DEVICE tuple<value_t<Its>...> item(int round, int k) {
    return {
        static_cast<zipped_chunks<I, lane_chunks<Its, Items, Rounds>>&>(*this).item(round, k)...};
  }
};

template <class... Its, int Items, int Rounds>
class lane_chunks<zip_iterator<tuple<Its...>>, Items, Rounds>
    : public zip_chunks<Items, Rounds, std::index_sequence_for<Its...>, Its...> {
 public:
  using zip_chunks<Items, Rounds, std::index_sequence_for<Its...>, Its...>::zip_chunks;
};

// The calling warp reads `chunks` chunks from `first`, at most 32 * Rounds of them. Lane l gets
// use(round, item) for chunk 32 * round + l, where item(k) gives the chunk's k-th item.
template <int Items, int Rounds, class It, class Use>
RAMJET_DEVICE void load_chunks(const It& first, int chunks, Use use) {
  const int lane = hw::lane();
  if (lane >= chunks) return;
  const int rounds = (chunks - lane + warp_size - 1) >> 5;
  lane_chunks<It, Items, Rounds> loaded(first + lane * Items, rounds, warp_stride<Items>{});
  cuda::for_rounds<Rounds>(rounds, [&](int round) {
    use(round, [&](int k) -> decltype(auto) { return loaded.item(round, k); });
  });
}

// A block of `Threads` reads any number of chunks in that way. use(place, item) gets the place of a
// chunk's first item.
template <int Threads, int Items, int Rounds, class It, class Use>
RAMJET_DEVICE void load_all_chunks(const It& first, int chunks, Use use) {
  RAMJET_NO_UNROLL
  for (int start = (hw::thread_x() & -warp_size) * Rounds; start < chunks;
       start += Threads * Rounds) {
    cuda::load_chunks<Items, Rounds>(
        first + start * Items, chunks - start,
        [&](int round, auto item) { use((start + round * warp_size + hw::lane()) * Items, item); });
  }
}

// Writes make(0) ... make(Items - 1) with the widest stores, to an address aligned for them.
template <int Items, class T, class Make>
RAMJET_DEVICE void store_chunk(T* to, Make make) {
  uninitialized<T, Items> items;
  RAMJET_UNROLL
  for (int k = 0; k < Items; ++k) ::new (&items[k]) T(make(k));
  detail::write_words(to, items);
}

// Wide stores write whole objects, so they suit only an assignment that does nothing more.
template <class Out, class Item>
concept takes_wide_stores = std::is_pointer_v<Out> && has_leaves<Out> &&
                            (std::same_as<Item, value_t<Out>> ||
                             (number<value_t<Out>> && std::convertible_to<Item, value_t<Out>>));

// Assigns item(0) ... item(Items - 1) through any iterator, with wide stores where it can.
template <int Items, class Out, class Item>
RAMJET_DEVICE void write_items(const Out& to, Item item) {
  if constexpr (takes_wide_stores<Out, std::remove_cvref_t<decltype(item(0))>>) {
    // One number is one store in any case, and a test would have two copies of item().
    if constexpr (Items > 1 || !std::is_arithmetic_v<value_t<Out>>) {
      constexpr int bytes = word_bytes(Items * sizeof(*to));
      if (is_aligned<(alignof(value_t<Out>) < bytes ? bytes : 1)>(to))
        return cuda::store_chunk<Items>(to, item);
    }
  }
  RAMJET_UNROLL
  for (int k = 0; k < Items; ++k) *(to + k) = item(k);
}

// An assignment would store each member of a struct alone. It would also skip the padding, so that
// a later wide load read bytes that nothing has written.
template <class Out, class Item>
RAMJET_DEVICE void write_item(const Out& to, Item&& item) {
  cuda::write_items<1>(to, [&](int /*k*/) -> Item&& { return static_cast<Item&&>(item); });
}

}  // namespace ramjet::detail::cuda
