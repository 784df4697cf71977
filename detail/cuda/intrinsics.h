// Every hardware instruction that Ramjet's kernels use, and the launch. Nothing else in the library
// names one, so the tests can swap this header and run the same kernels on a CPU.
#pragma once

#include <ramjet/detail/words.h>

#include <cuda_runtime_api.h>

#include <atomic>
#include <type_traits>

#if defined(__CUDACC__)

namespace ramjet::detail::hw {

constexpr int warp_size = 32;

RAMJET_DEVICE int thread_x() { return static_cast<int>(threadIdx.x); }
RAMJET_DEVICE int thread_y() { return static_cast<int>(threadIdx.y); }
RAMJET_DEVICE int thread_z() { return static_cast<int>(threadIdx.z); }
RAMJET_DEVICE int block_threads() { return static_cast<int>(blockDim.x); }
RAMJET_DEVICE int block_index() { return static_cast<int>(blockIdx.x); }

RAMJET_DEVICE int lane() {
  int id = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
}

RAMJET_DEVICE void sync_block() { __syncthreads(); }
RAMJET_DEVICE bool sync_block_any(bool flag) { return __syncthreads_or(flag) != 0; }
RAMJET_DEVICE void sync_warp(unsigned lanes = ~0U) { __syncwarp(lanes); }

RAMJET_DEVICE unsigned shuffle_down(unsigned lanes, unsigned word, int delta, int width) {
  return __shfl_down_sync(lanes, word, static_cast<unsigned>(delta), width);
}
RAMJET_DEVICE unsigned shuffle_up(unsigned lanes, unsigned word, int delta, int width) {
  return __shfl_up_sync(lanes, word, static_cast<unsigned>(delta), width);
}
RAMJET_DEVICE unsigned shuffle_xor(unsigned lanes, unsigned word, int bits, int width) {
  return __shfl_xor_sync(lanes, word, bits, width);
}
RAMJET_DEVICE unsigned shuffle_index(unsigned lanes, unsigned word, int source, int width) {
  return __shfl_sync(lanes, word, source, width);
}

// The word of the lane `distance` above, or below, this one. The instruction also says whether that
// lane is within `bound`, a lane of the warp, which saves a comparison at each step of a scan. A
// float goes as a float, or the compiler would keep it in two registers: one for each type.
template <bool Above, class Word>
RAMJET_DEVICE Word shuffle_within(unsigned lanes, Word word, int distance, int bound,
                                  bool& within) {
  Word other;
  unsigned found = 0;
#define RAMJET_SHUFFLE(direction, kind)                             \
  asm volatile("{ .reg .pred p; shfl.sync." direction               \
               ".b32 %0|p, %2, %3, %4, %5; selp.u32 %1, 1, 0, p; }" \
               : "=" kind(other), "=r"(found)                       \
               : kind(word), "r"(distance), "r"(bound), "r"(lanes))
  if constexpr (Above && std::is_same_v<Word, float>) {
    RAMJET_SHUFFLE("down", "f");
  } else if constexpr (std::is_same_v<Word, float>) {
    RAMJET_SHUFFLE("up", "f");
  } else if constexpr (Above) {
    RAMJET_SHUFFLE("down", "r");
  } else {
    RAMJET_SHUFFLE("up", "r");
  }
#undef RAMJET_SHUFFLE
  within = found != 0;
  return other;
}

RAMJET_DEVICE unsigned ballot(unsigned lanes, bool flag) { return __ballot_sync(lanes, flag); }

// Whether this lane has the flag, or any other that happens to be here with it.
RAMJET_DEVICE bool any_here(bool flag) { return __any_sync(__activemask(), flag) != 0; }

RAMJET_DEVICE unsigned lanes_below() {
  unsigned lanes = 0;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
  return lanes;
}

// Those of `peers`, in a whole warp, whose `word` has the same low `Bits` as this lane's. The
// hardware's own instruction takes a step for each different word. Each bit is tested as a sign,
// since ptxas 13.0 can run out of predicates if it sees that it could set them all at once.
template <int Bits>
RAMJET_DEVICE unsigned peers_of(unsigned word, unsigned peers = ~0U) {
  static_assert(Bits % 2 == 0);
  // All ones, though the compiler cannot tell. It then inverts with a multiplier, not a busier
  // unit.
  unsigned ones = 0;
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(ones));
  ones |= lanes_below();
  const auto agree = [&](int bit) {
    unsigned lanes = 0;
    asm volatile(
        "{ .reg .pred p; setp.lt.s32 p, %1, 0;"
        "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p mad.lo.s32 %0, %0, %2, %2; }"
        : "=&r"(lanes)
        : "r"(word << (31 - bit)), "r"(ones));
    return lanes;
  };
  RAMJET_UNROLL
  for (int bit = 0; bit < Bits; bit += 2) {
    const unsigned low = agree(bit);
    const unsigned high = agree(bit + 1);
    asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(peers) : "r"(low), "r"(high));
  }
  return peers;
}

