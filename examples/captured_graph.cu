// Captures three calls in a CUDA graph, and replays it on new data. The sizes of the groups change
// too: the graph turns them into offsets, and the host never sees those.
#include <ramjet/ramjet.h>

#include <array>
#include <iostream>
#include <stdexcept>

#include "print.h"
#include "where.h"

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace

int main() try {
  say_where();

  ramjet::device_vector<float> readings(1'000'000);
  ramjet::device_vector<int> sizes(3);
  ramjet::device_vector<int> offsets(4, 0);
  ramjet::device_vector<float> sums(3);
  ramjet::device_vector<float> greatest(1);

  cudaStream_t stream = nullptr;
  check(cudaStreamCreate(&stream));
  const auto policy = ramjet::device.on(stream).async();

  cudaGraph_t graph = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  ramjet::inclusive_scan(policy, sizes.begin(), sizes.end(), offsets.begin() + 1);
  ramjet::segmented_reduce(policy, readings.begin(), offsets.begin(), offsets.end(), sums.begin());
  ramjet::reduce_into(policy, sums.begin(), sums.end(), greatest.begin(), 0.0F,
                      ramjet::maximum<>{});
  check(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t replay = nullptr;
  check(cudaGraphInstantiate(&replay, graph));

  // The graph holds the vectors' addresses, so new data goes into the same memory.
  for (int day = 1; day <= 3; ++day) {
    const std::array today{day, 0, 100'000 * day};
    ramjet::copy(today.begin(), today.end(), sizes.begin());
    ramjet::fill(readings.begin(), readings.end(), 0.5F * static_cast<float>(day));
    check(cudaGraphLaunch(replay, stream));
    check(cudaStreamSynchronize(stream));
    print("sums", sums);
    print("greatest", greatest);
  }

  check(cudaGraphExecDestroy(replay));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(stream));
} catch (const std::exception& error) {
  std::cerr << "captured_graph: " << error.what() << '\n';
  return 1;
}
