#pragma once

#include "device/cuda/launcher.hpp"

namespace gpulab::cuda {

// Times work on the GPU's own clock, so that the speed of the host stays out of it.
class Stopwatch {
 public:
  Stopwatch(Launcher& launcher, const GpuSpec& gpu);

  // In microseconds: see Clock.
  double on_device(const Commands& commands, Cache cache);
  double on_host(const Commands& commands, Cache cache);

  void evict_l2();

 private:
  Launcher& launcher_;
  Index scrub_bytes_;
  Allocation scrub_;
  PinnedAllocation gate_ = allocate_pinned(sizeof(int));
  Event start_ = make_event();
  Event stop_ = make_event();
};

}  // namespace gpulab::cuda
