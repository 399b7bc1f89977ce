// One run of some launches on the emulator: in full, or a sample of each one's blocks.
#pragma once

#include "device/emulated/child_launches.hpp"
#include "device/emulated/emulated_memory.hpp"
#include "timing/model.hpp"

namespace gpulab {

// What lasts from one pass to the next.
struct EmulatedGpu {
  explicit EmulatedGpu(const GpuSpec& gpu) : model(gpu) {}

  timing::Model model;
  ChildLaunches children{model.gpu};
  emulator::Machine machine{&children};
  EmulatedMemory memory{machine.memory()};
};

timing::Launched launched(emulator::Machine& machine, const LaunchShape& shape,
                          const emulator::Geometry& geometry);

enum class Depth { output_only, analysed, sampled };

class Pass {
 public:
  Pass(EmulatedGpu& gpu, Depth depth, const Watch& watch, const std::optional<TraceRequest>& trace);

  Depth depth() const { return depth_; }

  // With all that it launches in turn.
  timing::LaunchTime launch(const KernelLaunch& first);
  // It has no estimate.
  Analysis finish();

 private:
  void run_family(const KernelLaunch& first, timing::Family& family);
  void sample_family(const KernelLaunch& first, timing::Family& family);
  // Gives the share of its blocks that ran.
  double sample(const KernelLaunch& launch, double weight, timing::Family& family);
  timing::Launched begin(const KernelLaunch& launch);

  EmulatedGpu& gpu_;
  Depth depth_;
  RunOrder order_;
  emulator::Budget budget_;
  std::stop_token stop_;
  emulator::Run run_;
  std::optional<KernelLaunch> latest_;
  timing::LaunchTime latest_time_;
  Index repeats_ = 0;
  std::string doubt_;
  bool has_left_out_blocks_ = false;
};

}  // namespace gpulab