RAMJET_DEVICE int byte_of(unsigned word, int place) {
  return static_cast<int>(__byte_perm(word, 0, 0x4440U | static_cast<unsigned>(place)));
}
RAMJET_DEVICE int byte_of(std::uint64_t word, int place) {
  return static_cast<int>(__byte_perm(static_cast<unsigned>(word),
                                      static_cast<unsigned>(word >> 32),
                                      static_cast<unsigned>(place)) &
                          0xff);
}

// From sm_80 on, one instruction reduces a full warp of 32-bit integers.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr bool reduces_integers = false;
#else
constexpr bool reduces_integers = true;
#endif

template <class T>
RAMJET_DEVICE T warp_sum(T value) {
  return __reduce_add_sync(~0U, value);
}
template <class T>
RAMJET_DEVICE T warp_min(T value) {
  return __reduce_min_sync(~0U, value);
}
template <class T>
RAMJET_DEVICE T warp_max(T value) {
  return __reduce_max_sync(~0U, value);
}

// The same word, but the compiler cannot see how it was made. So it neither splits the word where
// it was loaded, which would wait for each load in turn, nor works it out again where it is used.
RAMJET_DEVICE unsigned in_one_register(unsigned word) {
  asm("" : "+r"(word));
  return word;
}

// One predicated addition. Left to itself, the compiler makes a select and two additions of it.
RAMJET_DEVICE unsigned add_if(bool condition, unsigned total, unsigned term) {
  asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p add.u32 %0, %0, %2; }"
      : "+r"(total)
      : "r"(unsigned{condition}), "r"(term));
  return total;
}

// The compiler would fuse a plain addition with the multiplication that made its operand.
RAMJET_DEVICE double add_unfused(double a, double b) { return __dadd_rn(a, b); }

// `total` plus the four bytes of `word`, which are signed if Byte is.
template <class Byte>
RAMJET_DEVICE int add_bytes(int total, unsigned word) {
  if constexpr (std::is_signed_v<Byte>) {
    return __dp4a(static_cast<int>(word), 0x01010101, total);
  } else {
    return static_cast<int>(__dp4a(word, 0x01010101U, static_cast<unsigned>(total)));
  }
}

RAMJET_DEVICE int count_ones(unsigned bits) { return __popc(bits); }
RAMJET_DEVICE int highest_one(unsigned bits) { return 31 - __clz(static_cast<int>(bits)); }
RAMJET_DEVICE int highest_one(std::uint64_t bits) {
  return 63 - __clzll(static_cast<long long>(bits));
}
RAMJET_DEVICE int lowest_one(unsigned bits) { return __ffs(static_cast<int>(bits)) - 1; }
RAMJET_DEVICE int lowest_one(std::uint64_t bits) {
  return __ffsll(static_cast<long long>(bits)) - 1;
}

