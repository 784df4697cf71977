// The algorithms that do something to each item, or move it.
#include <thrust/adjacent_difference.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/uninitialized_fill.h>

#include <random>

#include "both.h"

namespace bench {
namespace {

struct halve {
  __host__ __device__ void operator()(float& x) const { x = x / 2 + 0.25F; }
};

struct third {
  __host__ __device__ float operator()() const { return 1 / 3.0F; }
  __host__ __device__ float operator()(index i) const { return static_cast<float>(i) / 3; }
};

// A permutation that moves items only within their own 4 KiB.
struct nearby {
  __host__ __device__ int operator()(index i) const {
    return static_cast<int>(i ^ scramble(i >> 10) % 1024);
  }
};

// A call takes two inputs, a map, an output that starts as a copy of the first input, and the size.
// The results are compared after one call each.
template <class Ours, class Theirs>
void row(const std::string& what, index n, double inputs, double outputs, double of_floor,
         Ours ours, Theirs theirs) {
  const std::string name = what + " f32 " + size_name(n);
  if (!wanted(name)) return;
  auto a = random_items<float>(n);
  const ramjet::device_vector<float> b(a.rbegin(), a.rend());
  const auto map = tabulate<int>(n, nearby{});
  auto own = a;
  auto out = a;
  auto expected = a;
  job work{4.0 * n * inputs, 4.0 * n * outputs, {n == large ? of_floor : 0, 1}};
  work.ramjet = [&] { ours(own.begin(), b.begin(), map.begin(), out.begin(), n); };
  work.thrust = [&] { theirs(raw(a), raw(b), raw(map), raw(expected), n); };
  work.agree = [&] {
    own = a = out = expected = random_items<float>(n);
    work.ramjet();
    work.thrust();
    return what.starts_with("shuffle") ? close(ramjet::reduce(out), ramjet::reduce(expected))
                                       : all_close(out, expected);
  };
  measure(name, work);
}

#define EACH(call)                                                                             \
  BOTH(([[maybe_unused]] auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto map, auto out, \
        index n),                                                                              \
       call)

void elementwise_rows(index n) {
  using ramjet::negate;
  row("fill", n, 0, 1, 0.95, EACH(fill(policy, out, out + n, 3.0F)));
  row("fill_n", n, 0, 1, 0, EACH(fill_n(policy, out, n, 3.0F)));
  row("uninitialized_fill", n, 0, 1, 0, EACH(uninitialized_fill(policy, out, out + n, 3.0F)));
  row("uninitialized_fill_n", n, 0, 1, 0, EACH(uninitialized_fill_n(policy, out, n, 3.0F)));
  row("sequence", n, 0, 1, 0, EACH(sequence(policy, out, out + n)));
  row("generate", n, 0, 1, 0, EACH(generate(policy, out, out + n, third{})));
  row("generate_n", n, 0, 1, 0, EACH(generate_n(policy, out, n, third{})));
  row("tabulate", n, 0, 1, 0, EACH(tabulate(policy, out, out + n, third{})));
  row("copy", n, 1, 1, 0.95, EACH(copy(policy, b, b + n, out)));
  row("copy_n", n, 1, 1, 0, EACH(copy_n(policy, b, n, out)));
  row("uninitialized_copy", n, 1, 1, 0, EACH(uninitialized_copy(policy, b, b + n, out)));
  row("uninitialized_copy_n", n, 1, 1, 0, EACH(uninitialized_copy_n(policy, b, n, out)));
  row("transform negate", n, 1, 1, 0.95, EACH(transform(policy, a, a + n, out, negate<>{})));
  row("transform add", n, 2, 1, 0.95, EACH(transform(policy, a, a + n, b, out, ramjet::plus<>{})));
  row("transform_if", n, 1, 1, 0,
      EACH(transform_if(policy, b, b + n, out, negate<>{}, under{0.5F})));
  row("for_each", n, 1, 1, 0, EACH(for_each(policy, out, out + n, halve{})));
  row("for_each_n", n, 1, 1, 0, EACH(for_each_n(policy, out, n, halve{})));
  row("replace with few matches", n, 1, 0, 0, EACH(replace(policy, out, out + n, 0.5F, 0.25F)));
  row("replace_if", n, 1, 1, 0, EACH(replace_if(policy, out, out + n, under{0.5F}, 0.25F)));
  row("replace_copy", n, 1, 1, 0, EACH(replace_copy(policy, b, b + n, out, 0.5F, 0.0F)));
  row("replace_copy_if", n, 1, 1, 0,
      EACH(replace_copy_if(policy, b, b + n, out, under{0.5F}, 0.0F)));
  row("gather", n, 2, 1, 0, EACH(gather(policy, map, map + n, b, out)));
  row("gather_if", n, 3, 1, 0, EACH(gather_if(policy, map, map + n, a, b, out, under{0.5F})));
  row("scatter", n, 2, 1, 0, EACH(scatter(policy, b, b + n, map, out)));
  row("scatter_if", n, 3, 1, 0, EACH(scatter_if(policy, b, b + n, map, a, out, under{0.5F})));
  row("reverse", n, 1, 1, 0, EACH(reverse(policy, out, out + n)));
  row("reverse_copy", n, 1, 1, 0, EACH(reverse_copy(policy, b, b + n, out)));
  row("swap_ranges", n, 2, 2, 0, EACH(swap_ranges(policy, a, a + n, out)));
  row("adjacent_difference", n, 1, 1, 0, EACH(adjacent_difference(policy, b, b + n, out)));
  row("adjacent_difference in place", n, 1, 1, 0,
      EACH(adjacent_difference(policy, out, out + n, out)));
  row("shuffle", n, 1, 1, 0, EACH(shuffle(policy, out, out + n, std::minstd_rand())));
  row("shuffle_copy", n, 1, 1, 0, EACH(shuffle_copy(policy, b, b + n, out, std::minstd_rand())));
}

const group rows([] {
  for (const index n : usual_sizes) elementwise_rows(n);
});

}  // namespace
}  // namespace bench
