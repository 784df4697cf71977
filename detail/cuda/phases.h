// Work in phases, within one launch.
//
// Blocks take numbered pieces in order, and start a phase only when all the pieces before it are
// done. Those have been taken by blocks that are running, so the blocks need not all be resident.
#pragma once

#include <ramjet/detail/cuda/scratch.h>

namespace ramjet::detail::cuda {

class phases {
 public:
  RAMJET_DEVICE explicit phases(tally done) : done_(done) {}

  // This block has done one more piece.
  RAMJET_DEVICE void advance() { ++unreported_; }

  // The whole block calls this, after a barrier, to tell others of its pieces.
  RAMJET_DEVICE void report() {
    if (unreported_ > 0 && hw::thread_x() == 0) {
      hw::fence();
      done_.add(unreported_);
    }
    unreported_ = 0;
  }

  // The same, and then it waits until the first `pieces` are done and it can see what they wrote.
  RAMJET_DEVICE void await(int pieces) {
    report();
    if (hw::thread_x() == 0) {
      while (done_.count() < pieces) hw::back_off();
      hw::fence();
    }
    hw::sync_block();
  }

 private:
  tally done_;
  int unreported_ = 0;
};

}  // namespace ramjet::detail::cuda
