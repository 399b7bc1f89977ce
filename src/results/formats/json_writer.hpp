// What --json writes. docs/results.schema.json describes it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "results/document.hpp"

namespace gpulab {

inline constexpr int schema_version = 1;

// Follows the name of a file whose text changed between two results.
inline constexpr std::string_view version_mark = " (version ";

// The keys of `content`, after those that every such file starts with.
std::string stamped_json(nlohmann::ordered_json content);

std::string results_json(const Document& document);
std::string devices_json(const std::vector<DeviceInfo>& devices);
std::string occupancy_json(const GpuSpec& gpu, const BlockNeeds& needs);

}  // namespace gpulab
