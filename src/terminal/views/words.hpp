// The words for what records hold as enumerations and identifiers.
#pragma once

#include "results/result.hpp"

namespace gpulab {

// "shared memory", and "smem" where a column is narrow.
std::string_view words_for(Limiter limiter);
std::string_view abbreviation_of(Limiter limiter);

// "at most" or "at least".
std::string_view words_for(Bound bound);

// "one block only" for one-block-only, and "local load requests" for local_load_requests.
std::string words_of_id(std::string_view id);

// "NVIDIA H100 (sm_90, 132 SMs, 3352 GB/s)".
std::string describe(const GpuSpec& gpu);
std::string describe(const DeviceInfo& device);

// The same, as the line above a table.
std::string device_heading(const DeviceInfo& device);

}  // namespace gpulab
