#include "device/cuda/pc_sampling.hpp"

#include <algorithm>
#include <span>
#include <utility>

#define GPULAB_SAMPLING(function, Parameters, ...) \
  cupti::call(library_, #function,                 \
              Parameters{.size = Parameters##Size, .ctx = context_ __VA_OPT__(, ) __VA_ARGS__})

namespace gpulab::cuda {

PcSampling::Buffer::Buffer(std::size_t reason_count)
    : reasons(4096 * reason_count),
      records(4096),
      data{.size = sizeof data, .collectNumPcs = records.size(), .pPcData = records.data()} {
  for (std::size_t k = 0; k < records.size(); ++k)
    records[k] = {.size = sizeof records[k], .stallReason = &reasons[k * reason_count]};
}

PcSampling::PcSampling(cupti::Library library, CUcontext context)
    : library_(std::move(library)), context_(context), held_(enable()), fetched_(reasons_.size()) {
  constexpr std::uint32_t log2_of_cycles_between_samples = 11;
  std::vector<std::uint32_t> indices;
  for (const auto& [index, name] : reasons_) indices.push_back(index);
  std::array<CUpti_PCSamplingConfigurationInfo, 4> settings{
      {{CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD,
        {},
        {.samplingPeriodData{log2_of_cycles_between_samples}}},
       {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_STALL_REASON,
        {},
        {.stallReasonData{indices.size(), indices.data()}}},
       {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_COLLECTION_MODE,
        {},
        {.collectionModeData{CUPTI_PC_SAMPLING_COLLECTION_MODE_KERNEL_SERIALIZED}}},
       {CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER,
        {},
        {.samplingDataBufferData{&held_.data}}}}};
  GPULAB_SAMPLING(cuptiPCSamplingSetConfigurationAttribute, CUpti_PCSamplingConfigurationInfoParams,
                  .numAttributes = settings.size(),
                  .pPCSamplingConfigurationInfo = settings.data());
}

PcSampling::~PcSampling() try {
  if (is_enabled_) GPULAB_SAMPLING(cuptiPCSamplingDisable, CUpti_PCSamplingDisableParams);
} catch (const cupti::Failure&) {
  return;
}

// Gives the number of reasons for a stall.
std::size_t PcSampling::enable() {
  GPULAB_SAMPLING(cuptiPCSamplingEnable, CUpti_PCSamplingEnableParams);
  is_enabled_ = true;
  std::size_t count = 0;
  GPULAB_SAMPLING(cuptiPCSamplingGetNumStallReasons, CUpti_PCSamplingGetNumStallReasonsParams,
                  .numStallReasons = &count);
  std::vector<std::uint32_t> indices(count);
  std::vector<std::array<char, CUPTI_STALL_REASON_STRING_SIZE>> texts(count);
  std::vector<char*> names(count);
  std::ranges::transform(texts, names.begin(), [](auto& text) { return text.data(); });
  GPULAB_SAMPLING(cuptiPCSamplingGetStallReasons, CUpti_PCSamplingGetStallReasonsParams,
                  .numStallReasons = count, .stallReasonIndex = indices.data(),
                  .stallReasons = names.data());
  for (std::size_t k = 0; k < count; ++k) reasons_[indices[k]] = names[k];
  return count;
}

void PcSampling::collect() {
  do {
    GPULAB_SAMPLING(cuptiPCSamplingGetData, CUpti_PCSamplingGetDataParams,
                    .pcSamplingData = &fetched_.data);
    keep(fetched_);
  } while (fetched_.data.remainingNumPcs > 0);
}

std::vector<InstructionSamples> PcSampling::finish() {
  is_enabled_ = false;
  GPULAB_SAMPLING(cuptiPCSamplingDisable, CUpti_PCSamplingDisableParams);
  keep(held_);
  return std::move(samples_);
}

// Each reason is listed a second time, for the cycles in which no warp at all was issued.
void PcSampling::keep(const Buffer& buffer) {
  constexpr std::string_view prefix = "smsp__pcsamp_warps_issue_stalled_";
  for (const CUpti_PCSamplingPCData& record :
       std::span(buffer.records).first(buffer.data.totalNumPcs)) {
    for (const CUpti_PCSamplingStallReason& reason :
         std::span(record.stallReason, record.stallReasonCount)) {
      const std::string& name = reasons_[+reason.pcSamplingStallReasonIndex];
      if (name.starts_with(prefix) && !name.ends_with("_not_issued"))
        samples_.push_back({record.functionName, static_cast<Index>(record.pcOffset),
                            name.substr(prefix.size()), reason.samples});
    }
  }
}

}  // namespace gpulab::cuda
