// The part of the CUDA runtime that Ramjet calls, for one GPU whose work is done as it is asked
// for.
#include "runtime.h"

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "../cases/shortage.h"
#include "machine.h"

namespace {

constexpr std::size_t largest_allocation = std::size_t{1} << 32;

std::atomic<int> costly = 0;

struct allocation {
  std::size_t bytes;
  cudaMemoryType type;
};

struct registry {
  std::mutex mutex;
  std::map<const char*, allocation> by_address;
};

// Never destroyed, since a global vector may be freed after it would be.
registry& allocations() {
  static auto* const only = new registry;
  return *only;
}

cudaError_t allocate(void** to, std::size_t bytes, cudaMemoryType type) {
  ++costly;
  // Unlike aligned_alloc, posix_memalign takes any size, so ASan sees the exact end.
  if (bytes > largest_allocation || !test::system_memory.take() ||
      posix_memalign(to, 256, bytes) != 0)
    return cudaErrorMemoryAllocation;
  simt::poison(*to, bytes);
  const std::scoped_lock lock(allocations().mutex);
  allocations().by_address[static_cast<char*>(*to)] = {bytes, type};
  return cudaSuccess;
}

template <class T>
cudaError_t answer(T* to, T value) {
  *to = value;
  return cudaSuccess;
}

}  // namespace

int simt::costly_calls() { return costly; }

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
cudaError_t cudaMalloc(void** to, size_t bytes) {
  return allocate(to, bytes, cudaMemoryTypeDevice);
}
cudaError_t cudaMallocAsync(void** to, size_t bytes, cudaStream_t) { return cudaMalloc(to, bytes); }
cudaError_t cudaMallocFromPoolAsync(void** to, size_t bytes, cudaMemPool_t, cudaStream_t) {
  return cudaMalloc(to, bytes);
}
cudaError_t cudaMallocManaged(void** to, size_t bytes, unsigned) {
  return allocate(to, bytes, cudaMemoryTypeManaged);
}
cudaError_t cudaHostAlloc(void** to, size_t bytes, unsigned) {
  return allocate(to, bytes, cudaMemoryTypeHost);
}

cudaError_t cudaFree(void* memory) {
  ++costly;
  const std::scoped_lock lock(allocations().mutex);
  if (allocations().by_address.erase(static_cast<char*>(memory)) != 0)
    test::system_memory.give_back();
  std::free(memory);
  return cudaSuccess;
}
cudaError_t cudaFreeAsync(void* memory, cudaStream_t) { return cudaFree(memory); }
cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* where, const void* address) {
  *where = {};
  const auto* const byte = static_cast<const char*>(address);
  const std::scoped_lock lock(allocations().mutex);
  const auto above = allocations().by_address.upper_bound(byte);
  if (above == allocations().by_address.begin()) return cudaSuccess;
  if (const auto found = std::prev(above); byte < found->first + found->second.bytes) {
    where->type = found->second.type;
    where->devicePointer = const_cast<void*>(address);
  }
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind,
                            cudaStream_t) {
  std::memcpy(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t) {
  std::memset(to, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  return answer(stream, reinterpret_cast<cudaStream_t>(new char));
}
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return answer<unsigned long long>(id, reinterpret_cast<std::uintptr_t>(stream));
}
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus* status) {
  return answer(status, cudaStreamCaptureStatusNone);
}
cudaError_t cudaStreamGetDevice(cudaStream_t, int* gpu) { return answer(gpu, 0); }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  return answer(event, reinterpret_cast<cudaEvent_t>(new char));
}
cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete reinterpret_cast<char*>(event);
  return cudaSuccess;
}
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaEventQuery(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }

cudaError_t cudaGetDevice(int* gpu) { return answer(gpu, 0); }
cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaSetDevice(int) { return cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr what, int) {
  ++costly;
  return answer(value, what == cudaDevAttrMultiProcessorCount ? 1 : 0);
}
cudaError_t cudaGetDriverEntryPointByVersion(const char*, void** entry, unsigned,
                                             unsigned long long, cudaDriverEntryPointQueryResult*) {
  const auto context_id = [](void*, unsigned long long* id) -> int { return answer(id, 1ULL); };
  return answer(entry, reinterpret_cast<void*>(+context_id));
}
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int) {
  return answer<cudaMemPool_t>(pool, nullptr);
}
cudaError_t cudaMemGetInfo(size_t*, size_t* total) { return answer(total, largest_allocation); }
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) {
  return answer(pool, reinterpret_cast<cudaMemPool_t>(&allocations()));
}
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return cudaSuccess; }
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return cudaSuccess; }
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return cudaSuccess; }

cudaError_t cudaGetLastError() { return cudaSuccess; }
const char* cudaGetErrorName(cudaError_t) { return "simt"; }
const char* cudaGetErrorString(cudaError_t status) {
  return status == cudaErrorLaunchTimeout ? "the kernel deadlocked" : "the launch was refused";
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
