// While this lives, each SM notes at fixed intervals where one of its warps is, and why it waits.
#pragma once

// clang-format off
#include <cuda.h>
#include <cupti_profiler_target.h>
#include <cupti_pcsampling.h>
// clang-format on

#include <map>

#include "cupti/library.hpp"
#include "device/abilities.hpp"

namespace gpulab::cuda {

class PcSampling {
 public:
  PcSampling(cupti::Library library, CUcontext context);
  PcSampling(const PcSampling&) = delete;
  PcSampling& operator=(const PcSampling&) = delete;
  ~PcSampling();

  // Once kernels have ended.
  void collect();
  std::vector<InstructionSamples> finish();

 private:
  // CUPTI fills it with records, each of which has room for all the reasons.
  struct Buffer {
    explicit Buffer(std::size_t reason_count);

    std::vector<CUpti_PCSamplingStallReason> reasons;
    std::vector<CUpti_PCSamplingPCData> records;
    CUpti_PCSamplingData data;
  };

  std::size_t enable();
  void keep(const Buffer& buffer);

  cupti::Library library_;
  CUcontext context_;
  bool is_enabled_ = false;
  std::map<std::uint32_t, std::string> reasons_;
  Buffer held_, fetched_;
  std::vector<InstructionSamples> samples_;
};

}  // namespace gpulab::cuda
