// What the blocks of one call share in global memory.
#pragma once

#include <ramjet/detail/cuda/letter.h>

namespace ramjet::detail::cuda {

// A counter in one stamped word. Stamps only grow, so raising the word to this call's bare stamp
// zeroes it the first time and does nothing after that.
class tally {
 public:
  tally(std::uint64_t* word, std::uint32_t stamp)
      : word_(word), zero_(std::uint64_t{stamp} << 32) {}

  // Adds one, and returns the count before. A thread's first call must be start_and_take().
  [[nodiscard]] RAMJET_DEVICE int take() const {
    return static_cast<int>(hw::fetch_add(word_, 1) - zero_);
  }

  [[nodiscard]] RAMJET_DEVICE int start_and_take() const {
    hw::raise_to(word_, zero_);
    return take();
  }

  [[nodiscard]] RAMJET_DEVICE bool is_spoilt() const {
    std::uint64_t word = 0;
    hw::load_relaxed(word_, word);
    return word >= zero_ + (1U << 31);
  }

  // Makes every later count negative.
  RAMJET_DEVICE void spoil() const { hw::raise_to(word_, zero_ + (1U << 31)); }

 private:
  std::uint64_t* word_;
  std::uint64_t zero_;
};

// The whole block calls this, for the number of its first piece of work. It has a barrier.
RAMJET_DEVICE int first_ticket(const tally& tickets, int& shared) {
  if (hw::thread_x() == 0) shared = tickets.start_and_take();
  hw::sync_block();
  return shared;
}

// Two counters, each on its own cache line, and then letters.
template <class T>
struct scratch {
  static constexpr std::size_t line_words = 16;
  static constexpr std::size_t header_bytes = 2 * line_words * sizeof(std::uint64_t);

  std::uint64_t* header = nullptr;
  letter<T>* letters = nullptr;
  std::uint32_t stamp = 0;

  scratch() = default;
  scratch(void* memory, std::uint32_t call_stamp)
      : header(static_cast<std::uint64_t*>(memory)),
        letters(reinterpret_cast<letter<T>*>(header + 2 * line_words)),
        stamp(call_stamp) {}

  // The same scratch, for letters of another type that come after `count` of these.
  template <class Other>
  [[nodiscard]] scratch<Other> after(index_t count) const {
    static_assert(alignof(letter<T>) >= alignof(letter<Other>));
    if (header == nullptr) return {};
    scratch<Other> rest(header, stamp);
    rest.letters = reinterpret_cast<letter<Other>*>(letters + count);
    return rest;
  }

  // The room of the letters after `count`, as words with no stamp. They hold anything at first, and
  // the kernel must leave them zero.
  [[nodiscard]] RAMJET_DEVICE std::uint64_t* bare_words(int count) const {
    return reinterpret_cast<std::uint64_t*>(letters + count);
  }

  [[nodiscard]] tally counter(std::size_t which) const {
    return {header == nullptr ? nullptr : header + which * line_words, stamp};
  }
};

}  // namespace ramjet::detail::cuda
