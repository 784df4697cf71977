// Stands in for the library's header of the same name, so that its kernels run on the CPU.
#pragma once

#include <ramjet/detail/uninitialized.h>

#include <cuda_runtime_api.h>

#include <bit>
#include <cstring>
#include <utility>

#include "machine.h"

namespace ramjet::detail::hw {

constexpr int warp_size = 32;

inline int thread_x() { return static_cast<int>(simt::here().thread.x); }
inline int thread_y() { return static_cast<int>(simt::here().thread.y); }
inline int thread_z() { return static_cast<int>(simt::here().thread.z); }
inline int block_threads() { return static_cast<int>(simt::here().threads.x); }
inline int block_index() { return simt::here().block; }
inline int lane() { return simt::here().lane; }

inline void sync_block() { simt::block_barrier(false); }
inline bool sync_block_any(bool flag) { return simt::block_barrier(flag); }
inline void sync_warp(unsigned lanes = ~0U) { simt::exchange(lanes, 0); }

// A lane whose source lies outside its group of `width` keeps its own word.
inline unsigned shuffle_from(unsigned lanes, unsigned word, int source, int width) {
  const unsigned* const words = simt::exchange(lanes, word);
  return source >= 0 && source < width ? words[(lane() & -width) + source] : word;
}
inline unsigned shuffle_down(unsigned lanes, unsigned word, int delta, int width) {
  return shuffle_from(lanes, word, lane() % width + delta, width);
}
inline unsigned shuffle_up(unsigned lanes, unsigned word, int delta, int width) {
  return shuffle_from(lanes, word, lane() % width - delta, width);
}
inline unsigned shuffle_xor(unsigned lanes, unsigned word, int bits, int width) {
  return shuffle_from(lanes, word, (lane() % width) ^ bits, width);
}
inline unsigned shuffle_index(unsigned lanes, unsigned word, int source, int width) {
  return shuffle_from(lanes, word, source & (width - 1), width);
}

template <bool Above, class Word>
Word shuffle_within(unsigned lanes, Word word, int distance, int bound, bool& within) {
  bound &= warp_size - 1;
  within = Above ? lane() + distance <= bound : lane() - distance >= bound;
  const int source = Above ? lane() + distance : lane() - distance;
  return std::bit_cast<Word>(
      shuffle_from(lanes, std::bit_cast<unsigned>(word), within ? source : lane(), warp_size));
}

// A lane that has exited, or that the block does not have, votes no.
inline unsigned ballot(unsigned lanes, bool flag) {
  const unsigned* const words = simt::exchange(lanes, flag ? 1 : 0);
  unsigned bits = 0;
  for (int i = 0; i < warp_size; ++i) bits |= (words[i] == 1 ? 1U : 0U) << i;
  return bits;
}

inline bool any_here(bool flag) { return flag; }
inline unsigned lanes_below() { return ~(~0U << lane()); }

template <int Bits>
unsigned peers_of(unsigned word, unsigned peers = ~0U) {
  const unsigned* const words = simt::exchange(~0U, word);
  for (int i = 0; i < warp_size; ++i) {
    if (((words[i] ^ word) & ((1U << Bits) - 1)) != 0) peers &= ~(1U << i);
  }
  return peers;
}

inline int byte_of(std::uint64_t word, int place) {
  return static_cast<int>(word >> 8 * place & 0xff);
}

constexpr bool reduces_integers = true;

template <class T, class Op>
T reduce_warp(T value, Op op) {
  const unsigned* const words = simt::exchange(~0U, static_cast<unsigned>(value));
  auto total = static_cast<T>(words[0]);
  for (int i = 1; i < warp_size; ++i) total = op(total, static_cast<T>(words[i]));
  return total;
}
template <class T>
T warp_sum(T value) {
  return static_cast<T>(
      reduce_warp(static_cast<unsigned>(value), [](unsigned a, unsigned b) { return a + b; }));
}
template <class T>
T warp_min(T value) {
  return reduce_warp(value, lesser<T>);
}
template <class T>
T warp_max(T value) {
  return reduce_warp(value, greater_of<T>);
}

inline unsigned in_one_register(unsigned word) { return word; }
inline double add_unfused(double a, double b) { return a + b; }

inline unsigned add_if(bool condition, unsigned total, unsigned term) {
  return condition ? total + term : total;
}

template <class Byte>
int add_bytes(int total, unsigned word) {
  for (int shift = 0; shift < 32; shift += 8) total += static_cast<Byte>(word >> shift & 0xff);
  return total;
}

inline int count_ones(unsigned bits) { return std::popcount(bits); }
inline int highest_one(std::uint64_t bits) { return 63 - std::countl_zero(bits); }
inline int lowest_one(std::uint64_t bits) { return bits == 0 ? -1 : std::countr_zero(bits); }

inline unsigned funnel_shift(unsigned low, unsigned high, unsigned bits) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> bits % 32);
}

