// A GPU made of fibers: each thread of a kernel is one, and they switch in a seeded random order.
#pragma once

#include <vector_types.h>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace simt {

struct place {
  uint3 thread;
  dim3 threads;
  int block;
  int lane;
};

// Where the running thread is.
const place& here();

// Runs body(shared memory) on every thread of a grid. Returns false, having said why, on a
// deadlock.
bool run_grid(int blocks, dim3 threads, std::size_t shared_bytes, std::size_t shared_alignment,
              const std::function<void(void*)>& body);

// Returns whether any thread brought a flag.
bool block_barrier(bool flag);

// Waits for every living lane of `lanes`, then returns the words that all 32 lanes brought. Those
// of other lanes are poison.
const unsigned* exchange(unsigned lanes, unsigned word);

// Lets other threads run.
void yield();

// Tells sleeping threads that global memory has changed.
void announce_store();

// Sleeps until global memory changes, unless it has since this thread last slept.
void sleep_until_store();

// The bytes arrive only at finish_copies(), and are poison until then.
void start_copy(void* to, const void* from, std::size_t bytes);
void finish_copies();

// Fills memory with bytes that no test expects. They make huge numbers and are no valid stamp.
void poison(void* memory, std::size_t bytes);

}  // namespace simt
