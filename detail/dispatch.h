// From a policy to a back end, and from a caller's iterators to those that an engine takes.
#pragma once

#include <ramjet/detail/error.h>
#include <ramjet/detail/host/backend.h>
#include <ramjet/detail/iterator_traits.h>
#include <ramjet/execution_policy.h>

#if defined(RAMJET_HAS_KERNELS)
#include <ramjet/detail/cuda/backend.h>
#include <ramjet/detail/cuda/device_functor.h>
#include <ramjet/detail/cuda/lender.h>
#endif

#if defined(__CUDA_ARCH__)
// Left undefined. A kernel that uses another policy fails to link, with this name as the message.
extern "C" __device__ void ramjet_only_the_seq_policy_works_inside_a_kernel();
#endif

RAMJET_BEGIN_EITHER_SIDE

namespace ramjet::detail {

template <class It>
concept touches_device = (memory_of<It> & memory::device) != 0;
template <class It>
concept touches_host = (memory_of<It> & memory::host) != 0;

template <class It>
concept suits_device = (memory_of<It> & ~(memory::device | memory::universal)) == 0;

// A device_ptr. Anyone else's pointer has to be checked.
template <class Leaf>
concept our_device_pointer = touches_device<Leaf> && requires(Leaf leaf) { leaf.stream(); };

template <class Policy>
concept any_device_policy = runs_as<Policy, device_policy>;
template <class Policy>
concept runs_on_gpu = any_device_policy<Policy> && !device_is_host;

struct stream_finder : plain_visitor {
  static constexpr bool seeks_stream = true;
  CUstream_st* stream = nullptr;

  template <class Leaf>
  RAMJET_HOST_DEVICE void pointer(const Leaf& leaf, const void* /*raw*/) {
    if constexpr (our_device_pointer<Leaf>) {
      if (stream == nullptr) stream = leaf.stream();
    }
  }
};

struct null_finder : plain_visitor {
  bool found = false;

