// A hand-written dot-product kernel on the block primitives. It needs a GPU.
#include <ramjet/block/load_store.h>
#include <ramjet/block/reduce.h>
#include <ramjet/ramjet.h>

#include <iostream>

#include "where.h"

namespace block = ramjet::block;

constexpr int threads = 256;
constexpr int items = 4;
constexpr int tile = threads * items;

// Each block writes the dot product of one tile.
__global__ void dot_tiles(const float* x, const float* y, int n, float* partial_sums) {
  __shared__ union {
    block::tile_storage<float, threads, items, block::arrangement::vectorised> load;
    block::reduce_storage<float, threads> reduce;
  } storage;

  const int start = static_cast<int>(blockIdx.x) * tile;
  const int valid = n - start;  // more than a tile means all of it
  float a[items] = {};
  float b[items] = {};
  block::load(storage.load, x + start, a, valid);
  block::load(storage.load, y + start, b, valid);
  for (int i = 0; i < items; ++i) a[i] *= b[i];

  // A vectorised load uses no shared memory, so no barrier is needed between the two uses.
  const float sum = block::reduce(storage.reduce, a, ramjet::plus<>{}, valid);
  if (threadIdx.x == 0) partial_sums[blockIdx.x] = sum;
}

int main() try {
  say_where();

  constexpr int n = 1'000'003;
  constexpr int blocks = (n + tile - 1) / tile;
  const ramjet::device_vector<float> x(n, 0.5F);
  const ramjet::device_vector<float> y(n, 4.0F);
  ramjet::device_vector<float> partial_sums(blocks, ramjet::no_init);
  dot_tiles<<<blocks, threads>>>(x.data().get(), y.data().get(), n, partial_sums.data().get());
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
  std::cout << "x . y = " << std::fixed << ramjet::reduce(partial_sums.begin(), partial_sums.end())
            << '\n';
} catch (const std::exception& error) {
  std::cerr << "block_dot_product: " << error.what() << '\n';
  return 1;
}