// The low word of high:low >> bits, for bits under 32.
RAMJET_DEVICE unsigned funnel_shift(unsigned low, unsigned high, unsigned bits) {
  return __funnelshift_r(low, high, bits);
}

// Indivisible accesses that other blocks see, with no ordering among them. The forms for two
// words need 16-byte alignment, and promise this of each word alone.
RAMJET_DEVICE void store_relaxed(std::uint64_t* to, std::uint64_t word) {
  asm volatile("st.relaxed.gpu.u64 [%0], %1;" ::"l"(to), "l"(word) : "memory");
}
RAMJET_DEVICE void store_relaxed(std::uint64_t* to, std::uint64_t first, std::uint64_t second) {
  asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %2};" ::"l"(to), "l"(first), "l"(second)
               : "memory");
}
RAMJET_DEVICE void load_relaxed(const std::uint64_t* from, std::uint64_t& word) {
  asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(word) : "l"(from) : "memory");
}
RAMJET_DEVICE void load_relaxed(const std::uint64_t* from, std::uint64_t& first,
                                std::uint64_t& second) {
  asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(from)
               : "memory");
}

// The same, for a word that the host is watching.
RAMJET_DEVICE void store_for_host(std::uint64_t* to, std::uint64_t word) {
  asm volatile("st.relaxed.sys.u64 [%0], %1;" ::"l"(to), "l"(word) : "memory");
}

RAMJET_DEVICE std::uint64_t fetch_add(std::uint64_t* word, std::uint64_t amount) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(word), amount);
}
RAMJET_DEVICE void raise_to(std::uint64_t* word, std::uint64_t least) {
  atomicMax(reinterpret_cast<unsigned long long*>(word), least);
}

RAMJET_DEVICE unsigned fetch_add(unsigned* word, unsigned amount) {
  return atomicAdd(word, amount);
}
RAMJET_DEVICE void add_one(unsigned* word) { atomicAdd(word, 1U); }
RAMJET_DEVICE void set_bits(unsigned* word, unsigned bits) { atomicOr(word, bits); }
RAMJET_DEVICE void flip_bits(unsigned* word, unsigned bits) { atomicXor(word, bits); }
RAMJET_DEVICE unsigned keep_bits(unsigned* word, unsigned bits) { return atomicAnd(word, bits); }

// A whole warp calls this. The lanes that name one word get their turns in no promised order,
// though the hardware goes from the lowest up.
RAMJET_DEVICE unsigned take_turn(unsigned* word) { return atomicAdd(word, 1U); }

// What this thread has written, or seen written, comes before what it does next.
RAMJET_DEVICE void fence() { asm volatile("fence.acq_rel.gpu;" ::: "memory"); }
RAMJET_DEVICE void fence_for_host() { asm volatile("fence.acq_rel.sys;" ::: "memory"); }

// Between two looks at a word that another block will write.
RAMJET_DEVICE void back_off() { __nanosleep(100); }

// A place in shared memory, in the form that copy_async takes. Converting it once saves
// instructions.
struct shared_address {
  unsigned offset;

  RAMJET_DEVICE explicit shared_address(void* place)
      : offset(static_cast<unsigned>(__cvta_generic_to_shared(place))) {}

  // Its distance past a 16-byte boundary.
  [[nodiscard]] RAMJET_DEVICE unsigned skew() const { return offset % 16; }
};

// The same place in shared memory. The compiler would work it out again in every branch, from a
// special register that is slow to read.
template <class T>
RAMJET_DEVICE T* keep_address(T* shared) {
  return static_cast<T*>(__cvta_shared_to_generic(in_one_register(shared_address(shared).offset)));
}

// Starts to copy 4, 8 or 16 aligned bytes from global to shared memory, with no register in
// between.
template <int Bytes = 16>
RAMJET_DEVICE void copy_async(shared_address base, int bytes_on, const void* global) {
  const unsigned to = base.offset + static_cast<unsigned>(bytes_on);
#if __CUDA_ARCH__ >= 800
  const auto from = __cvta_generic_to_global(global);
  if constexpr (Bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from) : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(from), "n"(Bytes)
                 : "memory");
  }
