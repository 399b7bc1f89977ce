// Reads the counters of each launch. A card counts only a few things at once, so the launches have
// to be made several times.
#pragma once

// clang-format off
#include <cuda.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
// clang-format on

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "cupti/library.hpp"
#include "cupti/metrics.hpp"

namespace gpulab::cupti {

using Image = std::vector<std::uint8_t>;

// Which of the metrics a chip has, and how it is set up to count them. This needs no GPU.
class Recipe {
 public:
  Recipe(Library library, const char* chip, const std::uint8_t* availability = nullptr)
      : library_(std::move(library)) {
    host_ =
        GPULAB_CUPTI(library_, cuptiProfilerHostInitialize, CUpti_Profiler_Host_Initialize_Params,
                     .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER, .pChipName = chip,
                     .pCounterAvailabilityImage = availability)
            .pHostObject;
    std::ranges::copy_if(metric_names, std::back_inserter(names),
                         [&](const char* name) { return has(name); });
    // Together they take 4 passes; added one by one, they would take a pass each.
    GPULAB_CUPTI(library_, cuptiProfilerHostConfigAddMetrics,
                 CUpti_Profiler_Host_ConfigAddMetrics_Params, .pHostObject = host_,
                 .ppMetricNames = names.data(), .numMetrics = names.size());
    config.resize(GPULAB_CUPTI(library_, cuptiProfilerHostGetConfigImageSize,
                               CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host_)
                      .configImageSize);
    GPULAB_CUPTI(library_, cuptiProfilerHostGetConfigImage,
                 CUpti_Profiler_Host_GetConfigImage_Params, .pHostObject = host_,
                 .configImageSize = config.size(), .pConfigImage = config.data());
  }
  Recipe(const Recipe&) = delete;
  Recipe& operator=(const Recipe&) = delete;
  ~Recipe() try {
    GPULAB_CUPTI(library_, cuptiProfilerHostDeinitialize, CUpti_Profiler_Host_Deinitialize_Params,
                 .pHostObject = host_);
  } catch (const Failure&) {
    return;
  }

  static std::unique_ptr<Recipe> for_card(const Library& library, std::size_t ordinal) {
    GPULAB_CUPTI(library, cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    const char* const chip = GPULAB_CUPTI(library, cuptiDeviceGetChipName,
                                          CUpti_Device_GetChipName_Params, .deviceIndex = ordinal)
                                 .pChipName;
    Image availability(GPULAB_CUPTI(library, cuptiProfilerGetCounterAvailability,
                                    CUpti_Profiler_GetCounterAvailability_Params)
                           .counterAvailabilityImageSize);
    GPULAB_CUPTI(library, cuptiProfilerGetCounterAvailability,
                 CUpti_Profiler_GetCounterAvailability_Params,
                 .counterAvailabilityImageSize = availability.size(),
                 .pCounterAvailabilityImage = availability.data());
    return std::make_unique<Recipe>(library, chip, availability.data());
  }

  Reading evaluate(const Image& data, std::size_t launch) {
    std::vector<double> values(names.size());
    GPULAB_CUPTI(library_, cuptiProfilerHostEvaluateToGpuValues,
                 CUpti_Profiler_Host_EvaluateToGpuValues_Params, .pHostObject = host_,
                 .pCounterDataImage = data.data(), .counterDataImageSize = data.size(),
                 .rangeIndex = launch, .ppMetricNames = names.data(), .numMetrics = names.size(),
                 .pMetricValues = values.data());
    Reading reading{};
    for (std::size_t k = 0, given = 0; k < reading.size(); ++k)
      reading[k] = given < names.size() && names[given] == metric_names[k] ? values[given++] : NAN;
    return reading;
  }

  std::vector<const char*> names;
  Image config;

 private:
  bool has(const char* metric) const try {
    GPULAB_CUPTI(library_, cuptiProfilerHostGetMetricProperties,
                 CUpti_Profiler_Host_GetMetricProperties_Params, .pHostObject = host_,
                 .pMetricName = metric);
    return true;
  } catch (const Failure&) {
    return false;
  }

  Library library_;
  CUpti_Profiler_Host_Object* host_ = nullptr;
};

// Who makes the launches again: the caller, or CUPTI, which also puts their memory back.
enum class Replay { by_caller = CUPTI_UserReplay, by_cupti = CUPTI_KernelReplay };

class RangeProfiler {
 public:
  // Launches beyond `room` are not counted.
  RangeProfiler(Library library, Recipe& recipe, CUcontext context, Replay replay,
                std::uint32_t room)
      : library_(std::move(library)), recipe_(recipe), replay_(replay), room_(room) {
    profiler_.reset(GPULAB_CUPTI(library_, cuptiRangeProfilerEnable,
                                 CUpti_RangeProfiler_Enable_Params, .ctx = context)
                        .pRangeProfilerObject);
    data_.resize(GPULAB_CUPTI(library_, cuptiRangeProfilerGetCounterDataSize,
                              CUpti_RangeProfiler_GetCounterDataSize_Params,
                              .pRangeProfilerObject = profiler_.get(),
                              .pMetricNames = recipe.names.data(),
                              .numMetrics = recipe.names.size(), .maxNumOfRanges = room_,
                              .maxNumRangeTreeNodes = room_)
                     .counterDataSize);
    GPULAB_CUPTI(library_, cuptiRangeProfilerCounterDataImageInitialize,
                 CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
                 .pRangeProfilerObject = profiler_.get(), .counterDataSize = data_.size(),
                 .pCounterData = data_.data());
  }

