// Passing a value to another block, or to the host, while the kernel runs.
#pragma once

#include <ramjet/detail/cuda/intrinsics.h>
#include <ramjet/detail/words.h>

#include <atomic>
#include <optional>

namespace ramjet::detail::cuda {

// Each 8-byte word holds four bytes of the value and the stamp of the call that wrote it. A word
// arrives whole, so a reader that finds the stamp on all of them has the value. That needs no fence
// for a value of any size, and no clearing between calls, as long as the memory holds only letters.
template <class T>
class letter {
  static constexpr int count = word32_count<T> == 1 ? 1 : (word32_count<T> + 1) / 2 * 2;
  using payload = chunk<std::uint32_t, count>;

  static constexpr std::uint32_t host_stamp = 1;

  RAMJET_HOST_DEVICE static std::uint64_t stamped(std::uint32_t bits, std::uint32_t stamp) {
    return std::uint64_t{stamp} << 32 | bits;
  }

  RAMJET_HOST_DEVICE static bool open(std::uint64_t word, std::uint32_t stamp,
                                      std::uint32_t& bits) {
    bits = static_cast<std::uint32_t>(word);
    return word >> 32 == stamp;
  }

 public:
  RAMJET_DEVICE void post(const T& value, std::uint32_t stamp) {
    const auto bits = detail::to_bits<payload>(value);
    if constexpr (count == 1) {
      hw::store_relaxed(words_, stamped(bits.item[0], stamp));
    } else {
      detail::for_words<count / 2>([&](int pair) {
        const int i = 2 * pair;
        hw::store_relaxed(words_ + i, stamped(bits.item[i], stamp),
                          stamped(bits.item[i + 1], stamp));
      });
    }
  }

  RAMJET_DEVICE T await(std::uint32_t stamp) const {
    payload bits;
    while (!try_read(stamp, bits)) hw::back_off();
    return detail::from_bits<T>(bits);
  }

  // Waits for 1 to Most letters at once, which are `Stride` apart, and reduces their values.
  template <int Most, int Stride = 1, class Op>
  RAMJET_DEVICE static T await_all(const letter* first, int letters, std::uint32_t stamp, Op op) {
    // An absent letter bears the stamp, since a condition on its test would hold back later loads.
    letter seen[Most];
    RAMJET_UNROLL
    for (letter& copy : seen)
      detail::for_words<count>([&](int i) { copy.words_[i] = stamped(0, stamp); });
    for (;; hw::back_off()) {
      RAMJET_UNROLL
      for (int k = 0; k < Most; ++k) {
        // Among neighbours, it is quicker to read the last again than to skip a load.
        if constexpr (Stride == 1) {
          seen[k].fetch(first[lesser(k, letters - 1)]);
        } else if (k == 0 || k < letters) {
          seen[k].fetch(first[k * Stride]);
        }
      }
      bool whole = true;
      RAMJET_UNROLL
      for (const letter& copy : seen) whole &= copy.bears(stamp);
      if (whole) break;
    }
    T total = seen[0].contents();
    RAMJET_UNROLL
    for (int k = 1; k < Most; ++k) {
      if (k < letters) total = op(total, seen[k].contents());
    }
    return total;
  }

  // Of a letter that is known to have come, such as one that an earlier launch posted.
  [[nodiscard]] RAMJET_DEVICE T contents() const {
    payload bits;
    detail::for_words<count>([&](int i) { bits.item[i] = static_cast<std::uint32_t>(words_[i]); });
    return detail::from_bits<T>(bits);
  }

  // The host empties its letter before the launch, by assigning `{}`.
  RAMJET_DEVICE void post_to_host(const T& value) {
    const auto bits = detail::to_bits<payload>(value);
    detail::for_words<count>(
        [&](int i) { hw::store_for_host(words_ + i, stamped(bits.item[i], host_stamp)); });
  }

  std::optional<T> read_on_host() {
    payload bits;
    for (int i = 0; i < count; ++i) {
      const auto word = std::atomic_ref(words_[i]).load(std::memory_order_acquire);
      if (!open(word, host_stamp, bits.item[i])) return std::nullopt;
    }
    return detail::from_bits<T>(bits);
  }

 private:
  RAMJET_DEVICE void fetch(const letter& from) {
    if constexpr (count == 1) {
      hw::load_relaxed(from.words_, words_[0]);
    } else {
      detail::for_words<count / 2>([&](int pair) {
        hw::load_relaxed(from.words_ + 2 * pair, words_[2 * pair], words_[2 * pair + 1]);
      });
    }
  }

  [[nodiscard]] RAMJET_DEVICE bool bears(std::uint32_t stamp) const {
    bool whole = true;
    detail::for_words<count>(
        [&](int i) { whole &= static_cast<std::uint32_t>(words_[i] >> 32) == stamp; });
    return whole;
  }

  RAMJET_DEVICE bool try_read(std::uint32_t stamp, payload& bits) const {
    std::uint64_t first = 0;
    if constexpr (count == 1) {
      hw::load_relaxed(words_, first);
      return open(first, stamp, bits.item[0]);
    } else {
      bool whole = true;
      detail::for_words<count / 2>([&](int pair) {
        const int i = 2 * pair;
        std::uint64_t second = 0;
        hw::load_relaxed(words_ + i, first, second);
        whole &= open(first, stamp, bits.item[i]);
        whole &= open(second, stamp, bits.item[i + 1]);
      });
      return whole;
    }
  }

  alignas(count == 1 ? 8 : 16) std::uint64_t words_[count];
};

}  // namespace ramjet::detail::cuda