#else
  *static_cast<word<Bytes>*>(__cvta_shared_to_generic(to)) =
      *static_cast<const word<Bytes>*>(global);
#endif
}

// Waits for the copies that this thread started.
RAMJET_DEVICE void await_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

// A warp copies what its lanes have written in shared memory to global memory. The addresses and
// the size are multiples of 16. From sm_90 on the copy engine does it, which makes a scan 4%
// faster.
RAMJET_DEVICE void copy_out(void* global, void* shared, int bytes) {
#if __CUDA_ARCH__ >= 900
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  sync_warp();
  if (lane() > 0) return;
  asm volatile(
      "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
      "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(
          __cvta_generic_to_global(global)),
      "r"(shared_address(shared).offset), "r"(bytes)
      : "memory");
#else
  sync_warp();
  for (int i = lane(); i < bytes / 16; i += warp_size)
    static_cast<uint4*>(global)[i] = static_cast<const uint4*>(shared)[i];
#endif
}

// A fence covers a thread's copy_out() only after this.
RAMJET_DEVICE void await_copies_out() {
#if __CUDA_ARCH__ >= 900
  asm volatile("cp.async.bulk.wait_group 0;" ::: "memory");
#endif
}

// From sm_90 on, starts to bring global memory into the L2 cache. The address and the size are
// multiples of 16.
RAMJET_DEVICE void prefetch([[maybe_unused]] const void* global, [[maybe_unused]] int bytes) {
#if __CUDA_ARCH__ >= 900
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(__cvta_generic_to_global(global)),
               "r"(bytes));
#endif
}

// Shared memory beyond 48 KiB has to be asked for.
template <class Kernel>
constexpr int asked_bytes = sizeof(typename Kernel::shared) > (48 << 10)
                                ? sizeof(typename Kernel::shared)
                                : 0;

// What a multiprocessor can hold, or a bound on that.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
constexpr int resident_threads = 1024;
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 800 && __CUDA_ARCH__ != 900 && \
    __CUDA_ARCH__ != 1000
constexpr int resident_threads = 1536;
#else
constexpr int resident_threads = 2048;
#endif

// A kernel is a struct: its fields are the arguments, `shared` is its shared memory, and
// `max_threads` and `min_blocks` bound its registers. nvcc 13 gives it hidden visibility, so each
// shared library launches its own.
template <class Kernel>
__global__ void __launch_bounds__(Kernel::max_threads,
                                  lesser(Kernel::min_blocks,
                                         resident_threads / Kernel::max_threads))
    run(Kernel kernel) {
  if constexpr (asked_bytes<Kernel> > 0) {
    extern __shared__ __align__(128) unsigned char asked[];
    kernel(*reinterpret_cast<typename Kernel::shared*>(asked));
  } else {
    __shared__ uninitialized<typename Kernel::shared> memory;
    kernel(*memory);
  }
}

inline namespace RAMJET_ABI {

// Asking for shared memory takes as long as a launch, so it is done once for each `context`. Each
// source file has its own copy of a kernel, so this is static, to have its own record of that.
template <class Kernel>
static cudaError_t launch(Kernel kernel, dim3 blocks, dim3 threads, cudaStream_t stream,
                          [[maybe_unused]] unsigned long long context = 0) {
  constexpr int bytes = asked_bytes<Kernel>;
  if constexpr (bytes > 0) {
    static std::atomic<unsigned long long> asked_in = ~0ULL;
    if (asked_in != context) {
      const cudaError_t status =
          cudaFuncSetAttribute(run<Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
      if (status != cudaSuccess) return status;
      asked_in = context;
    }
  }
  void* arguments[] = {&kernel};
  return cudaLaunchKernel(run<Kernel>, blocks, threads, arguments, bytes, stream);
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail::hw

#endif