  void start_pass() {
    GPULAB_CUPTI(library_, cuptiRangeProfilerSetConfig, CUpti_RangeProfiler_SetConfig_Params,
                 .pRangeProfilerObject = profiler_.get(), .configSize = recipe_.config.size(),
                 .pConfig = recipe_.config.data(), .counterDataImageSize = data_.size(),
                 .pCounterDataImage = data_.data(), .range = CUPTI_AutoRange,
                 .replayMode = static_cast<CUpti_ProfilerReplayMode>(replay_),
                 .maxRangesPerPass = room_, .numNestingLevels = 1, .minNestingLevel = 1,
                 .passIndex = next_pass_, .targetNestingLevel = 1);
    GPULAB_CUPTI(library_, cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params,
                 .pRangeProfilerObject = profiler_.get());
  }

  // True if no further pass is needed.
  bool end_pass() {
    const auto ended =
        GPULAB_CUPTI(library_, cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params,
                     .pRangeProfilerObject = profiler_.get());
    GPULAB_CUPTI(library_, cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params,
                 .pRangeProfilerObject = profiler_.get());
    next_pass_ = ended.passIndex;
    return ended.isAllPassSubmitted != 0;
  }

  // In the order of the launches.
  std::vector<Reading> readings() {
    std::vector<Reading> all(GPULAB_CUPTI(library_, cuptiRangeProfilerGetCounterDataInfo,
                                          CUpti_RangeProfiler_GetCounterDataInfo_Params,
                                          .pCounterDataImage = data_.data(),
                                          .counterDataImageSize = data_.size())
                                 .numTotalRanges);
    for (std::size_t launch = 0; launch < all.size(); ++launch)
      all[launch] = recipe_.evaluate(data_, launch);
    return all;
  }

 private:
  struct Disabler {
    const Library& library;
    void operator()(CUpti_RangeProfiler_Object* profiler) const try {
      GPULAB_CUPTI(library, cuptiRangeProfilerDisable, CUpti_RangeProfiler_Disable_Params,
                   .pRangeProfilerObject = profiler);
    } catch (const Failure&) {
      return;
    }
  };

  Library library_;
  Recipe& recipe_;
  Replay replay_;
  std::uint32_t room_;
  Image data_;
  std::unique_ptr<CUpti_RangeProfiler_Object, Disabler> profiler_{nullptr, {library_}};
  std::size_t next_pass_ = 0;
};

}  // namespace gpulab::cupti