  template <class Leaf>
  RAMJET_HOST_DEVICE void pointer(const Leaf& /*leaf*/, const void* raw) {
    found = found || raw == nullptr;
  }
};

// An iterator over a null pointer, such as an empty vector's, can have no items.
RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE bool is_null(const It& it) {
  null_finder finder;
  detail::lower(it, finder);
  return finder.found;
}

// The policy of a call that names none. Iterators with universal memory behind them, or none, go to
// the device, as in Thrust, and a device_vector's iterators bring its stream.
RAMJET_EITHER_SIDE
template <class... Its>
RAMJET_HOST_DEVICE auto policy_for([[maybe_unused]] const Its&... its) {
  if constexpr ((touches_device<Its> || ...) || (suits_device<Its> && ...)) {
    stream_finder finder;
    (detail::lower(its, finder), ...);
    return device_policy{finder.stream};
  } else {
    return seq_policy{};
  }
}

RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE index_t length(const char* algorithm, It first, It last) {
  index_t n = 0;
  if constexpr (indexed_iterator<It>) {
    n = last - first;
    require(n >= 0, algorithm, "`last` comes before `first`");
  } else {
    for (; !(first == last); ++first) ++n;
  }
  return n;
}

RAMJET_EITHER_SIDE
template <class It>
RAMJET_HOST_DEVICE It advanced(It it, index_t n) {
  if constexpr (indexed_iterator<It>) {
    it += n;
  } else {
    for (; n > 0; --n) ++it;
  }
  return it;
}

// Where an output ends after `count` items. An engine moves the lowered form of one that cannot be
// passed over twice.
RAMJET_EITHER_SIDE
template <class Out, class Lowered>
RAMJET_HOST_DEVICE Out end_of(const Out& result, [[maybe_unused]] const Lowered& moved,
                              [[maybe_unused]] index_t count) {
  if constexpr (multipass_iterator<Out>) {
    return detail::advanced(result, count);
  } else {
    return moved;
  }
}

template <class Policy, class It>
RAMJET_HOST_DEVICE constexpr void check_memory_kind() {
  if constexpr (any_device_policy<Policy>) {
    static_assert(!touches_host<It>,
                  "ramjet: the device cannot use a host container. Copy it to a device_vector, or "
                  "use ramjet::host");
  } else if constexpr (std::derived_from<Policy, host_policy>) {
    static_assert(!touches_device<It>,
                  "ramjet: the host cannot use device memory. Copy it to a host_vector, or use "
                  "ramjet::device");
    static_assert((memory_of<It> & memory::packed) == 0,
                  "ramjet: threads cannot share the bits of a std::vector<bool>. To read it, use "
                  "cbegin(); to write it, use ramjet::seq, or a host_vector<bool>");
  } else {
#if !defined(RAMJET_HAS_KERNELS)  // in a kernel, seq may
    static_assert(device_is_host || !touches_device<It>,
                  "ramjet: the host cannot use device memory. Copy it to a host_vector");
#endif
  }
}

inline namespace RAMJET_ABI {

// `host` shows in a profiler wherever the GPU does. `seq` may be in a user's innermost loop.
template <class Policy>
struct host_range {
  RAMJET_HOST_DEVICE explicit host_range(const char* /*algorithm*/) {}
};

#if defined(RAMJET_HAS_KERNELS) && !defined(__CUDA_ARCH__)
template <std::derived_from<host_policy> Policy>
struct host_range<Policy> : cuda::profile_range {
  using profile_range::profile_range;
};
#endif

// A `call` is a back end, for the engines' overloads to choose by, that can also prepare arguments.
template <class Policy>
class call : public std::conditional_t<std::derived_from<Policy, seq_policy>, host::serial,
                                       host::parallel> {
  static_assert(!distributed_policy<Policy>,
                "ramjet: this call has no form over MPI ranks, or none for these iterators: see "
                "docs/mpi.md. To run it on this rank's part alone, pass policy.local");
  static_assert(!runs_on_gpu<Policy>,
                "ramjet: this call runs on the GPU, so it needs nvcc. To run it on the host, pass "
                "ramjet::host or define RAMJET_DEVICE_IS_HOST");

  struct visitor : plain_visitor {
    static constexpr bool inspects_memory = true;
    const char* algorithm;
    const char* name;

    template <class Leaf>
    RAMJET_HOST_DEVICE void pointer(const Leaf& /*leaf*/, [[maybe_unused]] const void* raw) {
#if defined(RAMJET_HAS_KERNELS) && !defined(__CUDA_ARCH__)
      if (!touches_host<Leaf> && !cuda::host_can_reach(raw)) {
        detail::fail(algorithm, "`", name, "` is in device memory, but the call runs on the host");
      }
#endif
    }
  };

  host_range<Policy> range_;
  Policy policy_;
  const char* algorithm_;

 public:
  RAMJET_EITHER_SIDE
  RAMJET_HOST_DEVICE call(const Policy& policy, const char* algorithm)
      : range_(algorithm), policy_(policy), algorithm_(algorithm) {
    if constexpr (std::derived_from<Policy, host_policy>) {
      // OpenMP ends the program if it cannot start a thread.
      require(0 <= policy.thread_count && policy.thread_count <= 4096, algorithm,
              "the policy's number of threads is negative or over 4096");
      this->threads = policy.thread_count;
    }
  }

  [[nodiscard]] RAMJET_HOST_DEVICE const Policy& policy() const { return policy_; }
  [[nodiscard]] RAMJET_HOST_DEVICE const char* algorithm() const { return algorithm_; }

  // Checks an iterator to a range that is not empty, and lowers it.
  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE auto argument(const char* name, const It& it) {
    detail::check_memory_kind<Policy, It>();
    visitor checker{{}, algorithm_, name};
    return detail::lower(it, checker);
  }

  // The same for a range that may be `empty`, whose pointers then need point nowhere.
  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE auto argument(const char* name, const It& it, bool empty) {
    return empty ? detail::raw(it) : argument(name, it);
  }

  // The same for an output that may get nothing.
  RAMJET_EITHER_SIDE
  template <class It>
  RAMJET_HOST_DEVICE auto output(const char* name, const It& it) {
    return argument(name, it, detail::is_null(it));
  }
};

#if defined(RAMJET_HAS_KERNELS)
template <runs_on_gpu Policy>
class call<Policy> : cuda::lender<Policy>, public cuda::gpu {
  struct blind_visitor : plain_visitor {
    template <class F>
    auto functor(const F& f) {
      return cuda::on_device(f);
    }
  };

  struct visitor : blind_visitor {
    static constexpr bool inspects_memory = true;
    const char* algorithm;
    const char* name;
    bool may_be_end = false;  // of an allocation

    template <class Leaf>
    void pointer(const Leaf& /*leaf*/, const void* raw) {
      if (our_device_pointer<Leaf> || cuda::device_can_reach(raw, algorithm)) return;
      if (may_be_end && cuda::device_can_reach(static_cast<const char*>(raw) - 1, algorithm))
        return;
      detail::fail(algorithm, "`", name, "` is in memory that this GPU cannot reach");
    }
  };

 public:
  // Written out, or nvcc would make them host-and-device functions like their callers.
  call(const Policy& policy, const char* algorithm)
      : cuda::lender<Policy>(policy), gpu(policy, algorithm, this->source()) {}
  ~call() {}  // NOLINT(modernize-use-equals-default)

  template <class It>
  auto argument(const char* name, const It& it) {
    detail::check_memory_kind<device_policy, It>();
    visitor checker{{}, algorithm(), name};
    return detail::lower(it, checker);
  }

  template <class It>
  auto argument(const char* name, const It& it, bool empty) {
    blind_visitor unchecked;
    return empty ? detail::lower(it, unchecked) : argument(name, it);
  }

  template <class It>
  auto output(const char* name, const It& it) {
    visitor checker{{}, algorithm(), name, true};
    return detail::is_null(it) ? argument(name, it, true) : detail::lower(it, checker);
  }
};
#endif

// Starts a call of `algorithm`.
RAMJET_EITHER_SIDE
template <class Policy>
RAMJET_HOST_DEVICE call<plain_policy_t<Policy>> begin_call(Policy policy, const char* algorithm) {
#if defined(__CUDA_ARCH__)
  if constexpr (!runs_as<Policy, seq_policy>) ramjet_only_the_seq_policy_works_inside_a_kernel();
#endif
  return {detail::plain_policy(policy), algorithm};
}

}  // namespace RAMJET_ABI
}  // namespace ramjet::detail

RAMJET_END_EITHER_SIDE
