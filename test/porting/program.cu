// A Thrust program. The tests build it as it stands, and again with the name changed, and compare
// what the two print.
#include <thrust/adjacent_difference.h>
#include <thrust/advance.h>
#include <thrust/allocate_unique.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/distance.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/logical.h>
#include <thrust/memory.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/mr/allocator.h>
#include <thrust/mr/disjoint_sync_pool.h>
#include <thrust/mr/disjoint_tls_pool.h>
#include <thrust/mr/new.h>
#include <thrust/mr/pool.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/system/cpp/vector.h>
#include <thrust/system_error.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/type_traits/integer_sequence.h>
#include <thrust/type_traits/is_execution_policy.h>
#include <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#include <thrust/type_traits/is_operator_plus_function_object.h>
#include <thrust/type_traits/is_trivially_relocatable.h>
#include <thrust/type_traits/logical_metafunctions.h>
#include <thrust/type_traits/unwrap_contiguous_iterator.h>
#include <thrust/uninitialized_fill.h>
#include <thrust/unique.h>
#include <thrust/universal_allocator.h>
#include <thrust/zip_function.h>

#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#if !defined(__CUDACC__) && !defined(__host__)
#define __host__    // NOLINT(bugprone-reserved-identifier)
#define __device__  // NOLINT(bugprone-reserved-identifier)
#endif

namespace {

using namespace thrust::placeholders;

using numbers = thrust::device_vector<int>;

struct draw {
  __host__ __device__ int operator()(int i) const {
    thrust::default_random_engine engine;
    engine.discard(i);
    return thrust::uniform_int_distribution<int>(0, 9)(engine);
  }
};

struct is_even {
  __host__ __device__ bool operator()(int x) const { return x % 2 == 0; }
};

struct sum_into_third {
  template <class Tuple>
  __host__ __device__ void operator()(Tuple t) const {
    thrust::get<2>(t) = thrust::get<0>(t) + thrust::get<1>(t);
  }
};

struct clamp_between {
  __host__ __device__ int operator()(int x, int low) const {
    return thrust::min(thrust::max(x, low), 7);
  }
};

struct rotated {
  __host__ __device__ thrust::complex<float> operator()(int x) const {
    return thrust::conj(thrust::complex<float>(1.0F, static_cast<float>(x)));
  }
};

template <class It>
void show(const char* name, It first, It last) {
  std::cout << name << ": ";
  thrust::copy(first, last, std::ostream_iterator<int>(std::cout, " "));
  std::cout << '\n';
}

void rearrange(const numbers& a, const numbers& b) {
  numbers c(a.size());
  const auto all = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin(), c.begin()));
  thrust::for_each(all, all + 24, sum_into_third());
  show("for_each", c.begin(), c.end());
  const auto pairs = thrust::make_zip_iterator(a.begin(), b.begin());
  thrust::transform(pairs, pairs + 24, c.begin(), thrust::make_zip_function(clamp_between()));
  thrust::transform_if(c.begin(), c.end(), c.begin(), thrust::negate<int>(), is_even());
  thrust::replace_if(thrust::device, c.begin(), c.end(), _1 < -4, 0);
  show("transform_if", c.begin(), thrust::adjacent_difference(c.begin(), c.end(), c.begin()));
  show("gather", c.begin(), thrust::gather(a.begin(), a.end(), b.begin(), c.begin()));
  const auto places =
      thrust::make_transform_iterator(thrust::make_counting_iterator(0), _1 * 5 % 24);
  thrust::scatter(a.begin(), a.end(), places, c.begin());
  thrust::reverse(c.begin() + 3, c.end());
  thrust::swap_ranges(c.begin(), c.begin() + 4, c.begin() + 10);
  show("scatter", c.begin(), c.end());
}

void select(numbers a, numbers b) {
  numbers c(a.size());
  show("copy_if", c.begin(), thrust::copy_if(a.begin(), a.end(), b.begin(), c.begin(), is_even()));
  show("remove_copy", c.begin(), thrust::remove_copy(a.begin(), a.end(), c.begin(), 3));
  const auto middle = thrust::stable_partition(a.begin(), a.end(), thrust::not_fn(is_even()));
  show("stable_partition", middle, a.end());
  const thrust::pair<numbers::iterator, numbers::iterator> ends =
      thrust::unique_by_key(a.begin(), a.end(), b.begin(), _1 / 4 == _2 / 4);
  show("unique_by_key", b.begin(), ends.second);
}

void search(const numbers& a, const numbers& b) {
  const auto extremes = thrust::minmax_element(a.begin(), a.end());
  std::cout << thrust::distance(a.begin(), extremes.first) << ' ' << *extremes.second << ' '
            << thrust::count(a.begin(), a.end(), 4) << ' '
            << thrust::find_if(a.begin(), a.end(), _1 > 7) - a.begin() << ' '
            << thrust::mismatch(a.begin(), a.end(), b.begin(), _1 <= _2).first - a.begin() << ' '
            << thrust::is_sorted_until(a.begin(), a.end()) - a.begin() << ' '
            << thrust::unique_count(a.begin(), a.end()) << ' '
            << thrust::all_of(a.begin(), a.end(), _1 < 10)
            << thrust::equal(a.begin(), a.end(), b.begin()) << '\n';
}