// UBSan reports an address that the hardware would fault on.
template <int Bytes>
void require_aligned(const void* address) {
  struct alignas(Bytes) aligned {
    volatile char byte;
  };
  [[maybe_unused]] const char byte = static_cast<const aligned*>(address)->byte;
}

// Other threads may run between any two words, and so find a letter half written.
inline void store_relaxed(std::uint64_t* to, std::uint64_t word) {
  simt::yield();
  *to = word;
  simt::announce_store();
}
inline void store_relaxed(std::uint64_t* to, std::uint64_t first, std::uint64_t second) {
  require_aligned<16>(to);
  store_relaxed(to + 1, second);
  store_relaxed(to, first);
}
inline void load_relaxed(const std::uint64_t* from, std::uint64_t& word) { word = *from; }
inline void load_relaxed(const std::uint64_t* from, std::uint64_t& first, std::uint64_t& second) {
  require_aligned<16>(from);
  first = from[0];
  second = from[1];
}
inline void store_for_host(std::uint64_t* to, std::uint64_t word) { *to = word; }

inline std::uint64_t fetch_add(std::uint64_t* word, std::uint64_t amount) {
  simt::yield();
  simt::announce_store();
  return (*word += amount) - amount;
}
inline void raise_to(std::uint64_t* word, std::uint64_t least) { *word = greater_of(*word, least); }

inline unsigned fetch_add(unsigned* word, unsigned amount) { return (*word += amount) - amount; }
inline void add_one(unsigned* word) { ++*word; }
inline void set_bits(unsigned* word, unsigned bits) { *word |= bits; }
inline void flip_bits(unsigned* word, unsigned bits) { *word ^= bits; }
inline unsigned keep_bits(unsigned* word, unsigned bits) {
  return std::exchange(*word, *word & bits);
}

// The lanes go from the lowest up in even blocks, and from the highest down in odd ones.
inline unsigned take_turn(unsigned* word) {
  const unsigned before = *word;
  const auto name = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(word));
  const unsigned* const names = simt::exchange(~0U, name);
  const int step = block_index() % 2 == 0 ? -1 : 1;
  unsigned ahead = 0;
  for (int i = lane() + step; i >= 0 && i < warp_size; i += step) ahead += names[i] == name ? 1 : 0;
  ++*word;
  sync_warp();
  return before + ahead;
}

// One fiber runs at a time, so every write is in order already.
inline void fence() {}
inline void fence_for_host() {}

inline void back_off() { simt::sleep_until_store(); }

struct shared_address {
  void* place;

  explicit shared_address(void* start) : place(start) {}

  [[nodiscard]] unsigned skew() const { return reinterpret_cast<std::uintptr_t>(place) % 16; }
};

template <class T>
T* keep_address(T* shared) {
  return shared;
}

template <int Bytes = 16>
void copy_async(shared_address base, int bytes_on, const void* global) {
  void* const shared = static_cast<char*>(base.place) + bytes_on;
  require_aligned<Bytes>(shared);
  require_aligned<Bytes>(global);
  simt::start_copy(shared, global, Bytes);
}
inline void await_copies() { simt::finish_copies(); }

inline void copy_out(void* global, void* shared, int bytes) {
  sync_warp();
  if (lane() > 0) return;
  require_aligned<16>(global);
  require_aligned<16>(static_cast<char*>(shared) + bytes - 16);
  std::memcpy(global, shared, static_cast<std::size_t>(bytes));
}
inline void await_copies_out() {}

// It touches the first and last 16 bytes, so that the sanitizers see a bad address or size.
inline void prefetch(const void* global, int bytes) {
  require_aligned<16>(global);
  require_aligned<16>(static_cast<const char*>(global) + bytes - 16);
}

template <class Kernel>
cudaError_t launch(Kernel kernel, dim3 blocks, dim3 threads, cudaStream_t /*stream*/,
                   unsigned long long /*context*/ = 0) {
  using shared = typename Kernel::shared;
  static_assert(sizeof(shared) <= 99 << 10);
  const unsigned block_size = threads.x * threads.y * threads.z;
  if (blocks.x == 0 || block_size == 0 || block_size > Kernel::max_threads) {
    return cudaErrorInvalidConfiguration;
  }
  const bool ended =
      simt::run_grid(static_cast<int>(blocks.x), threads, sizeof(shared), alignof(shared),
                     [&](void* memory) { Kernel{kernel}(*static_cast<shared*>(memory)); });
  return ended ? cudaSuccess : cudaErrorLaunchTimeout;
}

}  // namespace ramjet::detail::hw
