// The policies that a test case runs under, each with the vector that suits it.
#pragma once

#include <ramjet/ramjet.h>

#include <doctest/doctest.h>

#include <vector>

namespace test {

template <class Policy>
struct in_host_memory {
  static Policy policy() { return {}; }

  template <class T>
  static ramjet::host_vector<T> put(const std::vector<T>& items) {
    return items;
  }
};

using on_seq = in_host_memory<ramjet::seq_policy>;
using on_host = in_host_memory<ramjet::host_policy>;

template <bool OwnStream>
struct in_device_memory {
  static ramjet::device_policy policy() {
#if !defined(RAMJET_DEVICE_IS_HOST)
    if constexpr (OwnStream) {
      static CUstream_st* const stream = [] {
        cudaStream_t made = nullptr;
        REQUIRE(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking) == cudaSuccess);
        return made;
      }();
      return ramjet::device.on(stream).async();
    }
#endif
    return ramjet::device;
  }

  template <class T>
  static ramjet::device_vector<T> put(const std::vector<T>& items) {
    return {items, policy()};
  }
};

using on_device = in_device_memory<false>;
using on_stream = in_device_memory<true>;

template <class Vector>
std::vector<typename Vector::value_type> fetch(const Vector& vector) {
  return std::vector<typename Vector::value_type>(vector);
}

// The first place where two vectors differ, or -1. A failure then prints something of use.
template <class Vector, class T>
std::int64_t mismatch(const Vector& actual, const std::vector<T>& expected) {
  const std::vector<T> items = test::fetch(actual);
  const auto [mine, theirs] =
      std::mismatch(items.begin(), items.end(), expected.begin(), expected.end());
  return mine == items.end() && theirs == expected.end() ? -1 : mine - items.begin();
}

// On a CPU each GPU thread is a fiber under sanitizers, so the largest cases are left to the GPU.
#if defined(RAMJET_HAS_KERNELS) && !defined(__CUDACC__)
constexpr bool simulated = true;
#else
constexpr bool simulated = false;
#endif

#if defined(__CUDACC__)
constexpr bool on_gpu = true;
#else
constexpr bool on_gpu = false;
#endif

// A call that waits throws for unsound offsets. An async one cannot.
template <class On, class Call>
void check_offsets_refused(Call call) {
  if constexpr (std::same_as<On, on_stream>) {
    CHECK_NOTHROW(call());
  } else {
    CHECK_THROWS_WITH_AS(call(), doctest::Contains("the offsets decrease"), std::invalid_argument);
  }
}

}  // namespace test

TYPE_TO_STRING_AS("seq", test::on_seq);
TYPE_TO_STRING_AS("host", test::on_host);
TYPE_TO_STRING_AS("device", test::on_device);
TYPE_TO_STRING_AS("device.on(stream).async()", test::on_stream);

// The host build covers the host back end, and the others the kernels.
#if defined(RAMJET_DEVICE_IS_HOST)
#define TEST_EVERY_POLICY(name) \
  TEST_CASE_TEMPLATE(name, On, test::on_seq, test::on_host, test::on_device)
#elif defined(__CUDACC__)
#define TEST_EVERY_POLICY(name) TEST_CASE_TEMPLATE(name, On, test::on_device, test::on_stream)
#else
#define TEST_EVERY_POLICY(name) TEST_CASE_TEMPLATE(name, On, test::on_device)
#endif
