// Each case must fail to compile, with the message that CMakeLists.txt names.
#include <ramjet/device_vector.h>
#include <ramjet/host_vector.h>
#include <ramjet/inner_product.h>
#include <ramjet/merge.h>
#include <ramjet/reduce.h>
#include <ramjet/remove.h>
#include <ramjet/sort.h>
#include <ramjet/transform_reduce.h>

#if defined(__CUDACC__)
#include <ramjet/block/load_store.h>
#include <ramjet/block/reduce.h>
#endif

#if defined(distributed_sort) || defined(distributed_strings)
#include <ramjet/mpi.h>
#endif

#include <list>
#include <string>

struct host_only {
  float operator()(float x) const { return x; }
};

struct host_number {
  float value;

  host_number operator*(const host_number& other) const { return {value * other.value}; }
  RAMJET_HOST_DEVICE host_number operator+(const host_number& other) const {
    return {value + other.value};
  }
};

#if defined(device_policy_in_kernel)
__global__ void kernel(float* p) { *p = ramjet::reduce(ramjet::device, p, p + 4); }
#elif defined(odd_logical_warp)
__global__ void kernel(float* p) { *p = ramjet::warp::reduce<12>(*p, ramjet::plus<>{}); }
#elif defined(huge_block)
__global__ void kernel() { __shared__ ramjet::block::reduce_storage<float, 1025> storage; }
#elif defined(transposed_part_warp)
__global__ void kernel() { __shared__ ramjet::block::tile_storage<float, 48, 4> storage; }
#elif defined(unordered_raking)
__global__ void kernel(float* p) {
  __shared__
      ramjet::block::reduce_storage<float, 64, ramjet::block::reduce_algorithm::raking_commutative>
          storage;
  *p = ramjet::block::reduce(storage, *p, ramjet::minus<>{});
}
#endif

void misuse([[maybe_unused]] ramjet::device_vector<float>& d,
            [[maybe_unused]] ramjet::host_vector<float>& h) {
#if defined(op_without_init)
  ramjet::reduce(h.begin(), h.end(), ramjet::maximum<>{});
#elif defined(wrong_functor)
  ramjet::transform(h.begin(), h.end(), h.begin(), ramjet::plus<float>{});
#elif defined(mixed_ends)
  ramjet::reduce(h.begin(), h.cend());
#elif defined(const_output)
  ramjet::transform(h.begin(), h.end(), h.cbegin(), host_only{});
#elif defined(sorted_list)
  std::list<int> list;
  ramjet::sort(list.begin(), list.end());
#elif defined(reproducible_rows)
  ramjet::reduce_rows(ramjet::seq.reproducible(), h.begin(), 1, 1, h.begin());
#elif defined(reproducible_operator)
  ramjet::reduce(ramjet::seq.reproducible(), h, 1.F, ramjet::multiplies<>{});
#elif defined(distributed_sort)
  ramjet::sort(ramjet::mpi::over(MPI_COMM_WORLD, ramjet::seq), h.begin(), h.end());
#elif defined(distributed_strings)
  ramjet::reduce(ramjet::mpi::over(MPI_COMM_WORLD, ramjet::seq), std::list<std::string>());
#elif defined(keys_without_order)
  ramjet::device_vector<host_number> v;
  ramjet::sort(v.begin(), v.end());
#elif defined(host_lambda)
  ramjet::transform(d.begin(), d.end(), d.begin(), [](float x) { return x; });
#elif defined(device_without_nvcc)
  ramjet::reduce(ramjet::device, d.begin(), d.end());
#elif defined(device_memory_on_host)
  ramjet::reduce(ramjet::host, d.begin(), d.end());
#elif defined(host_without_openmp)
  ramjet::reduce(ramjet::host, h.begin(), h.end());
#elif defined(shared_bits)
  std::vector<bool> bits(h.size());
  ramjet::reduce_rows(ramjet::host, h.begin(), 1, 1, bits.begin());
#elif defined(owning_items)
  ramjet::device_vector<std::string> strings;
#elif defined(host_memory_on_device)
  ramjet::reduce_rows(d.begin(), 1, 1, h.begin());
#elif defined(host_only_functor)
  ramjet::transform_reduce(d.begin(), d.end(), host_only{}, 0.0F, ramjet::plus<>{});
#elif defined(host_only_predicate)
  ramjet::remove_if(d.begin(), d.end(), host_only{});
#elif defined(host_only_operator)
  const ramjet::device_vector<host_number> v;
  ramjet::reduce(v.begin(), v.end(), host_number{1}, ramjet::multiplies<host_number>{});
#elif defined(host_only_product)
  const ramjet::device_vector<host_number> v;
  ramjet::inner_product(v.begin(), v.end(), v.begin(), host_number{0});
#elif defined(lossy_merge)
  ramjet::device_vector<std::int64_t> whole;
  ramjet::merge(whole.begin(), whole.end(), d.begin(), d.end(), whole.begin());
#elif defined(hidden_wider_result)
  ramjet::transform_reduce(
      d.begin(), d.end(), [] __device__(float x) { return x; }, 0, ramjet::plus<>{});
#elif defined(hidden_iterator_result)
  ramjet::make_transform_iterator(d.begin(), [] __device__(float x) { return x; });
#endif
}
