// Estimates a job from a sample of its blocks. Its buffers are made only where those use them.
#pragma once

#include <future>
#include <thread>

#include "runner/job.hpp"
#include "runner/run_options.hpp"

namespace gpulab {

// It has an emulator and a thread of its own, so that the job's small size can be checked
// meanwhile.
class FullSizeEstimate {
 public:
  // Compiles the kernels, and starts the sample. That may never end if a kernel is wrong, so it is
  // stopped unless it is waited for.
  FullSizeEstimate(const Job& job, const RunOptions& options, const GpuSpec& gpu,
                   KernelLibrary& library);

  // Waits for it. Each line's part is added too, if the options ask for lines.
  void add_to(Result& result);

 private:
  void allocate_buffers(std::uint64_t seed);
  Commands commands();

  std::unique_ptr<Device> device_;
  Params params_;
  bool by_line_;
  Lab lab_;
  Variant variant_;
  Watch watch_;
  std::future<Analysis> analysis_;
  std::jthread sampler_;  // Last, so that it is stopped while all that it uses is still there.
};

}  // namespace gpulab