void order(numbers a, numbers b) {
  // The first ten keys all differ, so stability does not come into it.
  thrust::sort_by_key(a.begin(), a.begin() + 10, b.begin());
  show("sort_by_key", b.begin(), b.end());
  thrust::sort(a.begin(), a.end());
  thrust::sort(thrust::device, b.begin(), b.end());
  show("sort", b.begin(), b.end());
  numbers c(a.size() + b.size());
  show("merge", c.begin(), thrust::merge(a.begin(), a.end(), b.begin(), b.end(), c.begin()));
  show("set_difference", c.begin(),
       thrust::set_difference(a.begin(), a.end(), b.begin(), b.end(), c.begin()));
  const thrust::counting_iterator<int> digits(0);
  show("lower_bound", c.begin(),
       thrust::lower_bound(b.begin(), b.end(), digits, digits + 11, c.begin()));
}

void use_pools(const numbers& a) {
  using heap = thrust::mr::new_delete_resource;
  using gpu = thrust::device_ptr_memory_resource<thrust::device_memory_resource>;
  using shared_pool = thrust::mr::disjoint_synchronized_pool_resource<gpu, heap>;
  thrust::mr::pool_options options = shared_pool::get_default_options();
  options.largest_block_size = 4096;
  shared_pool pool(options);
  thrust::mr::polymorphic_adaptor_resource<thrust::device_ptr<void>> adaptor(&pool);
  using any_allocator = thrust::mr::polymorphic_allocator<int, thrust::device_ptr<void>>;
  thrust::device_vector<int, any_allocator> pooled(&adaptor);
  pooled.assign(a.begin(), a.end());
  auto& scratch = thrust::mr::tls_disjoint_pool(thrust::mr::get_global_resource<gpu>(),
                                                thrust::mr::get_global_resource<heap>());
  thrust::stable_partition(thrust::device(&scratch), pooled.begin(), pooled.end(),
                           thrust::not_fn(is_even()));
  show("device pool", pooled.begin(), pooled.end());

  using host_pool = thrust::mr::unsynchronized_pool_resource<heap>;
  host_pool small;
  thrust::host_vector<int, thrust::mr::allocator<int, host_pool>> copy(a.begin(), a.end(), &small);
  thrust::stable_partition(thrust::host(copy.get_allocator()), copy.begin(), copy.end(), is_even());
  show("host pool", copy.begin(), copy.end());
}

void use_allocators(const numbers& a) {
  using pinned =
      thrust::mr::stateless_resource_allocator<int, thrust::universal_host_pinned_memory_resource>;
  const thrust::host_vector<int, pinned> staged = a;
  std::vector<int, pinned> grown(staged.begin(), staged.begin() + 3);
  grown.push_back(staged[7]);
  show("pinned", grown.data(), grown.data() + 4);
  const thrust::cpp::vector<int> plain = a;
  show("cpp::vector", plain.begin(), plain.end());

  const auto one = thrust::allocate_unique<int>(thrust::device_allocator<char>(), 42);
  const auto five = thrust::allocate_unique_n<int>(thrust::universal_allocator<int>(), 5, 8);
  show("allocate_unique", one.get(), one.get() + 1);
  show("allocate_unique_n", five.get(), five.get() + 5);

  const thrust::device_system_tag system;
  const thrust::pointer<int, thrust::device_system_tag> item = thrust::malloc<int>(system, 1);
  *item = 9;
  const thrust::cpp::pointer<int> on_host = thrust::cpp::malloc<int>(1);
  *on_host = static_cast<int>(*item);
  std::cout << *on_host.get() << ' '
            << thrust::make_error_code(thrust::errc::io_error).category().name() << '\n';
  thrust::cpp::free(on_host);
  thrust::free(system, item);
}

static_assert(thrust::is_contiguous_iterator_v<numbers::iterator> &&
              !thrust::is_contiguous_iterator_v<numbers::reverse_iterator>);
static_assert(
    std::is_same_v<thrust::unwrap_contiguous_iterator_t<numbers::const_iterator>, const int*>);
static_assert(thrust::is_trivially_relocatable_v<thrust::pair<int, thrust::tuple<float>>> &&
              !thrust::is_trivially_relocatable_v<std::string>);
static_assert(thrust::conjunction_v<
              thrust::is_execution_policy<thrust::device_system_tag>,
              thrust::is_operator_plus_function_object<thrust::plus<int>>,
              thrust::is_operator_greater_function_object<thrust::greater<int>>,
              thrust::negation<thrust::is_operator_less_or_greater_function_object<is_even>>>);
static_assert(
    std::is_same_v<
        thrust::integer_sequence_push_back<int, 7, thrust::make_reversed_integer_sequence<int, 3>>,
        thrust::integer_sequence<int, 2, 1, 0, 7>>);

}  // namespace

int main() {
  numbers a(24);
  thrust::tabulate(a.begin(), a.end(), draw());
  thrust::host_vector<int> counted(24);
  thrust::generate(counted.begin(), counted.end(),
                   [next = 0]() mutable { return next++ * 7 % 10; });
  numbers b = counted;
  thrust::swap(a, b);
  rearrange(a, b);
  select(a, b);
  search(a, b);
  order(a, b);
  use_pools(a);
  use_allocators(a);

  const auto turned = thrust::make_transform_iterator(a.begin(), rotated());
  std::cout << thrust::reduce(turned, turned + 24, thrust::complex<float>()).imag() << '\n';
  const thrust::device_ptr<int> spare = thrust::device_malloc<int>(3);
  thrust::uninitialized_fill(spare, spare + 3, 6);
  show("device_malloc", spare, spare + 3);
  thrust::device_free(spare);
}
