// The timing model: how long a GPU would take over a launch that the emulator runs.
// docs/estimate.md describes it, and compares it with measurements.
#pragma once

#include "emulator/emulator.hpp"
#include "timing/footprint.hpp"
#include "timing/forecast.hpp"
#include "timing/machine_code.hpp"

namespace gpulab::timing {

// A kernel, with what ptxas said of it, and how it is launched.
struct Launched {
  const emulator::Code& code;
  emulator::Geometry geometry;
  int registers = 0;
  Index shared_bytes = 0;  // Of a block, static and dynamic.
  Spills spills;
};

// Lasts as long as a device does.
class Model {
 public:
  explicit Model(const GpuSpec& card);

  // Makes the launch in full. One that is halted takes no time.
  LaunchTime run(emulator::Run& run, const Launched& launch, const emulator::Arguments& arguments);

  // For a launch of which only the sample is to run. `instructions` are those of the whole grid.
  Sample sample_for(const Launched& launch);
  LaunchTime time_of(const Launched& launch, const Sample& sample,
                     std::optional<Index> instructions);

  void empty_l2() { l2_ = L2Contents(gpu, timings); }

  const GpuSpec gpu;
  const Timings timings;

 private:
  MachineCode& machine_code_of(const Launched& launch);

  L2Contents l2_{gpu, timings};
  std::map<const emulator::Code*, MachineCode> kernels_;
};

}  // namespace gpulab::timing
